import { expect, onTestFinished, test } from "vitest";
import { firstIdAt, newIdAt } from "@/lib/foundation/ids/ulid";
import { storeEvents } from "@/lib/publishing/events/store-events";
import { useInstallation } from "@/testing/installation";
import { newTenant, POLLING, storedId } from "@/testing/tenant";
import { takeBackfillStep } from "./backfill";

const app = useInstallation();
const upTo = (count) => Array.from({ length: count }, (_, n) => n);
const since = "2020-01-01";

/** Adds a webhook that gets each event's data as its body, one at a time. */
async function addLateWebhook(tenant, fields = {}) {
  const { webhook, receiver } = await tenant.addWebhook({ profile: "partner", ordered: true, ...fields });
  const path = `/webhooks/${webhook.id}`;
  return {
    ...webhook,
    path,
    edit: (changes) => tenant.api.patch(path, changes),
    preview: (range = {}) => tenant.api.post(`${path}/backfill/preview`, { since, ...range }),
    backfill: (range = {}) => tenant.api.post(`${path}/backfill`, { since, ...range }),
    refusal: async (range = {}) =>
      (await tenant.api.request("POST", `${path}/backfill`, { since, ...range })).body.error.code,
    arrived: () => receiver.requests.map(({ body }) => JSON.parse(body)),
    when: ({ id }, expected) => expect.poll(() => tenant.api.get(`/replays/${id}`), POLLING).toMatchObject(expected),
    settled: () => expect.poll(async () => (await tenant.api.get("/stats")).waiting, POLLING).toBe(0),
  };
}

async function withEvents(count, typeOf = (n) => (n % 2 ? "odd" : "even")) {
  const tenant = await newTenant(app);
  const tenantId = storedId("tenant", tenant.id);
  await storeEvents(
    app.services.pool,
    upTo(count).map((n) => ({ tenantId, type: typeOf(n), data: Buffer.from(`${n}`) })),
  );
  return tenant;
}

test("a backfill sends what publishing would have sent, and nothing that was erased or is past the retention", async () => {
  const tenant = await withEvents(0);
  const tenantId = storedId("tenant", tenant.id);
  const otherKey = await tenant.api.post("/api-keys", {});
  const hook = await addLateWebhook(tenant, { code: "late", events: ["had"] });
  const keyed = await addLateWebhook(tenant, { events: ["none"], apiKeyId: otherKey.id });
  await tenant.addWebhook({ code: "other", events: ["none"] });
  const publish = (data, fields = {}) => tenant.api.post("/events", { type: "Order.paid", data, ...fields });
  await publish("had", { type: "had" });
  const { id: plainId } = await publish("plain");
  await publish("unsubscribed", { type: "invoice.paid" });
  await publish("addressed", { webhookCode: "other" });
  await publish("keyed", { apiKeyId: otherKey.id });
  const [own, erased, old] = [await publish("own"), await publish("erased"), await publish("old")].map(({ id }) =>
    storedId("event", id),
  );
  await app.sql("insert into hookwright.plugin_event values ($1, $2)", own, storedId("webhook", hook.id));
  await app.sql("update hookwright.webhook_event set data = 'null', erased_at = now() where id = $1", erased);
  await app.sql(
    "update hookwright.webhook_event set id = $2 where id = $1",
    old,
    newIdAt(new Date(Date.now() - 31 * 86_400_000)),
  );
  const about = ({ id }) => ({
    tenantId,
    type: "hookwright.webhook.failing",
    data: Buffer.from(`{"webhookId":"${id}"}`),
  });
  await storeEvents(app.services.pool, [about(hook), about(keyed)]);
  await hook.edit({ events: ["had", "order.*", "hookwright.*"] });
  await keyed.edit({ events: ["*"] });

  const { createdAt } = await tenant.api.get(`/events/${plainId}`);
  expect(await hook.preview()).toMatchObject({ count: 3, oldestCreatedAt: createdAt });
  expect([
    (await hook.preview({ since: "2999-01-01" })).count,
    (await hook.preview({ until: createdAt })).count,
  ]).toEqual([0, 0]);
  expect(await hook.refusal({ expectedCount: 2 })).toBe("count_changed");
  const [started, forKey] = [await hook.backfill({ expectedCount: 3 }), await keyed.backfill()];
  await hook.when(started, { kind: "BACKFILL", webhookCode: "late", status: "COMPLETED", total: 3, replayed: 3 });
  await keyed.when(forKey, { status: "COMPLETED" });

  expect([hook.arrived(), keyed.arrived()]).toEqual([["had", "plain", "keyed", { webhookId: keyed.id }], ["keyed"]]);
  expect(await hook.backfill()).toMatchObject({ status: "COMPLETED", total: 0 });
  expect((await tenant.api.get(`/events/${plainId}`)).deliveries).toMatchObject([{ status: "SUCCESS", createdAt }]);
  const stranger = await newTenant(app);
  expect((await stranger.api.request("POST", `${hook.path}/backfill`, { since })).status).toBe(404);
});

