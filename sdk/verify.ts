import { KEY_BYTES } from "@/lib/wire/key-pairs";
import { unixSeconds } from "@/lib/wire/profiles/placeholders";
import {
  headerName,
  isInEnvelope,
  isInHeaders,
  mainSignature,
  type Profile,
  type Signature,
} from "@/lib/wire/profiles/profile";
import type { Values } from "@/lib/wire/profiles/template";
import { keyOf, secretProblem } from "@/lib/wire/secret-formats";
import { checkSignature, readEnvelope, TOLERANCE_SECONDS } from "@/lib/wire/verify";
import { readProfile, type OwnProfile } from "./read-profile";
import { bytesOf, headersOf, type RawBody, type ReceivedHeaders } from "./received-request";
import { VerificationError } from "./verification-error";

/** The body that each signed profile sends. */
export interface Payloads {
  standard: { id: string; type: string; timestamp: string; data: unknown };
  plugin: { id: string; type: string; occurred_at: string; data: unknown };
  automation: unknown;
  callback: { id: string; type: string; api_version: string; created: number; attempt: number; data: unknown };
  v1a: Payloads["standard"];
  github: unknown;
  stripe: unknown;
  shopify: unknown;
  slack: unknown;
  svix: unknown;
}

/** A built-in profile's name, or the definition of one of your own. */
export type SignedProfile = keyof Payloads | OwnProfile;

export interface VerifyOptions<Chosen extends SignedProfile = "standard"> {
  /** As it arrived, before any parser. */
  body: RawBody;
  headers: ReceivedHeaders;
  /** Several while one replaces another. Those that are unset are left out. For a key pair, the public key. */
  secret: string | undefined | readonly (string | undefined)[];
  /** The webhook's. `standard` unless given. */
  profile?: Chosen;
  /** The webhook's, which names its headers. `Hookwright` unless given. */
  brand?: string;
  /** The webhook's, for a profile that signs it. */
  url?: string;
  /** How far the timestamp may be from now. Anything but a positive, finite number means 300. */
  toleranceSeconds?: number;
}

export interface Verified<Chosen extends SignedProfile = "standard"> {
  /** The same on every retry, to drop repeats by: the event's id, or else its idempotency key or the delivery's id. */
  id: Chosen extends "standard" | "plugin" | "automation" | "callback" | "v1a" | "svix" ? string : string | undefined;
  /** Undefined where the signature covers no time, so that a captured request stays valid. */
  signedAt: Chosen extends "github" | "shopify" | OwnProfile ? Date | undefined : Date;
  /** Refuse one that was seen in the last 10 minutes. */
  nonce: Chosen extends "plugin" ? string : Chosen extends string ? undefined : string | undefined;
  payload: Chosen extends keyof Payloads ? Payloads[Chosen] : unknown;
}

/** Throws a `VerificationError` for a request that can't be trusted, and a `TypeError` for a mistake in the call. */
export function verify<Chosen extends SignedProfile = "standard">(options: VerifyOptions<Chosen>): Verified<Chosen> {
  const profile = readProfile(options.profile);
  const url = options.url?.trim();
  const signature = signatureOf(profile, url);
  const brand = options.brand?.trim() || "Hookwright";
  const secrets = usableSecrets(profile, options.secret);
  const [body, headers] = [bytesOf(options.body), headersOf(options.headers)];

  // Another sender's format may come without the ids that we add to it.
  const promised = profile.secret?.strict ? ["eventId", "deliveryId", "nonce"] : [];
  const needed = [signature.placeholder, ...signature.content.names, ...promised];
  for (const header of profile.headers) {
    const name = headerName(header, brand);
    if (headers[name.toLowerCase()] || !header.value.names.some((each) => each !== "brand" && needed.includes(each)))
      continue;
    throw new VerificationError("missing_header", `The header ${name} is missing. Check the profile and the brand.`);
  }

  const { values, signedAt, isValid } = checkSignature({ profile, brand, url, headers, body }, signature, secrets);
  if (signedAt) requireRecent(signedAt, options.toleranceSeconds);
  if (!isValid) {
    throw new VerificationError("bad_signature", "The signature doesn't match: another secret, or a changed body.");
  }
  const payload = parse(body);
  const inBody = readEnvelope(profile, payload);
  if (isInEnvelope(profile, "eventId") && isInHeaders(profile, "eventId") && inBody.eventId !== values.eventId) {
    throw new VerificationError("event_id_mismatch", "The event id header isn't the id in the signed body.");
  }
  // Whoever sends a captured request again can change what isn't signed, so what is signed comes first.
  const covered = signature.content.names;
  const signed = {
    ...(covered.includes("body") && inBody),
    ...Object.fromEntries(covered.map((name) => [name, values[name]])),
  };
  const sent = { ...inBody, ...values, ...signed };
  return {
    id: idIn(signed) ?? idIn(sent),
    signedAt: signedAt ?? undefined,
    nonce: sent.nonce,
    payload,
  } as Verified<Chosen>;
}

/** The signature to check, if this call can. Failing every request as forged would hide the cause. */
function signatureOf(profile: Profile, url: string | undefined): Signature {
  const signature = mainSignature(profile);
  if (!signature) throw new TypeError(`verify takes a signed profile, not ${profile.name}.`);
  for (const name of signature.content.names) {
    if (name === "url" && !url) throw new TypeError("This profile signs the URL. Give `url`.");
    if (["body", "brand", "url"].includes(name) || isInHeaders(profile, name) || isInEnvelope(profile, name)) continue;
    throw new TypeError(`This profile signs {${name}}, which neither its headers nor its envelope have.`);
  }
  return signature;
}

function usableSecrets(profile: Profile, given: VerifyOptions["secret"]): string[] {
  // Anybody can sign with an empty key, so a variable that is unset must never become one.
  const secrets = [given].flat().flatMap((secret) => secret?.trim() || []);
  if (secrets.length === 0) throw new TypeError("verify needs `secret`: the webhook's signing secret.");
  const problemOf = (secret: string): string | null => {
    if (!profile.secret?.isKeyPair) return secretProblem(profile, secret);
    return keyOf(profile, secret).length === KEY_BYTES && !/^wh(sk|sec)_/.test(secret) ? null : "Use its public key.";
  };
  const problem = secrets.map(problemOf).find(Boolean);
  if (problem) throw new TypeError(`That is no secret of the ${profile.name} profile. ${problem}`);
  return secrets;
}

function requireRecent(signedAt: Date, given = 0): void {
  if (Number.isNaN(signedAt.getTime())) throw new VerificationError("bad_timestamp", "The timestamp can't be read.");
  const tolerance = given > 0 && given < Infinity ? given : TOLERANCE_SECONDS;
  if (Math.abs(unixSeconds(new Date()) - unixSeconds(signedAt)) > tolerance) {
    const message = `The timestamp is more than ${tolerance} s from now: an old request sent again, or a wrong clock.`;
    throw new VerificationError("stale_timestamp", message);
  }
}

function idIn({ eventId, idempotencyKey, deliveryId }: Values): string | undefined {
  return eventId ?? idempotencyKey ?? deliveryId;
}

function parse(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    throw new VerificationError("invalid_json", "The body is signed, but isn't JSON.");
  }
}
