import { hash } from "node:crypto";
import { openCredential } from "@/lib/configuration/auth-configs/stored-credential";
import { ownProfile } from "@/lib/configuration/profile-store/find-profiles";
import { openSigningSecret } from "@/lib/configuration/secret-store/signing-secrets";
import { inboxUrl } from "@/lib/configuration/webhooks/find-webhook";
import { openHeaders, openTransform, type FixedHeaders } from "@/lib/configuration/webhooks/fixed-headers";
import type { OAuthClient } from "@/lib/egress/access-tokens";
import { tlsSettings, type TlsSettings } from "@/lib/egress/tls-settings";
import { unlessUnreadable } from "@/lib/foundation/encryption/keyring";
import { openUrl } from "@/lib/foundation/encryption/stored-urls";
import { notFound } from "@/lib/foundation/errors";
import type { Services } from "@/lib/runtime/services";
import type { Credential } from "@/lib/wire/credentials";
import { compileFilter, type Filter } from "@/lib/wire/filter";
import { secretsInUrl } from "@/lib/wire/possible-secrets";
import { PROFILES, type BuiltInName } from "@/lib/wire/profiles/built-in";
import type { Profile } from "@/lib/wire/profiles/profile";
import { selectSendingConfigs, type SealedSecrets, type SendingRow } from "./select-sending-configs";

const TENANT_SIGNED = Object.values(PROFILES).flatMap(({ name, secret }) => (secret?.owner === "tenant" ? name : []));

interface Decrypted {
  url: string;
  /** What of the URL a viewer must not find in a response. */
  urlSecrets: string[];
  secrets: { id: string; value: string }[];
  /** By the event type in lower case. */
  refreshes: Map<string, { url: string; secrets: string[] }>;
  credentials: Credential[];
  headers: FixedHeaders;
  /** The transformation's source. */
  transform: string | null;
  /** Set, and the rest empty, if something couldn't be decrypted. It says what. */
  unreadable?: string;
}

/** A webhook as the sender sees it, with its secrets decrypted. */
export interface SendingConfig
  extends Omit<SendingRow, keyof Decrypted | "profile" | "ownProfile" | "filter">, Decrypted {
  profile: Profile;
  filter: Filter | null;
  oauth: OAuthClient | undefined;
  /** For the webhook's URL alone. */
  tls: TlsSettings | undefined;
  /** On the clock of `performance.now()`, from before the read began. */
  readAt: number;
  /** On the same clock. */
  probeAt: number | null;
  toInbox: boolean;
  /** It may change while its tenant's configuration version stays the same. */
  isVolatile: boolean;
}

const SEALED_PARTS: Record<string, string> = {
  signing_secret: "A signing secret of the webhook, or of a refresh URL,",
  stored_url: "The webhook's URL, or a refresh URL,",
  tenant_auth_config: "The value of one of the webhook's auth configs",
  tenant_webhook: "The webhook's transformation, or the value of one of its fixed headers,",
};

function undecrypted(sealedRow: string, url: string): Decrypted {
  const unreadable = `${SEALED_PARTS[sealedRow.split(":")[0] ?? ""]} can't be decrypted (${sealedRow}).`;
  return {
    url,
    urlSecrets: [],
    secrets: [],
    refreshes: new Map(),
    credentials: [],
    headers: {},
    transform: null,
    unreadable,
  };
}

function decrypt({ keyring }: Services, row: SendingRow, inbox: string): Decrypted {
  const open = (secrets: SealedSecrets): SendingConfig["secrets"] =>
    (secrets ?? []).map(({ id, sealed }) => ({
      id,
      value: openSigningSecret(keyring, { id, sealedValue: Buffer.from(sealed, "hex") }),
    }));
  const { urlId, sealedUrl } = row;
  const stored = urlId && sealedUrl ? openUrl(keyring, { id: urlId, sealedUrl }) : null;
  return {
    url: stored ?? inbox,
    urlSecrets: stored === null ? [] : secretsInUrl(stored),
    secrets: open(row.secrets),
    refreshes: new Map(
      row.refreshes?.map(({ type, urlId: id, sealedUrl: sealed, secrets }) => [
        type.toLowerCase(),
        {
          url: openUrl(keyring, { id, sealedUrl: Buffer.from(sealed, "hex") }),
          secrets: open(secrets).map(({ value }) => value),
        },
      ]),
    ),
    credentials: (row.credentials ?? []).map(({ sealed, ...stored }) =>
      openCredential(keyring, { ...stored, sealedValue: Buffer.from(sealed, "hex") }),
    ),
    headers: openHeaders(keyring, row.id, row.sealedHeaders),
    transform: openTransform(keyring, row.id, row.sealedTransform),
  };
}

export function tlsOf(
  { caCertificate, inboxToken }: SendingRow | SendingConfig,
  credentials: Credential[],
): TlsSettings | undefined {
  if (inboxToken !== null) return undefined;
  return tlsSettings(
    credentials.find((each) => each.type === "MTLS"),
    caCertificate,
  );
}

function oauthOf(row: SendingRow, credentials: Credential[]): OAuthClient | undefined {
  const credential = credentials.find((each) => each.type === "OAUTH2");
  const stored = row.credentials?.find(({ type }) => type === "OAUTH2");
  if (!credential || !stored) return undefined;
  // Every edit encrypts it anew.
  return { ...credential, tenantId: row.tenantId, key: stored.id + hash("sha256", stored.sealed, "base64") };
}

/** In the order of the ids. A webhook isn't found once it has been erased with its tenant. */
export async function readSendingConfigs(services: Services, webhookIds: string[]): Promise<SendingConfig[]> {
  const readAt = performance.now();
  const rows = new Map(
    (await selectSendingConfigs(services.hotPool, webhookIds, TENANT_SIGNED)).map((row) => [row.id, row]),
  );
  return webhookIds.map((id) => {
    const row = rows.get(id);
    if (!row) throw notFound("webhook");
    const { probeInMs, handedOver, refreshes, inboxToken } = row;
    const inbox = inboxToken === null ? "" : inboxUrl(services.settings.internalUrl, inboxToken);
    const decrypted = unlessUnreadable(
      () => decrypt(services, row, inbox),
      (sealedRow) => undecrypted(sealedRow, inbox),
    );
    // An overlap ends by the clock.
    const hasOverlap = [row, ...(refreshes ?? [])].some(({ secrets }) => secrets && secrets.length > 1);
    return {
      ...row,
      ...decrypted,
      filter: row.filter === null ? null : compileFilter(row.filter),
      profile: row.ownProfile ? ownProfile(row.ownProfile) : PROFILES[row.profile as BuiltInName],
      oauth: oauthOf(row, decrypted.credentials),
      tls: tlsOf(row, decrypted.credentials),
      readAt,
      probeAt: probeInMs === null ? null : performance.now() + probeInMs,
      toInbox: inboxToken !== null,
      isVolatile: hasOverlap || probeInMs !== null || handedOver.length > 0 || !!decrypted.unreadable,
    };
  });
}
