import type { Webhook } from "@/lib/foundation/db/generated/client";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { requiredText, rule, text } from "@/lib/foundation/schemas/fields";
import { headerNameProblem, headerValueProblem } from "@/lib/wire/header-rules";

export type FixedHeaders = Record<string, string>;

// A transformation's headers follow the same rules.
export const MAX_HEADERS = 20;
export const headerNameInput = requiredText(200).superRefine(rule(headerNameProblem));
export const headerValueInput = text(4096).superRefine(rule(headerValueProblem));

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
  return source === null ? null : keyring.seal(`tenant_webhook:${id}`, source);
}

export function openTransform(keyring: Keyring, id: string, sealedTransform: Uint8Array | null): string | null {
  return sealedTransform && keyring.open(`tenant_webhook:${id}`, sealedTransform);
}
