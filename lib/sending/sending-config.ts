import { openCredential } from "@/lib/auth-configs/stored-credential";
import { inboxUrl } from "@/lib/inbox/inbox-url";
import type { Services } from "@/lib/runtime/services";
import { openSigningSecret } from "@/lib/secrets/signing-secrets";
import { openHeaders, type FixedHeaders } from "@/lib/webhooks/fixed-headers";
import type { Credential } from "@/lib/wire/credentials";
import { PROFILE_NAMES, PROFILES } from "@/lib/wire/profiles";
import { selectSendingConfigs, type SealedSecrets, type SendingRow } from "./sql/select-sending-configs";

/** Nothing is signed with configuration that was read longer ago. Revoking a secret waits this out before it answers. */
export const CONFIG_LIFE_MS = 1000;

const TENANT_SIGNED = PROFILE_NAMES.filter((name) => PROFILES[name].secret?.owner === "tenant");

/** A webhook as the sender sees it, with its secrets decrypted. */
export interface SendingConfig extends Omit<SendingRow, "url" | "secrets" | "refreshes" | "credentials"> {
  /** On the clock of `performance.now()`, from before the read began. */
  readAt: number;
  url: string;
  toInbox: boolean;
  secrets: { id: string; value: string }[];
  /** By the event type in lower case. */
  refreshes: Map<string, { url: string; secrets: string[] }>;
  credentials: Credential[];
  headers: FixedHeaders;
}

function decrypt({ keyring, settings }: Services, row: SendingRow, readAt: number): SendingConfig {
  const open = (secrets: SealedSecrets): SendingConfig["secrets"] =>
    (secrets ?? []).map(({ id, sealed }) => ({
      id,
      value: openSigningSecret(keyring, { id, sealedValue: Buffer.from(sealed, "hex") }),
    }));
  return {
    ...row,
    readAt,
    url: row.inboxToken === null ? (row.url ?? "") : inboxUrl(settings.internalUrl, row.inboxToken),
    toInbox: row.inboxToken !== null,
    secrets: open(row.secrets),
    refreshes: new Map(
      row.refreshes?.map(({ type, url, secrets }) => [
        type.toLowerCase(),
        { url, secrets: open(secrets).map(({ value }) => value) },
      ]),
    ),
    credentials: (row.credentials ?? []).map(({ sealed, ...stored }) =>
      openCredential(keyring, { ...stored, sealedValue: Buffer.from(sealed, "hex") }),
    ),
    headers: openHeaders(keyring, row.id, row.sealedHeaders),
  };
}

/** In the order of the ids. */
export async function readSendingConfigs(services: Services, webhookIds: string[]): Promise<SendingConfig[]> {
  const readAt = performance.now();
  const rows = new Map(
    (await selectSendingConfigs(services.hotPool, webhookIds, TENANT_SIGNED)).map((row) => [row.id, row]),
  );
  return webhookIds.map((id) => {
    const row = rows.get(id);
    if (!row) throw new Error(`No webhook has the id ${id}.`);
    return decrypt(services, row, readAt);
  });
}
