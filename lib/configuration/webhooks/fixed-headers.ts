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
