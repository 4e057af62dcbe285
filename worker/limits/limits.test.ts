import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newReceiver, newTenant, POLLING, storedId } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });
const upTo = (count) => Array.from({ length: count }, (_, n) => n);
const numbered = (count, type = "order.created") => ({ events: upTo(count).map((data) => ({ type, data })) });
const numbersIn = (requests) => requests.map(({ body }) => Number(body));

async function addWorker() {
  const worker = await app.addWorker();
  onTestFinished(worker.stop);
  return worker;
}

/** Starts a worker, and replaces it with another once the receiver has had so many requests. */
async function handOverAfter(receiver, count) {
  const first = await addWorker();
  await receiver.waitFor(count);
  await addWorker();
  await first.stop();
}

test("maxConcurrency is reached and never passed, across workers and a hand-over", async () => {
  const tenant = await newTenant(app);
  let [open, most] = [0, 0];
  const { receiver } = await tenant.addWebhook({ maxConcurrency: 5 }, (_, response) => {
    most = Math.max(most, ++open);
    setTimeout(() => (open--, response.end()), 100);
  });
  await tenant.api.post("/events/batch", numbered(150));
  await handOverAfter(receiver, 10);

  expect(await receiver.waitFor(150)).toHaveLength(150);
  expect(most).toBe(5);
});

test("a lane that has long been full still follows an edit", async () => {
  await addWorker();
  const tenant = await newTenant(app);
  const held = [];
  const { webhook, receiver } = await tenant.addWebhook({ maxConcurrency: 2, timeoutSeconds: 60 }, (_, response) =>
    held.push(response),
  );
  await tenant.api.post("/events/batch", numbered(10));
  await receiver.waitFor(2);
  await sleep(1500);

  await tenant.api.patch(`/webhooks/${webhook.id}`, { maxConcurrency: 5 });
  expect(await receiver.waitFor(5)).toHaveLength(5);
  await sleep(1500);
  await tenant.api.patch(`/webhooks/${webhook.id}`, { status: "DISABLED" });
  await expect.poll(async () => (await tenant.api.get("/stats")).deadLetters, POLLING).toBe(5);
  for (const response of held) response.end();
});

test("rateLimitPerSecond holds across a hand-over, and waiting for it uses no attempt", async () => {
  const tenant = await newTenant(app);
  const { receiver } = await tenant.addWebhook({ rateLimitPerSecond: 4 });
  await tenant.api.post("/events/batch", numbered(16));
  await handOverAfter(receiver, 2);
  await expect
    .poll(async () => (await tenant.api.get("/stats")).totals, POLLING)
    .toMatchObject({ delivered: 16, failedAttempts: 0 });

  const starts = (await tenant.api.get("/deliveries")).data
    .map(({ lastAttemptAt }) => Date.parse(lastAttemptAt))
    .sort();
  // Times are whole milliseconds.
  for (let index = 4; index < starts.length; index++)
    expect(starts[index] - starts[index - 4]).toBeGreaterThanOrEqual(999);
});

