import type { Webhook } from "@/lib/db/generated/client";
import { statement } from "@/lib/db/statement";
import type { StoredCredential } from "@/lib/auth-configs/stored-credential";

export interface SendingRow extends Pick<
  Webhook,
  | "id"
  | "tenantId"
  | "url"
  | "profile"
  | "brand"
  | "status"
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
> {
  version: string;
  inboxToken: string | null;
  /** Null while the breaker is closed. */
  probeInMs: number | null;
  /** Newest first. Here and below, sealed values are hex. */
  secrets: { id: string; sealed: string }[] | null;
  credentials: (Omit<StoredCredential, "sealedValue"> & { sealed: string })[] | null;
}

/** All that sending needs of the webhooks $1. The profiles $2 sign with the tenant's secret. */
export const selectSendingConfigs = statement<SendingRow>(
  "select-sending-configs",
  `select w.id, w.tenant_id as "tenantId", w.url, w.profile, w.brand, w.status, w.sealed_headers as "sealedHeaders",
     w.timeout_seconds as "timeoutSeconds", w.retry_policy as "retryPolicy", w.max_retries as "maxRetries",
     w.retry_delays as "retryDelays", w.max_body_bytes as "maxBodyBytes", w.store_response as "storeResponse",
     w.max_concurrency as "maxConcurrency", w.rate_limit_per_second as "rateLimitPerSecond", w.ordered,
     (select configuration_version from hookwright.tenant where id = w.tenant_id) as version,
     case when w.url is null then (select token from hookwright.test_inbox where webhook_id = w.id) end as "inboxToken",
     (select extract(epoch from next_probe_at - now())::float8 * 1000 from hookwright.webhook_lane where webhook_id = w.id)
       as "probeInMs",
     (select json_agg(json_build_object('id', s.id, 'sealed', encode(s.sealed_value, 'hex')) order by s.expires_at desc, s.id desc)
      from (
        select * from hookwright.signing_secret where webhook_id = w.id
        union all
        select * from hookwright.signing_secret
        where w.profile::text = any($2::text[]) and tenant_id = w.tenant_id and webhook_id is null
      ) s
      where s.expires_at is null or s.expires_at > now()) as secrets,
     (select json_agg(json_build_object(
        'id', a.id, 'type', a.type, 'location', a.location, 'encoding', a.encoding, 'sealed', encode(a.sealed_value, 'hex')
      ) order by used.position)
      from hookwright.webhook_auth_config used
      join hookwright.tenant_auth_config a on a.id = used.auth_config_id
      where used.webhook_id = w.id) as credentials
   from hookwright.tenant_webhook w
   where w.id = any($1::uuid[])`,
);
