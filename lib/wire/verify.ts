// A request as its receiver reads and checks it.
import { TIMESTAMPS, unixSeconds } from "./profiles/placeholders";
import { headerName, mainSignature, unquotedName, type Profile, type Signature } from "./profiles/profile";
import { escapePattern, parseTemplate, patternOf, readTemplate, valuesIn, type Values } from "./profiles/template";
import { contentOf, digestPattern, matchesAny } from "./signatures";

export const TOLERANCE_SECONDS = 300;
/** Each costs a pass over the body where the key is a pair. */
const MAX_DIGESTS = 10;

export interface ReceivedRequest {
  profile: Profile;
  brand: string;
  /** Needed only by a profile that signs it. */
  url?: string;
  /** With lower-case names. */
  headers: Record<string, string | undefined>;
  body: Buffer;
}

export interface SignatureCheck {
  signature: Signature;
  /** The placeholders' values, as the headers give them, or else the envelope. */
  values: Values;
  /** One that the signature covers, or the signature itself, if the request doesn't have it. */
  missing?: string;
  /** Null where the signature covers no time, and an invalid date where that can't be read. */
  signedAt: Date | null;
  isValid: boolean;
}

/** What the envelope's placeholders stand for in this payload. */
export function readEnvelope({ envelope }: Profile, payload: unknown): Values {
  function read(template: unknown, value: unknown): Values {
    if (typeof template === "object" && template !== null) {
      const members = (value ?? {}) as Record<string, unknown>;
      return Object.assign({}, ...Object.entries(template).map(([key, each]) => read(each, members[key]))) as Values;
    }
    if (typeof template !== "string" || (typeof value !== "string" && typeof value !== "number")) return {};
    const unquoted = unquotedName(JSON.stringify(template));
    return readTemplate(parseTemplate(unquoted ? `{${unquoted}}` : template), String(value));
  }
  return envelope ? read(JSON.parse(envelope.json), payload) : {};
}

function readBody({ profile, body }: ReceivedRequest): Values {
  try {
    return readEnvelope(profile, JSON.parse(body.toString()));
  } catch {
    return {};
  }
}

/** The values in each of the signatures that a header has for the live secrets. */
function readOffered(signature: Signature, text = ""): Values[] {
  const between = escapePattern(signature.separator ?? "");
  const [start, end] = between ? [`(?<=^|${between})`, `(?=$|${between})`] : ["^", "$"];
  const pattern = new RegExp(start + patternOf(signature.format, digestPattern(signature)) + end, "g");
  return Array.from(text.matchAll(pattern), (match) => valuesIn(signature.format, match)).slice(0, MAX_DIGESTS);
}

function timeIn({ content }: Signature, values: Values): Date | null {
  const name = TIMESTAMPS.find((each) => content.names.includes(each));
  if (!name) return null;
  const text = values[name] ?? "";
  if (name === "timestampIso") return new Date(text);
  return new Date(/^\d+$/.test(text) ? Number(text) * (name === "timestamp" ? 1000 : 1) : NaN);
}

export function checkSignature(request: ReceivedRequest, signature: Signature, secrets: string[]): SignatureCheck {
  const { profile, brand, url, headers, body } = request;
  let values: Values = {};
  for (const header of profile.headers.filter(({ value }) => value.names.some((name) => name !== "brand"))) {
    const text = headers[headerName(header, brand).toLowerCase()];
    if (text) values = { ...readTemplate(header.value, text), ...values };
  }
  const offered = readOffered(signature, values[signature.placeholder]);
  values = { ...values, ...offered[0], brand, ...(url !== undefined && { url }) };

  const findMissing = (): string | undefined =>
    [signature.placeholder, ...signature.content.names].find((name) => name !== "body" && values[name] === undefined);
  if (findMissing()) values = { ...readBody(request), ...values };
  const missing = findMissing();
  const content = contentOf(signature, body, (name) => values[name] ?? "");
  const digests = offered.map((each) => each.signature as string);
  const isValid = !missing && secrets.some((secret) => matchesAny(profile, signature, secret, content, digests));
  return { signature, values, missing, signedAt: timeIn(signature, values), isValid };
}

export type Verification = "valid" | "stale" | "invalid" | "unsigned";

/** "unsigned" means that the profile has no signature. */
export function verifyRequest(request: ReceivedRequest & { secrets: string[]; now: Date }): Verification {
  const signature = mainSignature(request.profile);
  if (!signature) return "unsigned";
  const { signedAt, isValid } = checkSignature(request, signature, request.secrets);
  const ageSeconds = signedAt ? Math.abs(unixSeconds(request.now) - unixSeconds(signedAt)) : 0;
  if (ageSeconds > TOLERANCE_SECONDS) return "stale";
  return isValid && !Number.isNaN(ageSeconds) ? "valid" : "invalid";
}
