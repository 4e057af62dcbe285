import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newReceiver, newTenant, POLLING } from "@/testing/tenant";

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

test("a receiver gets its whole concurrency before it has answered anything, beside a tenant whose receivers hang", async () => {
  await addWorker();
  const [stuck, healthy] = await Promise.all([newTenant(app), newTenant(app)]);
  const hanging = await newReceiver(() => undefined);
  const webhook = { url: hanging.url, timeoutSeconds: 60, maxConcurrency: 256 };
  const webhooks = await Promise.all(upTo(8).map(() => stuck.api.post("/webhooks", webhook)));
  await stuck.api.post("/events/batch", numbered(256));
  await hanging.waitFor(16);

  const held = [];
  const { receiver } = await healthy.addWebhook({ timeoutSeconds: 60 }, (_, response) => held.push(response));
  await healthy.api.post("/events/batch", numbered(16));
  expect(await receiver.waitFor(16)).toHaveLength(16);
  for (const response of held) response.end();
  hanging.answerWith(200);
  for (const { id } of webhooks) await stuck.api.delete(`/webhooks/${id}`);
});
