import type { SendingConfig } from "@/lib/delivery/sending/sending-config";
import { locationOf, type Credential } from "@/lib/wire/credentials";
import { headerName, isInEnvelope, isInHeaders, mainSignature, type Profile } from "@/lib/wire/profiles/profile";
import { generateSecret } from "@/lib/wire/secret-formats";
import { CHECK_NAMES, type CheckName } from "./check-up-schemas";
import type { CheckRequest } from "./send-check-request";
import { forgeToken, withWrongSecret } from "./wrong-credential";

/** A request that follows an accepted good one, and differs from a good one in a single way. */
export interface Check {
  name: CheckName;
  title: string;
  sent: string;
  expects: "acceptance" | "refusal";
  /** Ending the connection counts as a refusal too. */
  mayRefuseConnection?: boolean;
  /** Completes "Your receiver accepts …" and "Your receiver refuses …". */
  subject: string;
  fix: string;
  /** What a pass can't show. */
  caveat?: string;
  /** `fresh` is a good request for a new event, so that a receiver's memory of ids can't decide the answer. */
  bend(fresh: CheckRequest, accepted: CheckRequest, config: SendingConfig): CheckRequest;
}

const AWKWARD_DATA = Buffer.from('{ "test" :\ttrue,\n  "text": "caf\\u00e9 café \\/ <&>",  "amount": 1.50 }');

export const isSigned = ({ profile }: SendingConfig): boolean => profile.secret !== null;

function sends(profile: Profile, placeholder: string): boolean {
  return isInHeaders(profile, placeholder) || isInEnvelope(profile, placeholder);
}

function carrierOf({ profile, brand }: SendingConfig, placeholder = ""): string {
  const header = profile.headers.find(({ value }) => value.names.includes(placeholder));
  return header ? headerName(header, brand) : "the body";
}

function forgeryFix(config: SendingConfig): string {
  const header = carrierOf(config, mainSignature(config.profile)?.placeholder);
  const how = config.profile.secret?.isKeyPair ? "with the webhook's public key" : "in constant time";
  const { olderSecretStatuses: statuses } = config.profile;
  const refusal = statuses.includes(401) ? 401 : (statuses[0] ?? 401);
  return `Anyone who knows the URL can send it events. Verify the signature in ${header} ${how} before anything else uses the body, and answer ${refusal} when it doesn't match.`;
}

function repeatFix(config: SendingConfig): string {
  const id = ["eventId", "idempotencyKey", "deliveryId"].find((name) => sends(config.profile, name));
  const place = id ? `It is in ${carrierOf(config, id)}.` : "This profile sends none, so use one in the event's data.";
  return `Answer 2xx to an id that you have seen, and don't process it again. ${place} Any other answer counts as a failed delivery.`;
}

