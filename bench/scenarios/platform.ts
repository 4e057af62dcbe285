import { createKeyFromCli } from "@/lib/accounts/api-keys/create-key-from-cli";
import { publicId } from "@/lib/foundation/ids/public-id";
import { toUlid } from "@/lib/foundation/ids/ulid";
import { summarizeWhenDue } from "@/lib/reporting/platform/summarize";
import type { Services } from "@/lib/runtime/services";
import { STATUS } from "@/lib/wire/delivery-status";
import { connectToApi } from "../api-load";
import { compareReads, type Reader } from "../compare-reads";
import { progress, type Figure } from "../figures";
import type { Rig, Site } from "../rig";
import { inChunks, rollUp, settle } from "../seed";

const TENANTS = 10_000;
const WEBHOOKS_EACH = 3;
const DELIVERIES_EACH = 200;
const EVENTS_AT_ONCE = 25_000;

/** SQL for the id of the nth of a kind, the same each time. */
function idOf(kind: string, n: string): string {
  return `(lpad(to_hex(${n}), 12, '0') || substr(md5('${kind}' || (${n})), 1, 20))::uuid`;
}

/** SQL: whether the nth webhook is failing. Even the smaller installation has more than a page of them. */
function isFailing(n: string): string {
  return `(${n}) % 31 = 0`;
}

// $1 tenants, of which one in ten is suspended, with their webhooks.
const INSERT_TENANTS = `
  with tenants as (
    insert into hookwright.tenant (id, slug, name, external_id, status, brand, default_profile, api_version)
    select ${idOf("tenant", "n")}, 'customer-' || n, 'Customer ' || n || ' Ltd', 'cus_' || n,
      case when n % 10 = 0 then 'SUSPENDED' else 'ACTIVE' end::hookwright.tenant_status, 'Hookwright', 'standard', '1'
    from generate_series(0, $1 - 1) as n
  ),
  webhooks as (
    insert into hookwright.tenant_webhook (id, tenant_id, code, description, events, profile, brand, status, header_names,
      timeout_seconds, retry_policy, retry_delays, max_body_bytes, store_response, max_concurrency, ordered)
    select ${idOf("webhook", "n")}, ${idOf("tenant", `n / ${WEBHOOKS_EACH}`)}, 'hook-' || n, '', '{*}', 'standard',
      'Hookwright', 'ENABLED', '{}', 15, 'STANDARD', '{}', 1048576, true, 10, false
    from generate_series(0, $1 * ${WEBHOOKS_EACH} - 1) as n
  )
  insert into hookwright.webhook_lane (webhook_id, last_success_at, failing_since, last_error)
  select ${idOf("webhook", "n")}, now(), case when ${isFailing("n")} then now() - n * interval '1 s' end,
    case when ${isFailing("n")} then 'http_502' end
  from generate_series(0, $1 * ${WEBHOOKS_EACH} - 1) as n`;

// Events $2 to $3 of $4, spread over the last week and over the $1 tenants, each to all of its tenant's webhooks. Each has a
// key and a tag of its own, and one in ten a tag that it shares.
const INSERT_HISTORY = `
  with e as materialized (
    select n, at, n % $1::int as tenant, 'type.' || n % 7 as type,
      (lpad(to_hex((extract(epoch from at) * 1000)::bigint), 12, '0') || substr(md5(n::text), 1, 20))::uuid as id
    from generate_series($2::int, $3::int) as n,
      lateral (select now() - interval '7 days' * (1 - n::float8 / $4) as at) as time
  ),
  events as (
    insert into hookwright.webhook_event (id, tenant_id, type, data, idempotency_key, tags, api_version, occurred_at, created_at)
    select id, ${idOf("tenant", "tenant")}, type, '{}', 'key-' || n,
      array['order-' || n] || case when n % 10 = 1 then array['common'] end, '1', at, at
    from e
  )
  insert into hookwright.webhook_delivery_finished (id, tenant_id, webhook_id, event_id, event_type, status, attempts,
    next_attempt_at, last_status_code, last_error, last_duration_ms, last_attempt_at, finished_at, created_at)
  select hookwright.id_beside(id), ${idOf("tenant", "tenant")}, ${idOf("webhook", "k")}, id, type,
    case when dead then ${STATUS.FAILED} else ${STATUS.SUCCESS} end, 1, null, case when dead then 502 else 200 end,
    case when dead then 'http_502' end, 40, at, at, at
  from e, generate_series(tenant * ${WEBHOOKS_EACH}, tenant * ${WEBHOOKS_EACH} + ${WEBHOOKS_EACH - 1}) as k,
    lateral (select ${isFailing("k")} as dead) as fate`;

async function seedPlatform(services: Services, tenants: number): Promise<void> {
  const { pool } = services;
  const events = Math.ceil((tenants * DELIVERIES_EACH) / WEBHOOKS_EACH);
  progress(`Storing ${tenants.toLocaleString("en")} tenants with their history`);
  await pool.query(INSERT_TENANTS, [tenants]);
  await inChunks(events, EVENTS_AT_ONCE, (from, length) =>
    pool.query(INSERT_HISTORY, [tenants, from + 1, from + length, events]),
  );
  await rollUp(services);
  await settle(services);
}

/** One turn of the schedule, in milliseconds. */
async function summarize(services: Services): Promise<number> {
  await services.pool.query("update hookwright.installation_summary set due_at = now()");
  const startedAt = performance.now();
  await summarizeWhenDue(services);
  return Math.round(performance.now() - startedAt);
}

async function prepare(site: Site, tenants: number): Promise<Reader> {
  const { services } = site;
  await seedPlatform(services, tenants);
  progress(`The first summary took ${await summarize(services)} ms, and the next ${await summarize(services)} ms`);
  await settle(services);

  const key = await createKeyFromCli(services, { tenantName: null, name: "Benchmark" });
  const { url } = await site.startWeb();
  const halfway = await services.db.tenant.findFirstOrThrow({ orderBy: { id: "asc" }, skip: tenants / 2 });
  const delivery = await services.db.delivery.findFirstOrThrow({ where: { tenantId: halfway.id } });
  const paths = {
    overview: "/platform/overview",
    "overview of 30 days": "/platform/overview?period=30d",
    "newest tenants": "/platform/tenants",
    "a deep page of tenants": `/platform/tenants?cursor=${toUlid(halfway.id)}MA`,
    "tenants by name": "/platform/tenants?sort=name",
    "busiest tenants": "/platform/tenants?sort=busiest",
    "failing tenants": "/platform/tenants?sort=failing",
    "tenants by dead letters": "/platform/tenants?sort=deadLetters",
    "suspended tenants": "/platform/tenants?status=SUSPENDED",
    "a word that all tenants have": "/platform/tenants?search=ltd",
    "a word that none has": "/platform/tenants?search=nobody",
    "failing webhooks": "/platform/webhooks?health=failing",
    "search by id": `/platform/search?q=${publicId("delivery", delivery.id)}`,
    "search by key": "/platform/search?q=key-1042",
    "search by tag": "/platform/search?q=order-1042",
    "search by a common tag": "/platform/search?q=common",
  };
  return { api: connectToApi(url, key, 1), paths };
}

export async function platform(rig: Rig): Promise<Figure[]> {
  await using smallSite = await rig.newSite();
  await using largeSite = await rig.newSite();
  return await compareReads(
    `At ${TENANTS.toLocaleString("en")} tenants`,
    await prepare(smallSite, TENANTS / 10),
    await prepare(largeSite, TENANTS),
  );
}