describe("an ordered webhook", () => {
  test("keeps the order of batches and single publishes, one at a time, across a hand-over", async () => {
    const tenant = await newTenant(app);
    let [open, most] = [0, 0];
    const { receiver } = await tenant.addWebhook({ profile: "partner", ordered: true }, (_, response) => {
      most = Math.max(most, ++open);
      setTimeout(() => (open--, response.end()), 10);
    });
    await tenant.api.post("/events/batch", numbered(100));
    const handedOver = handOverAfter(receiver, 10);
    for (let data = 100; data < 120; data++) await tenant.publish({ data });
    await handedOver;

    expect([numbersIn(await receiver.waitFor(120)), most]).toEqual([upTo(120), 1]);
  });

  test("is held back by a failing delivery until that is a dead letter, and a replay joins the back", async () => {
    await addWorker();
    const tenant = await newTenant(app);
    const refused = new Set([1, 3]);
    const { receiver } = await tenant.addWebhook(
      { profile: "partner", ordered: true, retryPolicy: "CUSTOM", retryDelays: [3600] },
      ({ body }, response) => response.writeHead(refused.has(Number(body)) ? 500 : 200).end(),
    );
    const ids = (await tenant.api.post("/events/batch", numbered(5))).events.map(({ deliveries }) => deliveries[0].id);
    await tenant.deliveryWhen(ids[1], { status: "RETRY_FAILED" });
    await tenant.skipWait(ids[1]);
    await tenant.deliveryWhen(ids[3], { status: "RETRY_FAILED" });
    refused.clear();
    await tenant.api.post(`/deliveries/${ids[1]}/replay`);
    await tenant.skipWait(ids[3]);

    expect(numbersIn(await receiver.waitFor(8))).toEqual([0, 1, 1, 2, 3, 3, 4, 1]);
  });

  test("moves again as soon as it has a new URL, but not for another edit", async () => {
    await addWorker();
    const tenant = await newTenant(app);
    const { webhook } = await tenant.addWebhook(
      { profile: "partner", ordered: true, retryPolicy: "CUSTOM", retryDelays: [3600] },
      500,
    );
    const first = (await tenant.api.post("/events/batch", numbered(3))).events[0].deliveries[0].id;
    const { nextAttemptAt } = await tenant.deliveryWhen(first, {
      status: "RETRY_FAILED",
      nextAttemptAt: expect.any(String),
    });
    await tenant.api.patch(`/webhooks/${webhook.id}`, { description: "Orders" });
    expect(await tenant.api.get(`/deliveries/${first}`)).toMatchObject({ nextAttemptAt });

    const mended = await newReceiver();
    await tenant.api.patch(`/webhooks/${webhook.id}`, { url: mended.url });
    expect(numbersIn(await mended.waitFor(3))).toEqual([0, 1, 2]);
  });

  test("also when the old URL fails only after the edit", async () => {
    await addWorker();
    const tenant = await newTenant(app);
    const held = [];
    const { webhook, receiver } = await tenant.addWebhook(
      { profile: "partner", ordered: true, retryPolicy: "CUSTOM", retryDelays: [3600] },
      (_, response) => void held.push(response),
    );
    await tenant.api.post("/events/batch", numbered(3));
    await expect.poll(() => held, POLLING).toHaveLength(1);

    const mended = await newReceiver();
    await tenant.api.patch(`/webhooks/${webhook.id}`, { url: mended.url });
    held[0].writeHead(500).end();
    expect([numbersIn(await mended.waitFor(3)), numbersIn(receiver.requests)]).toEqual([[0, 1, 2], [0]]);
  });
});

test("a tenant whose receivers hang leaves the others half of the worker", async () => {
  await addWorker();
  const [stuck, healthy] = await Promise.all([newTenant(app), newTenant(app)]);
  // Together they ask for twice the requests that a worker has.
  const hanging = await newReceiver(() => undefined);
  const webhook = { url: hanging.url, timeoutSeconds: 60, maxConcurrency: 256 };
  const webhooks = await Promise.all(upTo(8).map(() => stuck.api.post("/webhooks", webhook)));
  await stuck.api.post("/events/batch", numbered(256));
  await hanging.waitFor(400, 40_000);
  for (let before = 0; before < hanging.requests.length; await sleep(1000)) before = hanging.requests.length;

  // None is answered until all are open at once, which a single request that slips through can't do.
  const held = [];
  const { receiver } = await healthy.addWebhook({ timeoutSeconds: 60 }, (_, response) => held.push(response));
  await healthy.api.post("/events/batch", numbered(16));
  await receiver.waitFor(16);
  for (const response of held) response.end();
  expect(hanging.requests.length).toBeLessThanOrEqual(512);
  expect((await stuck.api.get("/stats")).totals.failedAttempts).toBe(0);
  for (const { id } of webhooks) await stuck.api.delete(`/webhooks/${id}`);
});

