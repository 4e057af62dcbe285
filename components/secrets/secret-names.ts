import { AUTH_TYPES } from "@/components/auth-configs/use-auth-configs";
import type { Secret } from "./use-secrets";

const MAX_NAMED = 5;
const AUTH_NOUNS: Partial<Record<string, string>> = { BASIC: "password", OAUTH2: "client secret", MTLS: "certificate" };

/** The secret as a sentence names it. */
export function nameOf({ kind, name, publicKey }: Secret): string {
  return {
    webhook: `the ${publicKey ? "key pair" : "signing secret"} of ${name}`,
    refresh: `the refresh secret of ${name}`,
    automation: "the automation secret",
    auth_config: name,
  }[kind];
}

export function kindOf({ kind, type, publicKey }: Secret): string {
  if (kind === "auth_config") return `${AUTH_TYPES[type as keyof typeof AUTH_TYPES].label} auth config`;
  if (kind === "refresh") return "Signs the calls to this type's refresh URL";
  return kind === "webhook"
    ? `${publicKey ? "Public key" : "Signing secret"} · ${type}`
    : "Shared by every automation webhook";
}

/** What the value that a receiver holds is called. */
export function nounOf({ kind, type, publicKey }: Secret): string {
  if (publicKey) return "public key";
  return kind !== "auth_config" ? "secret" : (AUTH_NOUNS[type] ?? "key");
}

/** What the value that signs is called. */
export function signingNounOf(secret: Secret, half = "key pair"): string {
  return secret.publicKey ? half : nounOf(secret);
}

/** An auth config's hint marks its own gap. */
export function hintOf({ kind, hint }: Secret): string {
  return kind === "auth_config" ? hint : `${hint}…`;
}

export function listCodes(webhooks: readonly { code: string }[]): string {
  const named = webhooks.slice(0, MAX_NAMED).map(({ code }) => code);
  return named.join(", ") + (webhooks.length > MAX_NAMED ? ` and ${webhooks.length - MAX_NAMED} more` : "");
}
