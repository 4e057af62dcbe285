import type { AuthConfig } from "@/lib/foundation/db/generated/client";
import { type Keyring, unlessUnreadable } from "@/lib/foundation/encryption/keyring";
import type { Credential, CredentialLocation } from "@/lib/wire/credentials";

export type StoredCredential = Pick<AuthConfig, "id" | "type" | "location" | "encoding"> & { sealedValue: Uint8Array };

interface CredentialColumns extends Pick<AuthConfig, "type" | "sealedValue" | "hint"> {
  location?: CredentialLocation;
  encoding?: string;
}

const HIDDEN = "••••";

/** A short value gives nothing away. The user name counts as secret, since some services take their key there. */
function hintOf(credential: Credential): string {
  if (credential.type !== "BASIC") return HIDDEN + (credential.value.length >= 16 ? credential.value.slice(-4) : "");
  return `${credential.username.length >= 4 ? credential.username.slice(0, 2) : ""}${HIDDEN}:${HIDDEN}`;
}

export function sealCredential(keyring: Keyring, id: string, credential: Credential): CredentialColumns {
  const { type, location, encoding, ...secrets } = { location: undefined, encoding: undefined, ...credential };
  const sealedValue = keyring.seal(`tenant_auth_config:${id}`, JSON.stringify(secrets));
  return { type, location, encoding, sealedValue, hint: hintOf(credential).toWellFormed() };
}

function withSecrets({ type, location, encoding }: StoredCredential, secrets: object): Credential {
  return {
    type,
    ...(location !== null && { location }),
    ...(encoding !== null && { encoding }),
    ...secrets,
  } as Credential;
}

export function openCredential(keyring: Keyring, stored: StoredCredential): Credential {
  return withSecrets(stored, JSON.parse(keyring.open(`tenant_auth_config:${stored.id}`, stored.sealedValue)) as object);
}

/** A damaged one has empty secrets, so that it can be given new ones. */
export function credentialToEdit(keyring: Keyring, stored: StoredCredential): Credential {
  return unlessUnreadable(
    () => openCredential(keyring, stored),
    () => withSecrets(stored, stored.type === "BASIC" ? { username: "", password: "" } : { value: "" }),
  );
}
