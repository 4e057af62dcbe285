import { createHmac, hash } from "node:crypto";
import { parse, stringify } from "node:querystring";
import type { RequestOutcome } from "@/lib/publishing/sources/request-outcomes";
import type { CredentialsOf } from "@/lib/publishing/sources/source-kinds";
import { isSame, Refusal, requireSignature, type Adapter } from "../adapter";
import { contentKey } from "../inbound-events";
import { JsonPart } from "../json-part";
import { twilioEvent } from "./twilio-event";

type Form = Map<string, string[]>;

// Fields are sorted before the signature can be checked, which for a million would hold up every other request.
const MAX_FIELDS = 10_000;

function parseForm(text: string): Form {
  if (text.split("&", MAX_FIELDS + 1).length > MAX_FIELDS) throw new Refusal("too_many_fields");
  return formOf(new URLSearchParams(text));
}

function formOf(parameters: URLSearchParams): Form {
  const form: Form = new Map();
  for (const [name, value] of parameters) {
    if (!form.has(name)) form.set(name, []);
    form.get(name)?.push(value);
  }
  return form;
}

function signedText(form: Form): string {
  const pairsOf = (name: string): string[] => [...new Set(form.get(name))].sort().map((value) => name + value);
  return [...form.keys()].sort().flatMap(pairsOf).join("");
}

/** The fields in the order they came. A name that came more than once has a list. */
function asJson(form: Form): JsonPart {
  const members = Array.from(
    form,
    ([name, values]) => `${JSON.stringify(name)}:${JSON.stringify(values.length === 1 ? values[0] : values)}`,
  );
  return JsonPart.parse(Buffer.from(`{${members.join(",")}}`));
}

/** The spellings that Twilio's own library accepts: with and without the port, and with the query escaped anew. */
function urlSpellings(publicUrl: string, target: string): string[] {
  const { protocol, hostname, port, pathname, search } = new URL(publicUrl + target);
  const targets = new Set([target, pathname + search, pathname + (search && `?${stringify(parse(search.slice(1)))}`)]);
  const ports = ["", `:${port || (protocol === "https:" ? 443 : 80)}`];
  return [...targets].flatMap((rest) => ports.map((withPort) => `${protocol}//${hostname}${withPort}${rest}`));
}

/** A settings header, `key=…,algorithm=…`, says that a shared key signed. Without one, the auth token did. */
function signerOf(
  settings: string,
  { authToken, sharedKey }: CredentialsOf<"twilio">,
): { key: string; algorithm: string; mismatch: RequestOutcome } {
  if (settings === "") return { key: authToken, algorithm: "sha1", mismatch: "bad_url_signature" };
  const [, name = "HMAC_SHA1"] = /(?:^|,)\s*algorithm\s*=\s*([^\s,]+)/.exec(settings) ?? [];
  const [, algorithm] = /^hmac_(sha1|sha256)$/.exec(name.toLowerCase()) ?? [];
  if (!algorithm) throw new Refusal("unknown_algorithm");
  // A source that gets only such requests needs just one secret, in either field.
  return { key: sharedKey ?? authToken, algorithm, mismatch: "bad_shared_key_signature" };
}

export const twilio: Adapter<CredentialsOf<"twilio">> = {
  methods: ["GET", "POST"],
  acknowledgement: { contentType: "text/xml", body: "<Response/>" },
  receive({ method, target, query, header, body }, { credentials, services }) {
    const offered = requireSignature(header("x-twilio-signature"));
    const isForm = /^application\/x-www-form-urlencoded\b/i.test(header("content-type"));
    const bodyHash = query.get("bodySHA256");
    const isCovered = bodyHash === null ? isForm || body.length === 0 : isSame(bodyHash, hash("sha256", body));
    if (!isCovered) throw new Refusal("body_not_signed");

    const form = parseForm(isForm ? body.toString() : "");
    const fields = bodyHash === null ? signedText(form) : "";
    const { key, algorithm, mismatch } = signerOf(header("x-twilio-webhooks-signature-settings"), credentials);
    const signatureFor = (url: string): string =>
      createHmac(algorithm, key).update(url).update(fields).digest("base64");
    if (!urlSpellings(services.settings.publicUrl, target).some((url) => isSame(offered, signatureFor(url)))) {
      throw new Refusal(mismatch);
    }

    const signedKey = contentKey(target + fields);
    const json = JsonPart.parse(body);
    // The content type isn't signed, so it can't turn JSON into a form.
    if (bodyHash !== null && (json.exists || !isForm)) {
      return { events: json.items().map((raw) => twilioEvent(raw, json.isList ? contentKey(raw.bytes) : signedKey)) };
    }
    const sent = method === "GET" && body.length === 0 ? formOf(query) : form;
    return { events: [twilioEvent(asJson(sent), signedKey)] };
  },
};
