import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { newIdAt } from "@/lib/foundation/ids/ulid";
import { useInstallation } from "@/testing/installation";
import { newTenant, storedId } from "@/testing/tenant";

const app = useInstallation({ workers: 0, settings: { retentionDays: 7 } });
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);
const [PENDING, RETRY_FAILED, SUCCESS, FAILED, SKIPPED] = [0, 1, 2, 3, 5];

async function history(fields = {}) {
  const tenant = await newTenant(app, fields);
  const tenantId = storedId("tenant", tenant.id);
  const webhookId = storedId("webhook", (await tenant.api.post("/webhooks", { inbox: true })).id);
  const { db } = app.services;

  /** An event of that age, with a delivery and an execution for each [status, days since it finished]. */
  async function add(type, age, deliveries) {
    const createdAt = daysAgo(age);
    const eventId = newIdAt(createdAt);
    await db.event.create({
      data: { id: eventId, tenantId, type, data: Buffer.from("1"), apiVersion: "1", occurredAt: createdAt, createdAt },
    });
    const rows = deliveries.map(([status, days]) => ({
      id: eventId.slice(0, 19) + randomUUID().slice(19),
      tenantId,
      webhookId,
      eventId,
      eventType: type,
      status,
      createdAt,
      ...(days !== undefined && { finishedAt: daysAgo(days), nextAttemptAt: null }),
    }));
    await db.delivery.createMany({ data: rows });
    await db.execution.createMany({
      data: rows.map(({ id }) => ({
        id,
        deliveryId: id,
        attempt: 1,
        urlSuffix: "",
        durationMs: 1,
        startedAt: createdAt,
      })),
    });
  }

  async function left() {
    const events = await db.event.findMany({
      where: { tenantId },
      include: { deliveries: { orderBy: { status: "asc" } } },
    });
    return Object.fromEntries(events.map(({ type, deliveries }) => [type, deliveries.map(({ status }) => status)]));
  }
  return { add, left, tenantId };
}

test("success goes after the retention, dead letters after 30 days, and unfinished work never", async () => {
  const { add, left } = await history();
  await add("recent", 6, [
    [SUCCESS, 6],
    [SKIPPED, 6],
  ]);
  await add("old", 8, [
    [SUCCESS, 8],
    [SKIPPED, 8],
  ]);
  await add("old.unrouted", 8, []);
  await add("old.delivered.late", 20, [[SUCCESS, 1]]);
  await add("dead", 60, [
    [FAILED, 29],
    [SUCCESS, 60],
  ]);
  await add("dead.expired", 31, [[FAILED, 31]]);
  await add("unfinished", 400, [[PENDING], [RETRY_FAILED], [FAILED, 400]]);

  await app.runTask("purge");

  expect(await left()).toEqual({
    recent: [SUCCESS, SKIPPED],
    "old.delivered.late": [SUCCESS],
    dead: [FAILED],
    unfinished: [PENDING, RETRY_FAILED],
  });
  expect(await app.services.db.execution.count()).toBe(6);
});

test("a tenant's own retention, shorter or longer, takes the installation's place", async () => {
  const tenants = [await history({ retentionDays: 2 }), await history(), await history({ retentionDays: 90 })];
  for (const { add } of tenants) for (const age of [1, 3, 60, 91]) await add(`d${age}`, age, [[SUCCESS, age]]);
  await tenants[2].add("late", 100, [[SUCCESS, 60]]);
  // More than a batch of what has to stay, in front of the other tenants.
  await app.sql(
    `with events as (
       insert into hookwright.webhook_event (id, tenant_id, type, data, api_version, occurred_at, created_at)
       select (left(id::text, 14) || right(gen_random_uuid()::text, 22))::uuid, tenant_id, 'held', data, '1', now(), now()
       from hookwright.webhook_event, generate_series(1, 600) where tenant_id = $1 and type = 'd91'
       returning *
     )
     insert into hookwright.webhook_delivery (id, tenant_id, webhook_id, event_id, event_type, created_at)
     select hookwright.id_beside(id), tenant_id, id, id, type, created_at from events`,
    tenants[0].tenantId,
  );

  await app.runTask("purge");

  const kept = await Promise.all(tenants.map(async ({ left }) => Object.keys(await left()).sort()));
  expect(kept).toEqual([
    ["d1", "held"],
    ["d1", "d3"],
    ["d1", "d3", "d60", "late"],
  ]);
});

test("it goes on until all is done, however many batches that takes", async () => {
  const { add, left, tenantId } = await history();
  await add("wide", 10, Array(2500).fill([SUCCESS, 10]));
  await add("wide.dead", 40, Array(2500).fill([FAILED, 40]));
  await app.sql(
    `insert into hookwright.attempt_rollup
     select $1, date_trunc('hour', now()) - make_interval(days => n), 'a', '', 1, 0, 1, 1 from generate_series(1, 2500) as n where n <> 31`,
    tenantId,
  );

  await app.runTask("purge");

  expect(await left()).toEqual({});
  expect(await app.services.db.attemptRollup.count()).toBe(30);
});
