import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { newIdAt } from "@/lib/foundation/ids/ulid";
import { useInstallation } from "@/testing/installation";
import { newTenant, storedId } from "@/testing/tenant";

const app = useInstallation({ workers: 0, settings: { retentionDays: 7 } });
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);
const [PENDING, RETRY_FAILED, SUCCESS, FAILED] = [0, 1, 2, 3];

async function history() {
  const tenant = await newTenant(app);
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
  await add("recent", 6, [[SUCCESS, 6]]);
  await add("old", 8, [[SUCCESS, 8]]);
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
    recent: [SUCCESS],
    "old.delivered.late": [SUCCESS],
    dead: [FAILED],
    unfinished: [PENDING, RETRY_FAILED],
  });
  expect(await app.services.db.execution.count()).toBe(5);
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