test("two at once send each event once, oldest first, also across a stretch that matches nothing", async () => {
  const isWanted = (n) => n < 130 || n >= 2400;
  const tenant = await withEvents(2420, (n) => (isWanted(n) ? "wanted" : "other"));
  const hook = await addLateWebhook(tenant, { events: ["wanted"] });
  const tenantId = storedId("tenant", tenant.id);
  // The first steps of both are under way before either can make a delivery.
  const blocker = await app.services.hotPool.connect();
  onTestFinished(() => blocker.release());
  await blocker.query("begin");
  await blocker.query("select from hookwright.webhook_event where tenant_id = $1 for update", [tenantId]);
  const backfills = await Promise.all([hook.backfill(), hook.backfill()]);
  const stored = await app.services.db.bulkReplay.findMany({ where: { tenantId } });
  const steps = Promise.all(stored.map((replay) => takeBackfillStep(app.services, replay, firstIdAt(new Date(0)))));
  const waiting = "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
  await expect.poll(async () => (await app.sql(waiting)).length, POLLING).toBeGreaterThanOrEqual(2);
  await blocker.query("rollback");
  await steps;

  for (const backfill of backfills) await hook.when(backfill, { status: "COMPLETED" });
  await hook.settled();
  expect(hook.arrived()).toEqual(upTo(2420).filter(isWanted));
});

test("it waits behind a pause, follows an edit only so far as it was counted, and can be cancelled", async () => {
  const tenant = await withEvents(180, (n) => ["a", "b", "c"][n % 3]);
  const hook = await addLateWebhook(tenant, { events: ["a", "b"], status: "PAUSED" });
  const edited = await hook.backfill();
  await hook.when(edited, { status: "RUNNING", total: 120, replayed: 100, heldUpBy: [{ reason: "paused" }] });
  await hook.edit({ events: ["b", "c"], status: "ENABLED" });
  await hook.when(edited, { status: "COMPLETED", replayed: 110 });
  expect(hook.arrived()).toEqual(upTo(180).filter((n) => n % 3 === 1 || (n % 3 === 0 && n < 150)));

  const second = await addLateWebhook(tenant, { status: "PAUSED" });
  const cancelled = await second.backfill();
  await second.when(cancelled, { replayed: 100 });
  expect(await tenant.api.post(`/replays/${cancelled.id}/cancel`)).toMatchObject({ status: "CANCELLED" });
  expect((await second.preview()).count).toBe(80);
});

test("a webhook that is disabled or deleted cuts it short, and gets no new one", async () => {
  const tenant = await withEvents(120);
  const [disabled, deleted] = await Promise.all(upTo(2).map(() => addLateWebhook(tenant, { status: "PAUSED" })));
  const backfills = [await disabled.backfill(), await deleted.backfill()];
  for (const backfill of backfills) await disabled.when(backfill, { replayed: 100 });
  await Promise.all([disabled.edit({ status: "DISABLED" }), tenant.api.delete(deleted.path)]);
  for (const backfill of backfills) await disabled.when(backfill, { status: "INCOMPLETE", replayed: 100 });
  expect([await disabled.refusal(), await deleted.refusal()]).toEqual(["webhook_disabled", "not_found"]);
});
