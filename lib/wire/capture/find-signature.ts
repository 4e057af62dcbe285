// Tries the usual ways to sign, for a captured request that its profile doesn't reproduce.
import { ALGORITHMS, compileProfile, KEY_ENCODINGS, type Profile, type SignatureDefinition } from "../profiles/profile";
import type { Values } from "../profiles/template";
import { contentOf, digestOf } from "../signatures";
import type { Capture } from "./read-capture";

export type Method = Pick<SignatureDefinition, "algorithm" | "content" | "encoding" | "key">;

export interface FoundSignature {
  method: Method;
  header: string;
  digest: string;
  /** How it is written, if no profile can write it so. */
  oddSpelling?: string;
}

const USUAL_CONTENTS = [
  "{body}",
  "{url}{body}",
  ...["{timestamp}", "{timestampMs}", "{timestampIso}"].flatMap((time) => [
    ...[".", "", ":", "\n"].map((between) => `${time}${between}{body}`),
    `{body}${time}`,
    `{body}.${time}`,
  ]),
  "v0:{timestamp}:{body}",
  "{eventId}.{timestamp}.{body}",
];

const TIMES = {
  timestamp: /\b\d{10}\b/,
  timestampMs: /\b\d{13}\b/,
  timestampIso: /\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]+)/,
};

/** The times in the headers, for where the profile doesn't say how to read them. */
export function timesIn(text: string): Values {
  return Object.fromEntries(Object.entries(TIMES).map(([name, pattern]) => [name, pattern.exec(text)?.[0]]));
}

function spellingsOf(hex: string): [digest: string, encoding: Method["encoding"], oddSpelling?: string][] {
  const bytes = Buffer.from(hex, "hex");
  return [
    [hex, "hex"],
    [bytes.toString("base64"), "base64"],
    [hex.toUpperCase(), "hex", "hex with capital letters"],
    [bytes.toString("base64").replace(/=/g, ""), "base64", "base64 without padding"],
    [bytes.toString("base64url"), "base64", "base64url"],
  ];
}

function* methodsNear(given: Method): Generator<Method> {
  const macs = [...new Set([given.algorithm, ...ALGORITHMS])].filter((each) => each !== "ed25519");
  for (const content of new Set([given.content, ...USUAL_CONTENTS])) {
    for (const algorithm of macs) {
      for (const key of new Set([given.key, ...KEY_ENCODINGS])) yield { algorithm, content, encoding: "hex", key };
    }
  }
}

/** The first MAC, starting from the given one, that stands anywhere in a header. */
export function findSignature(
  { definition }: Profile,
  given: Method,
  { headers, bodies }: Capture,
  secret: string,
  read: Values,
): FoundSignature | undefined {
  const allHeaders = Object.values(headers).join("\n");
  const values = { ...read, ...timesIn(read.timestamp ?? read.timestampMs ?? read.timestampIso ?? allHeaders) };
  for (const method of methodsNear(given)) {
    const profile = compileProfile({ ...definition, signature: method });
    const [signature] = profile.signatures;
    if (!signature || signature.content.names.some((name) => name !== "body" && !values[name])) continue;
    for (const body of bodies) {
      const content = contentOf(signature, body, (name) => values[name] ?? "");
      const spellings = spellingsOf(digestOf(profile, signature, secret, content));
      const [digest, encoding, oddSpelling] = spellings.find(([text]) => allHeaders.includes(text)) ?? [];
      const header = digest && Object.keys(headers).find((name) => headers[name]?.includes(digest));
      if (header && encoding) return { method: { ...method, encoding }, header, digest, oddSpelling };
    }
  }
  return undefined;
}
