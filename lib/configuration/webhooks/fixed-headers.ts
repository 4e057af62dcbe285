import type { Webhook } from "@/lib/foundation/db/generated/client";
import type { Keyring } from "@/lib/foundation/encryption/keyring";

export type FixedHeaders = Record<string, string>;

export function sealHeaders(
  keyring: Keyring,
  id: string,
  headers: FixedHeaders,
): Pick<Webhook, "headerNames" | "sealedHeaders"> {
  const headerNames = Object.keys(headers);
  const sealedHeaders = headerNames.length > 0 ? keyring.seal(`tenant_webhook:${id}`, JSON.stringify(headers)) : null;
  return { headerNames, sealedHeaders };
}

export function openHeaders(keyring: Keyring, id: string, sealedHeaders: Uint8Array | null): FixedHeaders {
  return sealedHeaders ? (JSON.parse(keyring.open(`tenant_webhook:${id}`, sealedHeaders)) as FixedHeaders) : {};
}

export function sealTransform(keyring: Keyring, id: string, source: string | null): Webhook["sealedTransform"] {
  return source === null ? null : keyring.seal(`tenant_webhook:${id}:transform`, source);
}

export function openTransform(keyring: Keyring, id: string, sealedTransform: Uint8Array | null): string | null {
  return sealedTransform && keyring.open(`tenant_webhook:${id}:transform`, sealedTransform);
}
