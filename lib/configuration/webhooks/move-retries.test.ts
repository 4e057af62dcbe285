import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant } from "@/testing/tenant";

const app = useInstallation();
const hourly = { retryPolicy: "CUSTOM", retryDelays: [3600, 3600] };

const minutesToRetry = ({ nextAttemptAt, lastAttemptAt }) =>
  Math.round((Date.parse(nextAttemptAt) - Date.parse(lastAttemptAt)) / 60_000);

test.each([false, true])("resuming sends the retries that wait, and all behind them (ordered: %s)", async (ordered) => {
  const tenant = await newTenant(app);
  const { webhook, receiver } = await tenant.addWebhook({ ...hourly, ordered }, 500);
  const retry = await tenant.publish();
  await tenant.deliveryWhen(retry, { status: "RETRY_FAILED" });
  await tenant.api.patch(`/webhooks/${webhook.id}`, { status: "PAUSED" });
  const behind = await tenant.publish();
  receiver.answerWith(200);

  await tenant.api.patch(`/webhooks/${webhook.id}`, { status: "ENABLED" });
  await tenant.deliveryWhen(retry, { status: "SUCCESS", attempts: 2 });
  await tenant.deliveryWhen(behind, { status: "SUCCESS" });
});

test("a new retry policy moves the retries that wait, later or sooner, but not before their Retry-After", async () => {
  const tenant = await newTenant(app);
  const { webhook, receiver } = await tenant.addWebhook(hourly, 500);
  const path = `/webhooks/${webhook.id}`;
  const plain = await tenant.publish();
  await tenant.deliveryWhen(plain, { status: "RETRY_FAILED" });
  receiver.answerWith((_, response) => response.writeHead(503, { "retry-after": "1199.5" }).end());
  const putOff = await tenant.publish();
  await tenant.deliveryWhen(putOff, { status: "RETRY_FAILED" });
  const waits = async () => [
    await tenant.api.get(`/deliveries/${plain}`),
    await tenant.api.get(`/deliveries/${putOff}`),
  ];

  await tenant.api.patch(path, { retryDelays: [7200] });
  expect((await waits()).map(minutesToRetry)).toEqual([120, 120]);
  await tenant.api.patch(path, { retryDelays: [300] });
  expect((await waits()).map(minutesToRetry)).toEqual([5, 20]);
  await tenant.api.patch(path, { retryDelays: [] });
  await tenant.deliveryWhen(plain, { status: "FAILED", attempts: 2 });
});

test("a request that is in flight at the edit is retried by the new policy", async () => {
  const tenant = await newTenant(app);
  const held = [];
  const { webhook, receiver } = await tenant.addWebhook(hourly, (_, response) => void held.push(response));
  const id = await tenant.publish();
  await receiver.waitFor(1);
  await tenant.api.patch(`/webhooks/${webhook.id}`, { retryDelays: [600] });
  // Its arrival shows that the worker has the edit.
  await tenant.publish();
  await receiver.waitFor(2);
  for (const response of held) response.writeHead(500).end();
  expect(minutesToRetry(await tenant.deliveryWhen(id, { status: "RETRY_FAILED" }))).toBe(10);
});
