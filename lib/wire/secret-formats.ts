import { randomBytes } from "node:crypto";
import { PROFILES, type ProfileName, type SecretFormat } from "./profiles";

const BASE64 = /^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}(?:==)?|[A-Za-z0-9+/]{3}=?)?$/;

// Standard Webhooks asks for 24 to 64 bytes, but Svix, where such secrets often come from, goes up to 75.
const MIN_KEY_BYTES = 24;
const MAX_KEY_BYTES = 75;

export function generateSecret(profile: ProfileName): string {
  const { prefix, bytes, encoding } = formatOf(profile);
  return prefix + randomBytes(bytes).toString(encoding);
}

/** Enough to tell two secrets apart: any `whsec_`, and six characters. */
export function secretPrefix(secret: string): string {
  return secret.slice(0, secret.startsWith("whsec_") ? 12 : 6);
}

/** Why a secret that was brought along can't be used, or null. It needn't look like one that we would generate. */
export function secretProblem(profile: ProfileName, secret: string): string | null {
  const format = PROFILES[profile].secret?.format;
  if (!format) return `The ${profile} profile has no signing secret.`;

  const text = withoutPrefix(secret, format);
  if (format.key === "text") {
    return /^[!-~]{16,256}$/.test(text) ? null : "Use 16 to 256 ASCII letters, digits or symbols, with no spaces.";
  }
  const bytes = Buffer.byteLength(text, "base64");
  const rule = `Use ${format.prefix} followed by the base64 of ${MIN_KEY_BYTES} to ${MAX_KEY_BYTES} bytes.`;
  if (/^wh[sp]k_/.test(text)) return `This is an Ed25519 key, and requests are signed with a shared secret. ${rule}`;
  if (/[-_]/.test(text)) return `Base64 has no - or _; in base64url they stand for + and /. ${rule}`;
  if (!BASE64.test(text)) return rule;
  return bytes >= MIN_KEY_BYTES && bytes <= MAX_KEY_BYTES ? null : `This decodes to ${bytes} bytes. ${rule}`;
}

/** Bare letters and digits decode as base64, but a receiver that was given them may well use them as hex or as text. */
export function ambiguityProblem(profile: ProfileName, secret: string): string | null {
  const { key, prefix } = formatOf(profile);
  if (key === "text" || !/^[a-z0-9]+$/i.test(secret)) return null;
  const look = /^[0-9a-f]+$/i.test(secret) ? "looks like hex" : "could be plain text";
  return (
    `This has no ${prefix} and ${look}, but a ${profile} secret is read as base64, so the receiver's key may differ. ` +
    `If the receiver decodes it as base64, put ${prefix} in front. If not, use ${prefix} and the base64 of its key.`
  );
}

/** The same key with its prefix and padding. The reference libraries refuse base64 that isn't padded. */
export function canonicalSecret(profile: ProfileName, secret: string): string {
  const { key, prefix, encoding } = formatOf(profile);
  return key === "text" ? secret : prefix + Buffer.from(macKey(profile, secret)).toString(encoding);
}

export function macKey(profile: ProfileName, secret: string): Buffer | string {
  const format = formatOf(profile);
  return format.key === "text" ? secret : Buffer.from(withoutPrefix(secret, format), format.encoding);
}

function withoutPrefix(secret: string, { prefix }: SecretFormat): string {
  return secret.startsWith(prefix) ? secret.slice(prefix.length) : secret;
}

function formatOf(profile: ProfileName): SecretFormat {
  const { secret } = PROFILES[profile];
  if (!secret) throw new Error(`The ${profile} profile has no signing secret.`);
  return secret.format;
}
