import { randomBytes, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { withConnection } from "@/lib/foundation/db/connection";
import { installReleasedSchema } from "@/testing/released-schema";
import { createInstallation } from "@/testing/running-app";
import { percentile, progress, type Figure } from "../figures";
import type { Rig } from "../rig";

const EVENTS = 250_000;
const PUBLISHERS = 2;

// In the schema of 0.1.0: a week of events, each with a key and to four of 20 webhooks, with one execution for each
// finished delivery. One delivery in 20 still waits, and one in 53 of the others is dead.
const INSERT_HISTORY = `
  set search_path = hookwright;
  insert into tenant values (md5('acme')::uuid, 'acme', 'Acme', 'Acme', 'standard', '1');
  insert into tenant_webhook (id, tenant_id, url, code, events, description, profile, brand, status, header_names,
    timeout_seconds, retry_policy, retry_delays, max_body_bytes, store_response, max_concurrency, ordered)
  select md5(n::text)::uuid, md5('acme')::uuid, 'https://example.com/hooks/' || md5(n::text), 'hook-' || n,
    array['type.' || n % 5], '', 'standard', 'Acme', 'ENABLED', '{}', 15, 'STANDARD', '{}', 1000, true, 1, false
  from generate_series(0, 19) as n;

  insert into webhook_event (id, tenant_id, type, data, idempotency_key, api_version, occurred_at, created_at)
  select (lpad(to_hex((extract(epoch from at) * 1000)::bigint), 12, '0') || substr(md5(n::text), 1, 20))::uuid,
    md5('acme')::uuid, 'type.' || n % 5, '{}', 'key-' || n, '1', at, at
  from generate_series(1, ${EVENTS}) as n, lateral (select now() - interval '7 days' * (1 - n::float8 / ${EVENTS}) as at) as time;

  insert into webhook_delivery (id, tenant_id, webhook_id, event_id, event_type, status, next_attempt_at, last_error,
    finished_at, created_at)
  select id_beside(id), tenant_id, webhook_id, id, type, case when n % 20 = 0 then 0 when n % 53 = 0 then 3 else 2 end,
    case when n % 20 = 0 then created_at end, case when n % 20 > 0 and n % 53 = 0 then 'http_502' end,
    case when n % 20 > 0 then created_at end, created_at
  from (
    select e.*, webhook_id, row_number() over (order by e.id) as n
    from webhook_event e join webhook_subscription s on s.pattern = e.type
  ) as routed;

  insert into webhook_execution (id, delivery_id, attempt, url, request_headers, status_code, response_headers,
    response_body, duration_ms, error, started_at)
  select id_beside(d.id), d.id, 1, w.url, '{"Content-Type":"application/json"}', case when d.status = 3 then 502 else 200 end,
    '{"content-length":"2"}', 'ok', 40, last_error, d.created_at
  from webhook_delivery d join tenant_webhook w on w.id = d.webhook_id
  where finished_at is not null`;

/** How long each call took, in ms, of a host that publishes every 10 ms until `work` ends. A failed call throws. */
async function publishDuring(databaseUrl: string, work: Promise<unknown>): Promise<number[]> {
  const took: number[] = [];
  let isOver = false;
  async function publish(client: pg.Client): Promise<void> {
    for (; !isOver; await sleep(10)) {
      const startedAt = performance.now();
      await client.query("select hookwright.publish('acme', 'type.1', '{}', $1)", [randomUUID()]);
      took.push(performance.now() - startedAt);
    }
  }
  const publishers = Array.from({ length: PUBLISHERS }, () => withConnection(new pg.Client(databaseUrl), publish));
  await Promise.all([work.finally(() => (isOver = true)), ...publishers]);
  return took;
}

/** `hookwright migrate` on a full database of 0.1.0, while a host application calls `hookwright.publish`. */
export async function upgrade(rig: Rig): Promise<Figure[]> {
  await using database = await rig.newDatabase();
  const { databaseUrl } = database;
  const sql = (text: string): Promise<pg.QueryResult<{ count: number }>> =>
    withConnection(new pg.Client(databaseUrl), (client) => client.query<{ count: number }>(text));
  progress(`Storing ${(EVENTS * 4).toLocaleString("en")} deliveries as 0.1.0 did`);
  await installReleasedSchema(databaseUrl);
  for (const text of [INSERT_HISTORY, "vacuum analyze", "checkpoint"]) await sql(text);

  const installation = await createInstallation({
    DATABASE_URL: databaseUrl,
    HOOKWRIGHT_SECRET_KEY: randomBytes(32).toString("hex"),
  });
  const atRest = await publishDuring(databaseUrl, sleep(5000));
  const startedAt = performance.now();
  const { finished } = installation.launch(["migrate"]);
  const during = await publishDuring(databaseUrl, finished).finally(() => installation.remove());
  const seconds = (performance.now() - startedAt) / 1000;
  const { code, stderr } = await finished;
  if (code !== 0) throw new Error(`The migration failed: ${stderr}`);

  const published = atRest.length + during.length;
  const { rows } = await sql("select count(*)::int from hookwright.webhook_delivery");
  const describe = (took: number[]): string =>
    `${took.length} calls, p99 ${percentile(took, 99).toFixed(1)} ms, longest ${percentile(took, 100).toFixed(0)} ms`;
  return [
    {
      measure: "Upgrade from 0.1.0: longest hookwright.publish",
      value: percentile(during, 100),
      unit: "ms",
      under: 1000,
      notes: [`in ${seconds.toFixed(0)} s of migrating: ${describe(during)}`, `at rest: ${describe(atRest)}`],
    },
    {
      measure: "Upgrade from 0.1.0: deliveries lost or doubled",
      value: Math.abs((EVENTS + published) * 4 - Number(rows[0]?.count)),
      unit: "",
      under: 1,
    },
  ];
}
