import { expect, onTestFinished, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant, POLLING, storedId } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });

async function addWorker() {
  const worker = await app.addWorker();
  onTestFinished(worker.stop);
  return worker;
}

const unfinished = async () =>
  (await app.sql("select from hookwright.webhook_delivery where finished_at is null")).length;
const numbered = (count) => ({ events: Array.from({ length: count }, (_, n) => ({ type: "order.created", data: n })) });

test("two workers and the sweep start together on waiting deliveries, and each arrives once", async () => {
  const tenant = await newTenant(app);
  const hooks = await Promise.all([1, 2, 3, 4].map(() => tenant.addWebhook({ profile: "partner" })));
  await tenant.api.post("/events/batch", numbered(50));

  const sweep = () => app.runTask("sweep-lanes");
  const [first, second] = await Promise.all([addWorker(), addWorker(), sweep(), sweep()]);
  await expect.poll(unfinished, POLLING).toBe(0);
  await Promise.all([first.stop(), second.stop()]);

  for (const { receiver } of hooks) {
    const arrived = receiver.requests.map(({ body }) => Number(body)).sort((a, b) => a - b);
    expect(arrived).toEqual(Array.from({ length: 50 }, (_, n) => n));
  }
});

test("the sweep finds work whose wake-up was lost", async () => {
  const tenant = await newTenant(app);
  const { webhook } = await tenant.addWebhook({ status: "PAUSED" });
  const id = await tenant.publish();
  const webhookId = storedId("webhook", webhook.id);
  await app.sql("update hookwright.tenant_webhook set status = 'ENABLED' where id = $1", webhookId);

  await app.runTask("sweep-lanes");
  expect(await app.sql("select from hookwright_jobs.job where singleton_key = $1", webhookId)).toHaveLength(1);
  await addWorker();
  expect(await tenant.deliveryWhen(id, { status: "SUCCESS" })).toMatchObject({ attempts: 1 });
});

test("a holder that has lost its lane records nothing, and the next one sends under the same ids", async () => {
  await addWorker();
  const tenant = await newTenant(app);
  const held = [];
  const { webhook, receiver } = await tenant.addWebhook({}, (_, response) => held.push(response));
  const id = await tenant.publish();
  await receiver.waitFor(1);

  receiver.answerWith(200);
  await app.sql(
    "update hookwright_jobs.job set state = 'failed' where singleton_key = $1",
    storedId("webhook", webhook.id),
  );
  held[0].writeHead(500).end();

  const { executions } = await tenant.deliveryWhen(id, { status: "SUCCESS" });
  expect(executions).toMatchObject([{ attempt: 1, statusCode: 200 }]);
  expect(new Set(receiver.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
});

test("a retry goes by itself, never before its time, also once its lane has been let go", async () => {
  const holder = await addWorker();
  const tenant = await newTenant(app);
  const { webhook, receiver } = await tenant.addWebhook({ retryPolicy: "CUSTOM", retryDelays: [8] }, 500);
  const { nextAttemptAt } = await tenant.deliveryWhen(await tenant.publish(), { status: "RETRY_FAILED" });
  await holder.stop();
  const parked = "select due_at from hookwright.webhook_lane where webhook_id = $1";
  expect(await app.sql(parked, storedId("webhook", webhook.id))).toEqual([{ due_at: expect.any(Date) }]);

  await addWorker();
  const [first, second] = await receiver.waitFor(2);
  expect(second.receivedAt.getTime()).toBeGreaterThanOrEqual(Date.parse(nextAttemptAt));
  expect(Date.parse(nextAttemptAt) - first.receivedAt.getTime()).toBeLessThan((8 + 3) * 1000);
});

test("a stopping worker lets its request finish and records it", async () => {
  const worker = await addWorker();
  const tenant = await newTenant(app);
  const held = [];
  const { receiver } = await tenant.addWebhook({}, (_, response) => held.push(response));
  const id = await tenant.publish();
  await receiver.waitFor(1);

  const stopped = worker.stop();
  held[0].writeHead(200).end();
  await stopped;

  expect(await tenant.api.get(`/deliveries/${id}`)).toMatchObject({ status: "SUCCESS", attempts: 1 });
});

test.each([
  ["goes on sending with the slots that are left", { maxConcurrency: 3 }, [0, 1, 2]],
  ["of an ordered webhook waits for that request", { ordered: true }, [0]],
])("while a stopping worker's request hangs, the next holder %s", async (_name, fields, sent) => {
  const first = await addWorker();
  const tenant = await newTenant(app);
  const held = [];
  const { receiver } = await tenant.addWebhook({ profile: "partner", timeoutSeconds: 60, ...fields }, (_, response) =>
    held.push(response),
  );
  const numbers = () => receiver.requests.map(({ body }) => Number(body)).sort();
  await tenant.publish({ data: 0 });
  await receiver.waitFor(1);
  const stopped = first.stop();
  await addWorker();
  for (const data of [1, 2, 3, 4]) await tenant.publish({ data });
  // A renewal shows that the request's own lease goes on, and gives the next holder time to send too much.
  const leases = new Set();
  await expect
    .poll(async () => {
      for (const { until } of await app.sql("select held_until::text as until from hookwright.handed_over_request"))
        leases.add(until);
      return leases.size > 1 && numbers();
    }, POLLING)
    .toEqual(sent);

  receiver.answerWith(200);
  for (const response of held) response.end();
  await stopped;
  await expect.poll(() => tenant.api.get("/stats"), POLLING).toMatchObject({ totals: { delivered: 5 } });
  expect(numbers()).toEqual([0, 1, 2, 3, 4]);
});

test("a paused webhook's deliveries wait, and go in order on resume", async () => {
  await addWorker();
  const tenant = await newTenant(app);
  const paused = await tenant.addWebhook({ profile: "partner", status: "PAUSED", maxConcurrency: 1 });
  const live = await tenant.addWebhook();
  await tenant.api.post("/events/batch", numbered(30));
  await live.receiver.waitFor(30);
  expect(paused.receiver.requests).toEqual([]);

  await tenant.api.patch(`/webhooks/${paused.webhook.id}`, { status: "ENABLED" });
  const arrived = await paused.receiver.waitFor(30);
  expect(arrived.map(({ body }) => Number(body))).toEqual(Array.from({ length: 30 }, (_, n) => n));
});
