import type { Keyring } from "@/lib/foundation/encryption/keyring";

export function sealCredentials(keyring: Keyring, sourceId: string, credentials: object): Buffer<ArrayBuffer> {
  return keyring.seal(`webhook_source:${sourceId}`, JSON.stringify(credentials));
}

export function openCredentials(keyring: Keyring, source: { id: string; sealedCredentials: Uint8Array }): object {
  return JSON.parse(keyring.open(`webhook_source:${source.id}`, source.sealedCredentials)) as object;
}