function profileChecks(config: SendingConfig): (Check & { applies: boolean })[] {
  const { profile } = config;
  return [
    {
      name: "raw_body",
      title: "Raw body",
      sent: "A good request whose whitespace and escapes change if it is parsed and printed again. It should get 2xx.",
      expects: "acceptance",
      subject: "a genuine body with unusual whitespace and escapes",
      fix: "Compute the signature over the body's bytes as they arrived, before any JSON parser or middleware reads them.",
      applies:
        (!profile.envelope || profile.envelope.after !== undefined) &&
        (profile.signatures.some(({ content }) => content.names.includes("body")) ||
          config.credentials.some(({ type }) => type === "HMAC")),
      bend: (fresh) => ({ ...fresh, event: { ...fresh.event, data: AWKWARD_DATA }, hasOddSpacing: true }),
    },
    {
      name: "wrong_signature",
      title: "Wrong signature",
      sent: "A request signed with a made-up secret. It should get 4xx.",
      expects: "refusal",
      subject: "a forged signature",
      fix: forgeryFix(config),
      applies: isSigned(config),
      bend: (fresh, _, current) => ({ ...fresh, secrets: fresh.secrets.map(() => generateSecret(current.profile)) }),
    },
    {
      name: "stale_timestamp",
      title: "Stale timestamp",
      sent: "A request that is correctly signed, but dated an hour ago. It should get 4xx.",
      expects: "refusal",
      subject: "a request that is an hour old",
      fix: "A captured request can be replayed at any time. Answer 400 when the signed timestamp is more than 300 seconds from your clock, either way.",
      applies: profile.signatures.some(({ isTimed }) => isTimed),
      bend: (fresh) => ({ ...fresh, ageSeconds: 3600 }),
    },
    {
      name: "repeated_nonce",
      title: "Repeated nonce",
      sent: "A new event with the nonce of the good request. It should get 4xx.",
      expects: "refusal",
      subject: "a nonce that was used before",
      fix: "Once the signature is verified, record the nonce for 10 minutes with an atomic set-if-absent, and answer 409 if it was there.",
      applies: sends(profile, "nonce"),
      bend: (fresh, { nonce }) => ({ ...fresh, nonce }),
    },
    {
      name: "repeated_event",
      title: "Repeated event",
      sent: "The good request's event again, as a retry sends it. It should get 2xx.",
      expects: "acceptance",
      subject: "a retry of an event that it already has",
      fix: repeatFix(config),
      caveat: "Only your own records can show that it was processed once.",
      applies: true,
      bend: (fresh, { event, deliveryId }) => ({ ...fresh, event, deliveryId, attempt: 2 }),
    },
  ];
}

const SECRET_NAMES = { API_KEY: "API key", BASIC: "password", HMAC: "HMAC", OAUTH2: "access token" };

const CERTIFICATE_CHECK: Check = {
  name: "wrong_credential",
  title: "No client certificate",
  sent: "A request that is right, but comes with no client certificate. It should get 4xx, or lose its connection.",
  expects: "refusal",
  mayRefuseConnection: true,
  subject: "a request without the client certificate",
  fix: "This auth config protects nothing yet. Have the server that ends TLS demand a client certificate, and verify it.",
  caveat: "This doesn't show that it would refuse somebody else's.",
  bend: (fresh) => ({ ...fresh, credentials: fresh.credentials.filter(({ type }) => type !== "MTLS") }),
};

/** No two of a webhook's auth configs have the same. */
function placeOf(credential: Credential): string | null {
  const location = locationOf(credential);
  return location && `the ${location.name} ${location.in === "HEADER" ? "header" : "parameter"}`;
}

function credentialCheck(credential: Credential): Check {
  if (credential.type === "MTLS") return CERTIFICATE_CHECK;
  const place = placeOf(credential);
  const secret = `${SECRET_NAMES[credential.type]} in ${place}`;
  const how =
    credential.type === "OAUTH2"
      ? "Verify the token's signature, issuer, audience and expiry, or introspect it, before anything uses the body, and answer 401 when that fails."
      : `Compare the ${secret} with the right one in constant time, before anything uses the body, and answer 401 when they differ.`;
  return {
    name: "wrong_credential",
    title: `Wrong ${SECRET_NAMES[credential.type]}`,
    sent: `A request that is right but for the ${secret}. It should get 4xx.`,
    expects: "refusal",
    subject: `a wrong ${secret}`,
    fix: `This auth config protects nothing yet. ${how}`,
    bend: (fresh) =>
      credential.type === "OAUTH2"
        ? { ...fresh, forgeToken }
        : {
            ...fresh,
            credentials: fresh.credentials.map((each) =>
              placeOf(each) === place ? withWrongSecret(credential) : each,
            ),
          },
  };
}

/** In the order of `CHECK_NAMES`. */
export function checksFor(config: SendingConfig): Check[] {
  const checks = [
    ...profileChecks(config).filter(({ applies }) => applies),
    ...config.credentials.map(credentialCheck),
  ];
  return checks.sort((a, b) => CHECK_NAMES.indexOf(a.name) - CHECK_NAMES.indexOf(b.name));
}