describe("the breaker", () => {
  const HOURLY = { retryPolicy: "CUSTOM", retryDelays: [3600], maxConcurrency: 1 };

  async function failedAttempts(tenant, count) {
    await expect.poll(async () => (await tenant.api.get("/stats")).totals.failedAttempts, POLLING).toBe(count);
  }

  test("opens after 50 failures, probes with the oldest at growing waits, and closes at the first success", async () => {
    await addWorker();
    const tenant = await newTenant(app);
    const { webhook, receiver } = await tenant.addWebhook({ profile: "partner", ...HOURLY }, 503);
    const lane = { tenantId: storedId("tenant", tenant.id), webhookId: storedId("webhook", webhook.id) };
    const health = async () => (await tenant.api.get(`/webhooks/${webhook.id}`)).health;
    const probeWait = async () => {
      const { nextProbeAt, lastFailureAt } = await health();
      return Math.round((Date.parse(nextProbeAt) - Date.parse(lastFailureAt)) / 1000);
    };
    async function probeNow() {
      await app.sql("update hookwright.webhook_lane set next_probe_at = now() where webhook_id = $1", lane.webhookId);
      await app.services.wakeLanes([lane]);
    }
    await tenant.api.post("/events/batch", numbered(70));

    await failedAttempts(tenant, 50);
    const waits = [await probeWait()];
    for (let probes = 1; probes <= 6; probes++) {
      await probeNow();
      await failedAttempts(tenant, 50 + probes);
      waits.push(await probeWait());
    }
    expect(waits).toEqual([10, 20, 40, 80, 160, 300, 300]);
    expect(numbersIn(receiver.requests)).toEqual(upTo(56));

    receiver.answerWith(200);
    await probeNow();
    expect(numbersIn(await receiver.waitFor(70))).toEqual(upTo(70));
    expect(await health()).toMatchObject({ state: "healthy", nextProbeAt: null });
  });

  test.each([
    ["a 4xx", "partner", 422],
    ["the callback profile", "callback", 503],
  ])("stays closed for %s", async (_name, profile, status) => {
    await addWorker();
    const tenant = await newTenant(app);
    const { webhook } = await tenant.addWebhook({ profile, ...HOURLY }, status);
    await tenant.api.post("/events/batch", numbered(70));
    await failedAttempts(tenant, 70);
    expect((await tenant.api.get(`/webhooks/${webhook.id}`)).health.nextProbeAt).toBeNull();
  });
});

test("Hookwright's own events go to webhooks that name them, and their failure raises no more", async () => {
  await addWorker();
  const tenant = await newTenant(app);
  const NO_RETRY = { retryPolicy: "CUSTOM", retryDelays: [] };
  const gone = await tenant.addWebhook({ code: "gone" }, 410);
  const star = await tenant.addWebhook();
  const watcher = await tenant.addWebhook(
    { events: ["hookwright.delivery.failed", "hookwright.webhook.disabled"], ...NO_RETRY },
    500,
  );
  const event = await tenant.api.post("/events", { type: "order.created", data: 1 });
  await expect.poll(() => tenant.api.get("/stats"), POLLING).toMatchObject({ deadLetters: 3, waiting: 0 });

  const answered = Object.fromEntries(
    watcher.receiver.requests.map(({ body }) => JSON.parse(body)).map(({ type, data }) => [type, data]),
  );
  expect(answered).toMatchObject({
    "hookwright.delivery.failed": { webhookId: gone.webhook.id, eventId: event.id, attempts: 1, lastError: "http_410" },
    "hookwright.webhook.disabled": { webhookId: gone.webhook.id, code: "gone" },
  });
  expect([(await tenant.api.get("/events")).data.length, star.receiver.requests.length]).toEqual([3, 1]);
});
