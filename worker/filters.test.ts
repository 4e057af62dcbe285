import { expect, onTestFinished, test, vi } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant, POLLING, storedId } from "@/testing/tenant";
import { ConcurrencyLimit } from "./limits/concurrency-limit";
import { RateLimiter } from "./limits/rate-limiter";

const app = useInstallation();
const WANTED = { filter: { "data.n": { $gte: 100 } } };
const numbered = (...numbers) => ({ events: numbers.map((n) => ({ type: "order.created", data: { n } })) });
const unwanted = (count) => Array.from({ length: count }, (_, n) => n);
const numbersIn = (requests) => requests.map(({ body }) => JSON.parse(body).data.n);
const countOf = (tenant, status) =>
  expect.poll(async () => (await tenant.api.get(`/deliveries?status=${status}&limit=250`)).data.length, POLLING);

test("a skip says why, counts as neither success nor failure, and can be replayed", async () => {
  const tenant = await newTenant(app);
  const { api } = tenant;
  const { webhook, receiver } = await tenant.addWebhook(WANTED);
  // An answer would widen the one, and end the other's pause after a 429.
  const answers = [ConcurrencyLimit, RateLimiter].map(({ prototype }) => vi.spyOn(prototype, "answered"));
  onTestFinished(() => answers.forEach((spy) => spy.mockRestore()));
  const { events } = await api.post("/events/batch", numbered(1, 2, 3));
  const [first, second, third] = events.map(({ deliveries }) => deliveries[0].id);
  await countOf(tenant, "SKIPPED").toBe(3);
  expect(answers.flatMap((spy) => spy.mock.calls)).toEqual([]);
  expect(await api.get(`/deliveries/${first}`)).toMatchObject({
    skipReason: `It doesn't meet the filter's condition {"data.n":{"$gte":100}}.`,
    ...{ attempts: 0, executions: [], lastError: null, deliveredAt: null, expiresAt: null, waitReason: null },
  });
  expect((await api.get(`/webhooks/${webhook.id}`)).health).toMatchObject({
    state: "unused",
    waiting: 0,
    deadLetters: 0,
  });
  expect(await api.get("/stats")).toMatchObject({ waiting: 0, deadLetters: 0, failingWebhooks: [] });
  // The charts, the tenant's and the operator's, read nothing else.
  const rollups = "select from hookwright.attempt_rollup where tenant_id = $1";
  expect(await app.sql(rollups, storedId("tenant", tenant.id))).toEqual([]);
  expect((await api.request("GET", "/deliveries/export")).text).toMatch(/skipReason\r\n.*,SKIPPED,.*data\.n/);
  expect([
    (await api.post("/replays/preview", {})).count,
    (await api.post("/replays/preview", { status: ["SKIPPED"] })).count,
  ]).toEqual([0, 3]);

  await api.patch(`/webhooks/${webhook.id}`, { filter: { "data.n": { $in: [1, 2] } } });
  await api.post(`/deliveries/${first}/replay`);
  await tenant.deliveryWhen(first, { status: "SUCCESS", attempts: 1, skipReason: null });
  await api.post("/replays", { status: ["SKIPPED"] });
  await tenant.deliveryWhen(second, { status: "SUCCESS" });
  await tenant.deliveryWhen(third, { status: "SKIPPED", skipReason: expect.stringContaining("$in") });
  expect(numbersIn(receiver.requests)).toEqual([1, 2]);
});

test("skips use up no rate slot, and don't hold an ordered webhook up", async () => {
  const tenant = await newTenant(app);
  // With a slot for each, the last would go after a minute.
  const { receiver } = await tenant.addWebhook({ ...WANTED, ordered: true, rateLimitPerSecond: 1 });
  await tenant.api.post("/events/batch", numbered(...unwanted(60), 100));
  expect(numbersIn(await receiver.waitFor(1))).toEqual([100]);
  await countOf(tenant, "SKIPPED").toBe(60);
});

test.each([
  ["an open breaker", 50],
  ["a 429's hold-off", 1],
])("a skip is no probe for %s", async (_name, streak) => {
  const tenant = await newTenant(app);
  const { webhook, receiver } = await tenant.addWebhook({ ...WANTED, retryPolicy: "CUSTOM", retryDelays: [3600] }, 503);
  const webhookId = storedId("webhook", webhook.id);
  await app.sql(
    `update hookwright.webhook_lane set next_probe_at = now(), failure_streak = $2, failing_since = now() where webhook_id = $1`,
    webhookId,
    streak,
  );
  const lane = () => app.sql("select * from hookwright.webhook_lane where webhook_id = $1", webhookId);
  const [{ next_probe_at }] = await lane();
  await tenant.api.post("/events/batch", numbered(1, 2, 3));
  await countOf(tenant, "SKIPPED").toBe(3);
  expect(await lane()).toMatchObject([{ next_probe_at, failure_streak: streak, probes: 0, last_success_at: null }]);

  await tenant.deliveryWhen(await tenant.publish({ data: { n: 100 } }), { status: "RETRY_FAILED" });
  expect(receiver.requests).toHaveLength(1);
});

test("a filter keeps its digits, is tried on recent events, and reads a big payload exactly", async () => {
  const tenant = await newTenant(app);
  const { api } = tenant;
  const filter = '{"data.id": 9007199254740993}';
  const { webhook, receiver } = await tenant.addWebhook({ events: ["order.*"] });
  const path = `/webhooks/${webhook.id}`;
  expect((await api.request("PATCH", path, `{"filter": ${filter}}`)).text).toContain(filter);
  const publish = (type, id, padding) =>
    api.post("/events", `{"type": "${type}", "data": {"padding": "${"é".repeat(padding)}", "id": ${id}}}`);
  const preview = (events) =>
    api.post("/filters/preview", `{"filter": ${filter}, "events": ${JSON.stringify(events)}}`);
  for (const padding of [0, 1_500_000]) {
    await publish("order.created", "9007199254740992", padding);
    await publish("order.created", "9007199254740993", padding);
  }
  await publish("invoice.paid", "9007199254740993", 0);
  await countOf(tenant, "SKIPPED").toBe(2);
  expect(String((await receiver.waitFor(1))[0].body)).toContain("9007199254740993");
  expect([await preview(["ORDER.*"]), await preview(["invoice.paid"]), await preview(["none"])]).toEqual([
    { checked: 4, passed: 2 },
    { checked: 1, passed: 1 },
    { checked: 0, passed: 0 },
  ]);
  await publish("order.created", "1", 1_500_000);
  expect(await preview(["*"]), "within 8 MiB").toEqual({ checked: 3, passed: 2 });
  expect(await (await newTenant(app)).api.post("/filters/preview", { filter: {} })).toEqual({ checked: 0, passed: 0 });

  for (const [bad, message] of [
    [{ amount: 1 }, /data\.amount/],
    ["{}", /an object/],
    [{ "data.a": "x".repeat(20_000) }, /16 KiB/],
  ]) {
    expect((await api.request("PATCH", path, { filter: bad })).body.error.fields.filter).toMatch(message);
  }
  expect((await api.patch(path, { filter: {} })).filter).toBeNull();
});
