import { statement, type Sql } from "@/lib/foundation/db/statement";
import { newId, timeOfId } from "@/lib/foundation/ids/ulid";
import type { LaneAddress } from "@/lib/foundation/jobs/queues";

/** A row with no delivery says that its event was stored. */
type Row = { eventId: string } & ({ id: string; webhookId: string } | { id: null; webhookId: null });

/**
 * Stores events with their deliveries. An event whose idempotency key is taken is left out.
 *
 * The payloads travel end to end in $2, which goes as binary; an array of them would go as hex. Keys and new types are
 * inserted in sorted order, so that two batches can't deadlock. $3 bounds the wait for a key that another transaction
 * has yet to commit.
 */
const insertEvents = statement<[eventsJson: string, payloads: Buffer, lockTimeout: string], Row>(
  "insert-events",
  `with given as materialized (
     select g.*, hookwright.patterns_of(g.type) as patterns
     from set_config('lock_timeout', $3, true),
       rows from (json_to_recordset($1::json) as (
         id uuid, "tenantId" uuid, type text, "dataFrom" int, "dataLength" int, "idempotencyKey" text, "apiKeyId" uuid,
         "webhookCode" text, "onlyWebhookId" uuid, "exceptWebhookId" uuid, "apiVersion" text,
         "occurredAt" timestamptz, "createdAt" timestamptz
       )) with ordinality as g
   ),
   stored as (
     insert into hookwright.webhook_event
       (id, tenant_id, type, data, idempotency_key, api_key_id, webhook_code, api_version, occurred_at, created_at)
     select id, "tenantId", type, substring($2::bytea from "dataFrom" for "dataLength"), "idempotencyKey", "apiKeyId",
       "webhookCode", "apiVersion", "occurredAt", "createdAt"
     from given
     order by "tenantId", "idempotencyKey", ordinality
     on conflict (tenant_id, idempotency_key) where idempotency_key is not null do nothing
     returning id, tenant_id, type
   ),
   routed as (
     insert into hookwright.webhook_delivery (id, tenant_id, webhook_id, event_id, event_type, created_at)
     select hookwright.id_beside(g.id), g."tenantId", w.webhook_id, g.id, g.type, g."createdAt"
     from given g
     cross join lateral (
       select g."onlyWebhookId" as webhook_id where g."onlyWebhookId" is not null
       union all
       select webhook_id from hookwright.subscribers(g."tenantId", g.patterns, g."apiKeyId")
       where g."onlyWebhookId" is null and webhook_id is distinct from g."exceptWebhookId"
     ) w
     where g.id in (select id from stored)
     order by g.ordinality, w.webhook_id
     returning event_id, id, webhook_id
   ),
   catalogued as (
     insert into hookwright.event_type (id, tenant_id, name)
     select distinct on (tenant_id, lower(type)) hookwright.id_beside(id), tenant_id, type
     from stored
     order by tenant_id, lower(type)
     on conflict do nothing
   )
   select id as "eventId", null::uuid as id, null::uuid as "webhookId" from stored
   union all
   select event_id, id, webhook_id from routed`,
);

export interface NewEvent {
  tenantId: string;
  type: string;
  /** Valid JSON. */
  data: Uint8Array;
  apiVersion: string;
  idempotencyKey?: string | null;
  apiKeyId?: string | null;
  occurredAt?: Date | null;
  webhookCode?: string | null;
  /** The webhook that `webhookCode` means. */
  onlyWebhookId?: string | null;
  /** The webhook that the event came from or is about, which doesn't get it. */
  exceptWebhookId?: string | null;
}

export interface StoredEvent {
  id: string;
  deliveries: { id: string; webhookId: string }[];
}

/**
 * Every event is stored through here, but for those of the SQL function. Answers in order, with undefined for an event whose idempotency key was taken.
 * The caller wakes the lanes once it has committed.
 */
export async function storeEvents(
  sql: Sql,
  events: NewEvent[],
  lockTimeout = "5s",
): Promise<(StoredEvent | undefined)[]> {
  let dataFrom = 1;
  const rows = events.map(({ data, ...event }) => {
    const id = newId();
    const createdAt = timeOfId(id).toISOString();
    const row = {
      ...event,
      id,
      createdAt,
      occurredAt: event.occurredAt ?? createdAt,
      dataFrom,
      dataLength: data.length,
    };
    dataFrom += data.length;
    return row;
  });
  const payloads = Buffer.concat(events.map(({ data }) => data));

  const stored = new Map<string, StoredEvent>();
  for (const { eventId, ...delivery } of await insertEvents(sql, JSON.stringify(rows), payloads, lockTimeout)) {
    const event = stored.get(eventId) ?? { id: eventId, deliveries: [] };
    if (delivery.id !== null) event.deliveries.push(delivery);
    stored.set(eventId, event);
  }
  return rows.map(({ id }) => stored.get(id));
}

export function lanesOf(tenantId: string, events: (StoredEvent | undefined)[]): LaneAddress[] {
  const webhookIds = new Set(events.flatMap((event) => event?.deliveries.map(({ webhookId }) => webhookId) ?? []));
  return Array.from(webhookIds, (webhookId) => ({ tenantId, webhookId }));
}
