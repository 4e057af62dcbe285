import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant, POLLING, storedId } from "@/testing/tenant";

const app = useInstallation();
const upTo = (count) => Array.from({ length: count }, (_, n) => n);

/** A tenant whose one webhook has a dead letter for each number, of the types `even` and `odd`. */
async function withDeadLetters(count, fields = {}, answer = 200) {
  const tenant = await newTenant(app);
  const hook = await tenant.addWebhook({ profile: "partner", status: "DISABLED", maxRetries: 0, ...fields }, answer);
  const { events } = await tenant.api.post("/events/batch", {
    events: upTo(count).map((data) => ({ type: data % 2 ? "odd" : "even", data })),
  });
  await expect.poll(async () => (await tenant.api.get("/stats")).deadLetters, POLLING).toBe(count);
  return {
    ...tenant,
    ...hook,
    deliveryIds: events.map(({ deliveries }) => deliveries[0].id),
    setStatus: (status) => tenant.api.patch(`/webhooks/${hook.webhook.id}`, { status }),
    arrived: () => hook.receiver.requests.map(({ body }) => Number(body)),
    replayWhen: (id, expected) => expect.poll(() => tenant.api.get(`/replays/${id}`), POLLING).toMatchObject(expected),
    settled: () => expect.poll(async () => (await tenant.api.get("/stats")).waiting, POLLING).toBe(0),
  };
}

test("a bulk replay sends every match, oldest first, and nothing of another tenant", async () => {
  const [own, other] = await Promise.all([withDeadLetters(520, { maxConcurrency: 1 }), withDeadLetters(4)]);
  expect(await own.api.post("/replays/preview", { eventType: "even" })).toEqual({
    count: 0,
    webhooks: 0,
    skipped: 260,
    countedAt: expect.any(String),
  });
  await Promise.all([own.setStatus("ENABLED"), other.setStatus("ENABLED")]);
  expect(await own.api.post("/replays/preview", { eventType: "even" })).toEqual({
    count: 260,
    webhooks: 1,
    skipped: 0,
    countedAt: expect.any(String),
  });
  expect((await own.api.post("/replays", { deliveryIds: other.deliveryIds })).total).toBe(0);

  const { id } = await own.api.post("/replays", { eventType: "even", from: "2020-01-01" });
  await own.replayWhen(id, { status: "COMPLETED", total: 260, replayed: 260 });
  await own.settled();

  expect(own.arrived()).toEqual(upTo(260).map((n) => n * 2));
  expect(other.arrived()).toEqual([]);
});

test("a selection is replayed once, although it fails again", async () => {
  const tenant = await withDeadLetters(6, {}, 400);
  await tenant.setStatus("ENABLED");
  const { id } = await tenant.api.post("/replays", { deliveryIds: tenant.deliveryIds.slice(2, 4) });
  await tenant.replayWhen(id, { status: "COMPLETED", replayed: 2 });
  await tenant.settled();
  expect(tenant.arrived().sort()).toEqual([2, 3]);
});

test("it stays behind live traffic, and a cancel leaves the rest as dead letters", async () => {
  const tenant = await withDeadLetters(350, { maxConcurrency: 1 });
  await tenant.setStatus("PAUSED");
  const { id } = await tenant.api.post("/replays", {});
  await tenant.replayWhen(id, {
    status: "RUNNING",
    replayed: 100,
    heldUpBy: [{ webhookId: tenant.webhook.id, reason: "paused" }],
  });
  await tenant.publish({ data: -1 });

  expect(await tenant.api.post(`/replays/${id}/cancel`)).toMatchObject({ status: "CANCELLED", replayed: 100 });
  await tenant.setStatus("ENABLED");
  await tenant.settled();
  await app.runTask("advance-replays");
  expect(tenant.arrived()).toEqual([...upTo(100), -1]);
  expect((await tenant.api.get("/stats")).deadLetters).toBe(250);
});

test("only finished deliveries can be named", async () => {
  const { api } = await newTenant(app);
  expect(Object.keys((await api.request("POST", "/replays", { status: "PENDING" })).body.error.fields)).toEqual([
    "status",
  ]);
});

