import { publicId } from "@/lib/foundation/ids/public-id";
import { firstIdAt, toUlid } from "@/lib/foundation/ids/ulid";
import type { Services } from "@/lib/runtime/services";
import { STATUS } from "@/lib/wire/delivery-status";
import { connectToApi } from "../api-load";
import { compareReads, type Reader } from "../compare-reads";
import { progress, type Figure } from "../figures";
import type { Rig, Site } from "../rig";
import { inChunks, rollUp, seedTenant, settle, type SeededTenant } from "../seed";

const WEEK_MS = 7 * 86_400_000;
const WEBHOOKS = 20;
const FAN_OUT = 4;
const EVENTS_AT_ONCE = 25_000;

// Events $3 to $4 of $5, spread over the week before $6, each to four of the webhooks $2. A quarter of the deliveries
// still wait, and one in 53 of the others is dead.
const INSERT_HISTORY = `
  with e as materialized (
    select n, at, 'type.' || n % 7 as type,
      (lpad(to_hex((extract(epoch from at) * 1000)::bigint), 12, '0') || substr(md5(n::text), 1, 20))::uuid as id
    from generate_series($3::int, $4::int) as n,
      lateral (select $6::timestamptz - interval '7 days' * (1 - n::float8 / $5) as at) as time
  ),
  events as (
    insert into hookwright.webhook_event (id, tenant_id, type, data, api_version, occurred_at, created_at)
    select id, $1, type, '{}', '1', at, at from e
  ),
  routed as (select * from e, generate_series(n * ${FAN_OUT}, n * ${FAN_OUT} + ${FAN_OUT - 1}) as k),
  backlog as (
    insert into hookwright.webhook_delivery_open (id, tenant_id, webhook_id, event_id, event_type, created_at)
    select hookwright.id_beside(id), $1, ($2::uuid[])[1 + k % ${WEBHOOKS}], id, type, at from routed where k % ${FAN_OUT} = 0
  )
  insert into hookwright.webhook_delivery (id, tenant_id, webhook_id, event_id, event_type, status, attempts,
    next_attempt_at, last_status_code, last_error, last_duration_ms, last_attempt_at, finished_at, created_at)
  select hookwright.id_beside(id), $1, ($2::uuid[])[1 + k % ${WEBHOOKS}], id, type, case when dead then ${STATUS.FAILED} else ${STATUS.SUCCESS} end, 1,
    null, case when dead then 502 else 200 end, case when dead then 'http_502' end, 40, at, at, at
  from routed, lateral (select k % 53 = 0 as dead) as fate
  where k % ${FAN_OUT} <> 0`;

async function seedHistory(services: Services, deliveries: number, now: Date): Promise<SeededTenant> {
  progress(`Storing ${deliveries.toLocaleString("en")} deliveries`);
  const tenant = await seedTenant(services, "https://127.0.0.1:1", WEBHOOKS);
  const events = deliveries / FAN_OUT;
  await inChunks(events, EVENTS_AT_ONCE, (from, length) =>
    services.pool.query(INSERT_HISTORY, [tenant.id, tenant.webhookIds, from + 1, from + length, events, now]),
  );
  await rollUp(services);
  await settle(services);
  return tenant;
}

async function prepare(site: Site, deliveries: number, now: Date): Promise<Reader> {
  const tenant = await seedHistory(site.services, deliveries, now);
  const longAgo = new Date(now.getTime() - WEEK_MS * 0.9);
  const { id: eventId } = await site.services.db.event.findFirstOrThrow({
    where: { id: { gt: firstIdAt(longAgo) } },
    orderBy: { id: "asc" },
  });
  const paths = {
    "first page": "/deliveries",
    "deep page": `/deliveries?cursor=${toUlid(firstIdAt(longAgo))}`,
    "by status": "/deliveries?status=FAILED",
    "what waits": "/deliveries?status=PENDING",
    "by webhook": `/deliveries?webhookId=${publicId("webhook", tenant.webhookIds[3] ?? "")}`,
    "by event": `/deliveries?eventId=${publicId("event", eventId)}`,
    "by type": "/deliveries?eventType=type.3",
    "by error": "/deliveries?error=http_502",
    "by time": `/deliveries?to=${longAgo.toISOString()}`,
    "by a type that has none": "/deliveries?eventType=type.none",
    overview: "/stats?period=7d",
  };
  return { api: connectToApi((await site.startWeb()).url, tenant.key, 1), paths };
}

export async function history(rig: Rig): Promise<Figure[]> {
  const now = new Date();
  await using smallSite = await rig.newSite();
  await using largeSite = await rig.newSite();
  const small = await prepare(smallSite, 200_000, now);
  const large = await prepare(largeSite, 2_000_000, now);
  return await compareReads("History at 2,000,000", small, large);
}
