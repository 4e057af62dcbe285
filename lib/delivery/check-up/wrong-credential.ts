import { randomBytes, randomInt } from "node:crypto";
import type { Credential } from "@/lib/wire/credentials";

const ALPHABETS = [
  [/\d/, "0123456789"],
  [/[a-z]/, "abcdef"],
  [/[A-Z]/, "ABCDEF"],
] as const;

const randomText = (): string => randomBytes(16).toString("hex");

function sameKindAs(character: string): string {
  const [, alphabet] = ALPHABETS.find(([pattern]) => pattern.test(character)) ?? [];
  return alphabet ? alphabet.charAt(randomInt(alphabet.length)) : character;
}

/** Another key of the same form, with any `Bearer ` or `sk_live_` before it, so that a check of the form alone is caught. */
function lookalike(key: string): string {
  const [start = ""] = /^(?:[A-Za-z]+ )?(?:[a-z]{1,8}_){0,2}(?=.)/.exec(key) ?? [];
  const other = start + Array.from(key.slice(start.length), sameKindAs).join("");
  return other === key ? key + randomText() : other;
}

/** A JWT keeps its claims and loses its signature, which catches a receiver that decodes it without verifying. */
export function forgeToken(token: string): string {
  const signatureAt = token.replace(/\.+$/, "").lastIndexOf(".") + 1;
  return token.slice(0, signatureAt) + lookalike(token.slice(signatureAt));
}

/** The credential as someone would send it who knows everything but its secret. */
export function withWrongSecret(credential: Exclude<Credential, { type: "OAUTH2" | "MTLS" }>): Credential {
  switch (credential.type) {
    case "API_KEY":
      return { ...credential, value: lookalike(credential.value) };
    case "HMAC":
      return { ...credential, value: randomText() };
    case "BASIC":
      // Some services take their key as the user name, beside an empty password or an "X".
      return credential.password.length > 1
        ? { ...credential, password: randomText() }
        : { ...credential, username: lookalike(credential.username) };
  }
}
