import { describeCertificate } from "@/lib/configuration/certificates/client-certificate";
import type { AuthConfig } from "@/lib/foundation/db/generated/client";
import { type Keyring, unlessUnreadable } from "@/lib/foundation/encryption/keyring";
import type { Credential, CredentialLocation } from "@/lib/wire/credentials";

export type StoredCredential = Pick<AuthConfig, "id" | "type" | "location" | "encoding"> & { sealedValue: Uint8Array };

interface CredentialColumns extends Pick<AuthConfig, "type" | "sealedValue" | "hint"> {
  location?: CredentialLocation;
  encoding?: string;
  expiresAt?: Date;
  renewAt?: Date;
}

const HIDDEN = "••••";

/** What is sealed of each type, as it is before anything is given. */
export const BLANK_VALUES = {
  API_KEY: { value: "" },
  BASIC: { username: "", password: "" },
  HMAC: { value: "" },
  OAUTH2: { tokenUrl: "", clientId: "", clientSecret: "", scope: null, audience: null, credentialsIn: "HEADER" },
  MTLS: { certificate: "", privateKey: "" },
} as const;

const lastOf = (secret: string): string => HIDDEN + (secret.length >= 16 ? secret.slice(-4) : "");

/** A short value gives nothing away. The user name counts as secret, since some services take their key there. */
function describe(credential: Credential): Pick<CredentialColumns, "hint" | "expiresAt" | "renewAt"> {
  switch (credential.type) {
    case "BASIC":
      return { hint: `${credential.username.length >= 4 ? credential.username.slice(0, 2) : ""}${HIDDEN}:${HIDDEN}` };
    case "OAUTH2":
      return { hint: lastOf(credential.clientSecret) };
    case "MTLS": {
      const { name, ...dates } = describeCertificate(credential.certificate);
      return { hint: name, ...dates };
    }
    default:
      return { hint: lastOf(credential.value) };
  }
}

export function sealCredential(keyring: Keyring, id: string, credential: Credential): CredentialColumns {
  const { type, location, encoding, ...secrets } = { location: undefined, encoding: undefined, ...credential };
  const sealedValue = keyring.seal(`tenant_auth_config:${id}`, JSON.stringify(secrets));
  const { hint, ...dates } = describe(credential);
  return { type, location, encoding, sealedValue, hint: hint.toWellFormed(), ...dates };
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
    () => withSecrets(stored, BLANK_VALUES[stored.type]),
  );
}
