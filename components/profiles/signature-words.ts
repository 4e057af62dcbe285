import type { SignatureDefinition } from "@/lib/wire/profiles/profile";

export const ALGORITHM_NAMES: Record<SignatureDefinition["algorithm"], string> = {
  "hmac-sha1": "HMAC-SHA1",
  "hmac-sha256": "HMAC-SHA256",
  "hmac-sha512": "HMAC-SHA512",
  ed25519: "Ed25519 key pair",
};

export const KEY_NAMES: Record<SignatureDefinition["key"], string> = {
  text: "The text as it is",
  hex: "Decoded from hex",
  base64: "Decoded from base64",
};

const CONTROLS: Record<string, string> = { "\\n": "\n", "\\r": "\r", "\\t": "\t", "\\\\": "\\" };

/** A signed text on one line, with its line breaks in view as `\n`. */
export function withEscapes(content: string): string {
  return content.replace(/[\n\r\t\\]/g, (character) => JSON.stringify(character).slice(1, -1));
}

export function withoutEscapes(typed: string): string {
  return typed.replace(/\\[nrt\\]/g, (escape) => CONTROLS[escape] as string);
}
