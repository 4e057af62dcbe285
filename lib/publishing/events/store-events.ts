import pg from "pg";
import { rowParameters } from "@/lib/foundation/db/row-parameters";
import { statement, type Sql } from "@/lib/foundation/db/statement";
import { DATABASE_TIMEOUT_MS } from "@/lib/foundation/db/unavailable";
import { newId, timeOfId } from "@/lib/foundation/ids/ulid";
import { notifyWorkers } from "@/lib/foundation/jobs/lane-waker";

export interface NewEvent {
  tenantId: string;
  type: string;
  /** Valid JSON. */
  data: Uint8Array;
  /** The tenant's unless given. */
  apiVersion?: string | null;
  idempotencyKey?: string | null;
  tags?: string[] | null;
  apiKeyId?: string | null;
  occurredAt?: Date | null;
  webhookCode?: string | null;
  /** The webhook that `webhookCode` means. */
  onlyWebhookId?: string | null;
  /** The webhook that the event came from or is about, which doesn't get it. */
  exceptWebhookId?: string | null;
  traceParent?: string;
}

/** An event that is stored only on these conditions. None is ever stored for a tenant that is being erased. */
export interface Offer {
  event: NewEvent;
  maxDeliveries?: number;
  /** An API key that must not have been revoked. */
  publisherKeyId?: string;
  /** The version of the tenant by which that key was authorised. */
  tenantVersion?: number;
  /** The version of the catalogue by which the data was checked. Without it, the worker checks what needs it. */
  catalogueVersion?: number;
}

export interface StoredEvent {
  id: string;
  deliveries: { id: string; webhookId: string }[];
}

export interface SkippedEvent {
  /** `repeat`: a stored event has its idempotency key. `key_busy`: an open transaction has. */
  reason: "repeat" | "key_busy" | "too_heavy" | "unauthorized" | "no_tenant" | "catalogue_changed";
  /** How many deliveries it would have made. */
  fanOut: number;
}

const offered = rowParameters({
  id: "uuid",
  tenantId: "uuid",
  type: "text",
  dataFrom: "int4",
  dataLength: "int4",
  idempotencyKey: "text",
  tagsJson: "json",
  apiKeyId: "uuid",
  webhookCode: "text",
  onlyWebhookId: "uuid",
  exceptWebhookId: "uuid",
  apiVersion: "text",
  traceParent: "text",
  occurredAt: "timestamptz",
  createdAt: "timestamptz",
  maxDeliveries: "int4",
  publisherKeyId: "uuid",
  tenantVersion: "int4",
  catalogueVersion: "int4",
});
const [PAYLOADS, LOCK_TIMEOUT, SKIPS_BUSY_KEYS] = [0, 1, 2].map((offset) => `$${offered.next + offset}`);

/** A delivery, an event that was skipped, or the last row, which says nothing. */
type Row =
  | { eventId: string; id: string; webhookId: string; reason: null }
  | ({ eventId: string } & SkippedEvent)
  | { eventId: null };

/**
 * Stores events with their deliveries, lists new types, and wakes the lanes as it commits.
 *
 * The payloads travel end to end in one parameter, which spares a copy of each. Keys and new types are inserted in
 * sorted order, so that two batches can't deadlock. The last row lifts the lock timeout once all is written, since a
 * commit that notifies waits for a lock too.
 */
