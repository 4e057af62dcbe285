import { randomBytes } from "node:crypto";
import { PROFILES, type ProfileName, type SecretFormat } from "./profiles";

const BASE64 = /^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}(?:==)?|[A-Za-z0-9+/]{3}=?)?$/;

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
  const isUsable = bytes >= 24 && bytes <= 64 && BASE64.test(text);
  return isUsable ? null : `Use ${format.prefix} followed by the base64 of 24 to 64 bytes.`;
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
