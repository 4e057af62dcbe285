import { createHmac, sign, timingSafeEqual, verify } from "node:crypto";
import { PRIVATE_KEY_PREFIX, publicHalfOf, signingKey, verifyingKey } from "./key-pairs";
import type { Profile, Signature } from "./profiles/profile";
import { keyOf } from "./secret-formats";

/** What a signature covers, in pieces, so that the body needn't be copied. */
export type Content = (string | Buffer)[];

const DIGEST_BYTES = { "hmac-sha1": 20, "hmac-sha256": 32, "hmac-sha512": 64, ed25519: 64 };

export function contentOf({ content }: Signature, body: Buffer, valueOf: (name: string) => string): Content {
  const pieces: Content = [];
  let text = content.texts[0] as string;
  for (const [index, name] of content.names.entries()) {
    if (name === "body") pieces.push(text, body);
    text = (name === "body" ? "" : text + valueOf(name)) + content.texts[index + 1];
  }
  return text === "" ? pieces : [...pieces, text];
}

function joined(content: Content): Buffer {
  return Buffer.concat(content.map((piece) => (typeof piece === "string" ? Buffer.from(piece) : piece)));
}

/** One secret's signature, without its format. */
export function digestOf(
  profile: Profile,
  { algorithm, encoding }: Signature,
  secret: string,
  content: Content,
): string {
  if (algorithm === "ed25519") return sign(null, joined(content), signingKey(secret)).toString(encoding);
  const mac = createHmac(algorithm.slice("hmac-".length), keyOf(profile, secret));
  for (const piece of content) mac.update(piece);
  return mac.digest(encoding);
}

/** For a key pair, `secret` is either half. */
export function matchesAny(
  profile: Profile,
  signature: Signature,
  secret: string,
  content: Content,
  digests: string[],
): boolean {
  if (signature.algorithm === "ed25519") {
    const half = secret.startsWith(PRIVATE_KEY_PREFIX) ? publicHalfOf(secret) : (keyOf(profile, secret) as Buffer);
    const [key, signed] = [verifyingKey(half), joined(content)];
    return digests.some((digest) => verify(null, signed, key, Buffer.from(digest, signature.encoding)));
  }
  const expected = Buffer.from(digestOf(profile, signature, secret, content));
  return digests.some((digest) => digest.length === expected.length && timingSafeEqual(Buffer.from(digest), expected));
}

export function digestPattern({ algorithm, encoding }: Signature): string {
  const bytes = DIGEST_BYTES[algorithm];
  if (encoding === "hex") return `[0-9a-fA-F]{${2 * bytes}}`;
  return `[A-Za-z0-9+/]{${Math.ceil((4 * bytes) / 3)}}={0,2}`;
}