const insertEvents = statement<[...rows: Buffer[], payloads: Buffer, lockTimeoutMs: number, skips: boolean], Row>(
  "insert-events",
  `with given as materialized (
     select g.*, w.webhooks, t.api_version as "tenantsApiVersion",
       case
         when t.version <> g."tenantVersion"
           or (select k.revoked_at is not null from hookwright.api_key k where k.id = g."publisherKeyId") then 'unauthorized'
         when t.status is null or t.status = 'ERASING' then 'no_tenant'
         when g."catalogueVersion" <> (select version from hookwright.catalogue) then 'catalogue_changed'
         when cardinality(w.webhooks) > g."maxDeliveries" then 'too_heavy'
         when ${SKIPS_BUSY_KEYS} and hookwright.key_is_busy(g."tenantId", g."idempotencyKey") then 'key_busy'
       end as reason
     from set_config('lock_timeout', ${LOCK_TIMEOUT}, true), (${offered.select}) as g
       left join lateral (
         select version, status, api_version from hookwright.tenant where id = g."tenantId" offset 0
       ) as t on true,
       lateral (
         select case when g."onlyWebhookId" is not null then array[g."onlyWebhookId"] else array(
           select webhook_id from hookwright.subscribers(g."tenantId", hookwright.patterns_of(g.type), g."apiKeyId")
           where webhook_id is distinct from g."exceptWebhookId"
         ) end as webhooks
         offset 0
       ) as w
   ),
   stored as (
     insert into hookwright.webhook_event
       (id, tenant_id, type, data, idempotency_key, api_key_id, webhook_code, api_version, occurred_at, created_at,
        trace_parent, tags, needs_schema_check)
     select id, "tenantId", type, substring(${PAYLOADS}::bytea from "dataFrom" for "dataLength"), "idempotencyKey",
       "apiKeyId", "webhookCode", coalesce("apiVersion", "tenantsApiVersion"),
       coalesce("occurredAt", "createdAt"), "createdAt", "traceParent",
       case when "tagsJson" is not null then array(select json_array_elements_text("tagsJson")) end,
       case when "catalogueVersion" is null and hookwright.enforces_schema(type) then true end
     from (select * from given where reason is null order by "tenantId", "idempotencyKey", n) as sorted
     on conflict (tenant_id, idempotency_key) where idempotency_key is not null do nothing
     returning id, tenant_id, type
   ),
   skipped as (
     select id, coalesce(reason, 'repeat') as reason, cardinality(webhooks) as "fanOut"
     from given where id not in (select id from stored)
   ),
   routed as (
     insert into hookwright.webhook_delivery_open (id, tenant_id, webhook_id, event_id, event_type, created_at)
     select hookwright.id_beside(g.id), g."tenantId", webhook_id, g.id, g.type, g."createdAt"
     from given g, unnest(g.webhooks) as webhook_id
     where g.id not in (select id from skipped)
     order by g.n, webhook_id
     returning event_id, id, webhook_id
   ),
   catalogued as (
     insert into hookwright.event_type (id, tenant_id, name)
     select hookwright.id_beside(s.id), s.tenant_id, s.type
     from stored s
     where not exists (
       select from hookwright.event_type t
       where t.tenant_id = s.tenant_id and lower(t.name collate "C") = lower(s.type collate "C")
       offset 0
     )
     order by s.tenant_id, lower(s.type collate "C")
     on conflict do nothing
     returning id
   ),
   notified as (${notifyWorkers("routed")})
   select event_id as "eventId", id, webhook_id as "webhookId", null as reason, null::int as "fanOut" from routed
   union all
   select id, null, null, reason, "fanOut" from skipped
   union all
   select null, null, null, set_config('lock_timeout', '${DATABASE_TIMEOUT_MS}', true), count(*)::int
   from (select from catalogued union all select from notified) as written`,
);

export interface LockRules {
  /** The longest wait for a key or a new type that another transaction has yet to commit. */
  timeoutMs: number;
  /** Tries each idempotency key first, which costs about as much as storing its event. */
  skipsBusyKeys?: boolean;
}

export function isLockTimeout(error: unknown): boolean {
  return error instanceof pg.DatabaseError && error.code === "55P03";
}

/** Every event is stored through here, but for those of the SQL function. Answers in order. */
export async function offerEvents(
  sql: Sql,
  offers: Offer[],
  { timeoutMs, skipsBusyKeys = false }: LockRules,
): Promise<(StoredEvent | SkippedEvent)[]> {
  const outcomes = new Map<string, StoredEvent | SkippedEvent>();
  let dataFrom = 1;
  const rows = offers.map((offer) => {
    const { event } = offer;
    const id = newId();
    const dataLength = event.data.length;
    const tagsJson = event.tags?.length ? JSON.stringify(event.tags) : null;
    const row = { id, createdAt: timeOfId(id), dataFrom, dataLength, tagsJson, ...offer, ...event };
    outcomes.set(id, { id, deliveries: [] });
    dataFrom += dataLength;
    return row;
  });
  const payloads = Buffer.concat(rows.map(({ data }) => data));

  for (const row of await insertEvents(sql, ...offered.values(rows), payloads, timeoutMs, skipsBusyKeys)) {
    if (row.eventId === null) continue;
    if (row.reason !== null) outcomes.set(row.eventId, row);
    else (outcomes.get(row.eventId) as StoredEvent).deliveries.push({ id: row.id, webhookId: row.webhookId });
  }
  return [...outcomes.values()];
}

/** With no conditions. Answers in order, with undefined where the idempotency key was taken or the tenant is gone. */
export async function storeEvents(sql: Sql, events: NewEvent[]): Promise<(StoredEvent | undefined)[]> {
  const offers = events.map((event) => ({ event }));
  const outcomes = await offerEvents(sql, offers, { timeoutMs: DATABASE_TIMEOUT_MS });
  return outcomes.map((outcome) => ("reason" in outcome ? undefined : outcome));
}
