import { randomBytes } from "node:crypto";
import { KEY_BYTES, PRIVATE_KEY_PREFIX, privateKeyFrom, publicHalfOf } from "./key-pairs";
import type { Profile } from "./profiles/profile";

type Rules = NonNullable<Profile["secret"]>;

const SHAPES = {
  base64: /^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}(?:==)?|[A-Za-z0-9+/]{3}=?)?$/,
  hex: /^(?:[0-9a-f]{2})*$/i,
};
/** As a screen or an export shows a secret in place of itself. */
const MASKED = /[*•●]{4}|^\W?(masked|redacted|filtered)\W?$/i;
const MIN_LENGTH = 8;
const MAX_LENGTH = 256;
// Standard Webhooks asks for 24 to 64 bytes, but Svix, where such secrets often come from, goes up to 75.
const MIN_STRICT_BYTES = 24;
const MAX_STRICT_BYTES = 75;

function rulesOf({ name, secret }: Profile): Rules {
  if (!secret) throw new Error(`The ${name} profile has no signing secret.`);
  return secret;
}

function withoutPrefix(secret: string, { prefix }: Rules): string {
  return prefix && secret.startsWith(prefix) ? secret.slice(prefix.length) : secret.replace(/^wh(sec|sk|pk)_/, "");
}

/** A MAC's key, or the bytes of a half of a key pair. */
export function keyOf(profile: Profile, secret: string): Buffer | string {
  const rules = rulesOf(profile);
  if (rules.key === "text") return secret;
  return Buffer.from(withoutPrefix(secret, rules), secret.startsWith(PRIVATE_KEY_PREFIX) ? "base64" : rules.key);
}

export function generateSecret(profile: Profile): string {
  const { isKeyPair, prefix, bytes, key, encoding } = rulesOf(profile);
  if (isKeyPair) return privateKeyFrom(randomBytes(KEY_BYTES));
  return prefix + randomBytes(bytes).toString(key === "text" ? encoding : key);
}

/** What a receiver verifies with, as the profile spells it. */
export function publicKeyText(profile: Profile, publicKey: Uint8Array): string {
  const { prefix, key } = rulesOf(profile);
  return prefix + Buffer.from(publicKey).toString(key === "hex" ? "hex" : "base64");
}

/** Enough to tell two secrets apart: any `whsec_` and six characters, but at most a quarter of one that may be short. */
export function secretPrefix(profile: Profile, secret: string): string {
  const { isKeyPair, strict } = rulesOf(profile);
  if (isKeyPair) return publicKeyText(profile, publicHalfOf(secret)).slice(0, 11);
  const characters = [...secret];
  const usual = secret.startsWith("whsec_") ? 12 : 6;
  return characters.slice(0, strict ? usual : Math.min(usual, Math.floor(characters.length / 4))).join("");
}

function strictProblem(secret: string, rules: Rules): string | null {
  const text = secret.startsWith(rules.prefix) ? secret.slice(rules.prefix.length) : secret;
  if (rules.key === "text") {
    return /^[!-~]{16,256}$/.test(text) ? null : "Use 16 to 256 ASCII letters, digits or symbols, with no spaces.";
  }
  const size = `${rules.key} of ${MIN_STRICT_BYTES} to ${MAX_STRICT_BYTES} bytes`;
  const rule = rules.prefix ? `Use ${rules.prefix} followed by the ${size}.` : `Use the ${size}.`;
  const bytes = Buffer.byteLength(text, rules.key);
  const isInRange = bytes >= MIN_STRICT_BYTES && bytes <= MAX_STRICT_BYTES;
  return encodingProblem(text, rules.key, rule) ?? (isInRange ? null : `This decodes to ${bytes} bytes. ${rule}`);
}

function encodingProblem(text: string, encoding: keyof typeof SHAPES, rule: string): string | null {
  if (/^wh[sp]k_/.test(text)) return `This is an Ed25519 key, and requests are signed with a shared secret. ${rule}`;
  if (encoding === "base64" && /[-_]/.test(text)) {
    return `Base64 has no - or _; in base64url they stand for + and /. ${rule}`;
  }
  return SHAPES[encoding].test(text) ? null : rule;
}

function privateKeyProblem(profile: Profile, secret: string, rules: Rules): string | null {
  const encoding = secret.startsWith(PRIVATE_KEY_PREFIX) || rules.key !== "hex" ? "base64" : "hex";
  const key = keyOf(profile, secret) as Buffer;
  const isWhole =
    key.length === KEY_BYTES ||
    (key.length === 2 * KEY_BYTES &&
      publicHalfOf(privateKeyFrom(key.subarray(0, KEY_BYTES))).equals(key.subarray(KEY_BYTES)));
  const isPrivate = !/^wh(pk|sec)_/.test(secret) && SHAPES[encoding].test(withoutPrefix(secret, rules));
  return isPrivate && isWhole ? null : `Use an Ed25519 private key: the ${encoding} of its 32 or 64 bytes.`;
}

/** Why a secret that was brought along can't be used, or null. It needn't look like one that we would generate. */
export function secretProblem(profile: Profile, secret: string): string | null {
  const rules = profile.secret;
  if (!rules) return `The ${profile.name} profile has no signing secret.`;
  if (rules.isKeyPair) return secret === "" ? "Can't be empty." : privateKeyProblem(profile, secret, rules);
  if (rules.strict) return strictProblem(secret, rules);

  const text = rules.key === "text" || /^wh[sp]k_/.test(secret) ? secret : withoutPrefix(secret, rules);
  const { length } = [...text];
  if (length < MIN_LENGTH || length > MAX_LENGTH || /\p{Cc}/u.test(text)) {
    return `Use ${MIN_LENGTH} to ${MAX_LENGTH} characters, on one line.`;
  }
  const rule = `The ${profile.name} profile reads a secret as ${rules.key}, and this isn't.`;
  return rules.key === "text" ? null : encodingProblem(text, rules.key, rule);
}

/** Bare letters and digits decode as base64, but a receiver that was given them may well use them as hex or as text. */
export function ambiguityProblem(profile: Profile, secret: string): string | null {
  const { key, prefix, strict } = rulesOf(profile);
  if (MASKED.test(secret)) return "This looks masked. Use the secret itself.";
  if (!strict || !prefix || key !== "base64" || !/^[a-z0-9]+$/i.test(secret)) return null;
  const look = /^[0-9a-f]+$/i.test(secret) ? "looks like hex" : "could be plain text";
  return (
    `This has no ${prefix} and ${look}, but a ${profile.name} secret is read as base64, so the receiver's key may differ. ` +
    `If the receiver decodes it as base64, put ${prefix} in front. If not, use ${prefix} and the base64 of its key.`
  );
}

/** The form that is stored. Standard Webhooks' libraries refuse base64 that isn't padded, so with a prefix it is. */
export function canonicalSecret(profile: Profile, secret: string): string {
  const { key, prefix, isKeyPair } = rulesOf(profile);
  const bytes = Buffer.from(keyOf(profile, secret));
  if (isKeyPair) return privateKeyFrom(bytes.subarray(0, KEY_BYTES));
  return key === "base64" && prefix ? prefix + bytes.toString(key) : secret;
}