test("Recover shows the counts, enables, closes the breaker, and sends what waited and what died since", async () => {
  const tenant = await withDeadLetters(3, { maxRetries: 1, maxConcurrency: 1 }, 500);
  const webhookId = storedId("webhook", tenant.webhook.id);
  await app.sql(
    "update hookwright.webhook_delivery set finished_at = now() - interval '2 days' where id = $1",
    storedId("delivery", tenant.deliveryIds[0]),
  );
  await tenant.setStatus("ENABLED");
  await tenant.deliveryWhen(await tenant.publish({ data: 9 }), { status: "RETRY_FAILED" });
  await tenant.setStatus("PAUSED");
  await app.sql(
    "update hookwright.webhook_lane set next_probe_at = now() + interval '1 hour' where webhook_id = $1",
    webhookId,
  );
  tenant.receiver.answerWith(200);

  const since = new Date(Date.now() - 86_400_000).toISOString();
  const path = `/webhooks/${tenant.webhook.id}`;
  expect(await tenant.api.get(`${path}/recover?since=${since}`)).toEqual({
    waiting: 1,
    deadLetters: 2,
    oldestCreatedAt: (await tenant.api.get(`/deliveries/${tenant.deliveryIds[1]}`)).createdAt,
    countedAt: expect.any(String),
  });
  expect(await tenant.api.post(`${path}/recover`, { since })).toMatchObject({ waiting: 1, deadLetters: 2 });

  await tenant.receiver.waitFor(4);
  expect(tenant.arrived()).toEqual([9, 9, 1, 2]);
  expect(await tenant.api.get(path)).toMatchObject({
    status: "ENABLED",
    health: { nextProbeAt: null, deadLetters: 1 },
  });
});

test.for([
  ["before all were handed over", 130],
  ["after all were handed over", 3],
])("a replay whose webhook is disabled %s is incomplete, and names it", async ([, count]) => {
  const tenant = await withDeadLetters(count);
  await tenant.setStatus("PAUSED");
  const { id } = await tenant.api.post("/replays", {});
  await tenant.replayWhen(id, { replayed: Math.min(count, 100) });
  await app.runTask("advance-replays");
  await tenant.replayWhen(id, { status: "RUNNING", heldUpBy: [{ reason: "paused" }] });

  await tenant.setStatus("DISABLED");
  const heldUpBy = [{ webhookCode: tenant.webhook.code, reason: "disabled" }];
  await tenant.replayWhen(id, { status: "INCOMPLETE", heldUpBy, finishedAt: expect.any(String) });
  expect(tenant.arrived()).toEqual([]);
});

test("a replay behind an ordered webhook's failing delivery says so", async () => {
  const tenant = await withDeadLetters(3, { ordered: true, maxRetries: 1 }, 500);
  await tenant.setStatus("ENABLED");
  const { id } = await tenant.api.post("/replays", {});
  await tenant.deliveryWhen(tenant.deliveryIds[0], { attempts: 1 });
  await tenant.replayWhen(id, { status: "RUNNING", heldUpBy: [{ reason: "order" }] });
});

test.for([
  ["a bulk replay", ({ api }) => api.post("/replays/preview", {}), () => "/replays", "finishedTo"],
  [
    "Recover",
    ({ api, webhook }) => api.get(`/webhooks/${webhook.id}/recover`),
    ({ id }) => `/webhooks/${id}/recover`,
    "until",
  ],
])("%s sends what was counted, and not what died afterwards", async ([, preview, pathOf, field]) => {
  const tenant = await withDeadLetters(2);
  const { countedAt } = await preview(tenant);
  await tenant.deliveryWhen(await tenant.publish({ data: 9 }), { status: "FAILED" });
  await tenant.setStatus("ENABLED");
  const path = pathOf(tenant.webhook);

  const refused = await tenant.api.request("POST", path, { expectedCount: 2 });
  expect([refused.status, refused.body.error.code]).toEqual([409, "count_changed"]);
  const started = await tenant.api.post(path, { [field]: countedAt, expectedCount: 2 });
  await tenant.replayWhen((started.replay ?? started).id, { status: "COMPLETED", total: 2, replayed: 2, heldUpBy: [] });
  expect(tenant.arrived().sort()).toEqual([0, 1]);
});

test("a replay keeps to its tag, refuses a text, and like recovery skips what was erased", async () => {
  const tenant = await withDeadLetters(6);
  await tenant.setStatus("ENABLED");
  const change = "update hookwright.webhook_event set";
  const tenantId = storedId("tenant", tenant.id);
  await app.sql(`${change} tags = '{Vip}' where tenant_id = $1 and type = 'odd'`, tenantId);
  await app.sql(`${change} data = 'null', erased_at = now() where tenant_id = $1 and data = '1'`, tenantId);

  expect(await tenant.api.post("/replays/preview", { tag: "vip" })).toMatchObject({ count: 2, skipped: 1 });
  expect((await tenant.api.get(`/webhooks/${tenant.webhook.id}/recover`)).deadLetters).toBe(5);
  expect((await tenant.api.request("POST", "/replays", { q: "3" })).status).toBe(422);
  await tenant.replayWhen((await tenant.api.post("/replays", { tag: "vip" })).id, { status: "COMPLETED" });
  await tenant.settled();
  expect(tenant.arrived().sort()).toEqual([3, 5]);

  await app.sql(`${change} data = 'null', erased_at = now() where tenant_id = $1 and data = '3'`, tenantId);
  expect(await tenant.api.get(`/deliveries/${tenant.deliveryIds[3]}`)).toMatchObject({
    dataErasedAt: expect.any(String),
    executions: [{ statusCode: 200, requestBody: null }],
  });
});
