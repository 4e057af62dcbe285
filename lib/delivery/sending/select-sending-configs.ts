import type { StoredCredential } from "@/lib/configuration/auth-configs/stored-credential";
import type { StoredProfile } from "@/lib/configuration/profile-store/find-profiles";
import type { Tenant, Webhook } from "@/lib/foundation/db/generated/client";
import { statement } from "@/lib/foundation/db/statement";

/** Newest first. Here and below, sealed values are hex. */
export type SealedSecrets = { id: string; sealed: string }[] | null;

export interface SendingRow extends Pick<
  Webhook,
  | "id"
  | "tenantId"
  | "urlId"
  | "profile"
  | "brand"
  | "sealedHeaders"
  | "timeoutSeconds"
  | "retryPolicy"
  | "maxRetries"
  | "retryDelays"
  | "maxBodyBytes"
  | "storeResponse"
  | "maxConcurrency"
  | "rateLimitPerSecond"
  | "ordered"
  | "filter"
  | "sealedTransform"
  | "caCertificate"
> {
  /** `PAUSED` also for an enabled webhook whose tenant isn't active. */
  status: Webhook["status"];
  tenantStatus: Tenant["status"];
  version: string;
  /** Null for a built-in profile. */
  ownProfile: StoredProfile | null;
  sealedUrl: Buffer | null;
  inboxToken: string | null;
  /** Null unless the webhook is held to a probe. */
  probeInMs: number | null;
  /** A success would change nothing in its health but the time of the last one. */
  isHealthy: boolean;
  /** The deliveries that an earlier holder of the lane still has in flight. */
  handedOver: string[];
  /** A check-up is sending, so no delivery may start. */
  isReserved: boolean;
  secrets: SealedSecrets;
  /** The tenant's event types that have a refresh URL. */
  refreshes: { type: string; urlId: string; sealedUrl: string; secrets: SealedSecrets }[] | null;
  credentials: (Omit<StoredCredential, "sealedValue"> & { sealed: string })[] | null;
}

const LIVE_SECRETS = `
  json_agg(json_build_object('id', s.id, 'sealed', encode(s.sealed_value, 'hex')) order by s.expires_at desc, s.id desc)
    filter (where s.expires_at is null or s.expires_at > now())`;

/** All that sending needs of the webhooks $1. The profiles $2 sign with the tenant's secret. */
export const selectSendingConfigs = statement<[webhookIds: string[], tenantSigned: string[]], SendingRow>(
  "select-sending-configs",
  `select w.id, w.tenant_id as "tenantId", w.url_id as "urlId", w.profile, w.brand, w.sealed_headers as "sealedHeaders",
     w.timeout_seconds as "timeoutSeconds", w.retry_policy as "retryPolicy", w.max_retries as "maxRetries",
     w.retry_delays as "retryDelays", w.max_body_bytes as "maxBodyBytes", w.store_response as "storeResponse",
     w.max_concurrency as "maxConcurrency", w.rate_limit_per_second as "rateLimitPerSecond", w.ordered,
     w.filter, w.sealed_transform as "sealedTransform", w.ca_certificate as "caCertificate",
     case when w.status = 'ENABLED' and tenant.status <> 'ACTIVE' then 'PAUSED' else w.status end as status,
     tenant.status as "tenantStatus", tenant.configuration_version as version,
     (select json_build_object('name', name, 'version', version, 'definition', definition)
      from hookwright.profile_version where name = w.profile order by version desc limit 1) as "ownProfile",
     (select sealed_url from hookwright.stored_url where id = w.url_id) as "sealedUrl",
     case when w.url_id is null then (select token from hookwright.test_inbox where webhook_id = w.id) end as "inboxToken",
     lane.*,
     array(select delivery_id from hookwright.handed_over_request where webhook_id = w.id and held_until > now())
       as "handedOver",
     (select ${LIVE_SECRETS}
      from (
        select * from hookwright.signing_secret where webhook_id = w.id
        union all
        select * from hookwright.signing_secret
        where w.profile = any($2::text[]) and tenant_id = w.tenant_id and webhook_id is null and event_type_id is null
      ) s) as secrets,
     (select json_agg(json_build_object(
        'type', t.name, 'urlId', t.refresh_url_id,
        'sealedUrl', (select encode(sealed_url, 'hex') from hookwright.stored_url where id = t.refresh_url_id),
        'secrets', (select ${LIVE_SECRETS} from hookwright.signing_secret s where s.event_type_id = t.id)
      ))
      from hookwright.event_type t
      where t.tenant_id = w.tenant_id and t.refresh_url_id is not null) as refreshes,
     (select json_agg(json_build_object(
        'id', a.id, 'type', a.type, 'location', a.location, 'encoding', a.encoding, 'sealed', encode(a.sealed_value, 'hex')
      ) order by used.position)
      from hookwright.webhook_auth_config used
      join hookwright.tenant_auth_config a on a.id = used.auth_config_id
      where used.webhook_id = w.id) as credentials
   from hookwright.tenant_webhook w,
     lateral (select status, configuration_version from hookwright.tenant where id = w.tenant_id offset 0) as tenant,
     lateral (
       select extract(epoch from next_probe_at - now())::float8 * 1000 as "probeInMs",
         num_nonnulls(failing_since, failing_notice_at, next_probe_at, older_secret_id) = 0 as "isHealthy",
         (reserved_until > now()) is true as "isReserved"
       from hookwright.webhook_lane where webhook_id = w.id offset 0
     ) as lane
   where w.id = any($1::uuid[])`,
);
