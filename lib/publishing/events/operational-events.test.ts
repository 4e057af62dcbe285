import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newReceiver, newTenant, POLLING, storedId } from "@/testing/tenant";

const app = useInstallation();
const NO_RETRY = { retryPolicy: "CUSTOM", retryDelays: [] };

const eventsIn = (requests) => requests.map(({ body }) => JSON.parse(body)).map(({ type, data }) => ({ type, data }));

async function failForLong(webhook) {
  await app.sql(
    "update hookwright.webhook_lane set failing_since = '2020-01-01Z', last_failure_at = '2020-01-01Z' where webhook_id = $1",
    storedId("webhook", webhook.id),
  );
  await app.runTask("watch-failing-webhooks");
}

test("a tenant and the platform hear that a webhook fails and recovers, and the platform's own failures raise nothing", async () => {
  const made = await Promise.all([1, 2, 3].map(() => app.platform.post("/platform/own-tenant")));
  expect(new Set(made.map(({ id }) => id)).size).toBe(1);
  const own = app.platform.with({ "hookwright-tenant": made[0].id });
  const customer = await newTenant(app, { name: "Acme", externalId: "cus_1" });
  const tenant = { id: customer.id, slug: customer.slug, name: "Acme", externalId: "cus_1" };
  const fields = { code: "orders", events: ["order.*", "hookwright.webhook.*"], ...NO_RETRY };
  const { webhook, receiver } = await customer.addWebhook(fields, 503);
  const watcher = await customer.addWebhook({ events: ["hookwright.webhook.*"], ordered: true });

  // Nobody listens yet.
  await customer.deliveryWhen(await customer.publish(), { status: "FAILED" });
  expect((await own.get("/events")).data).toEqual([]);

  const [operator, down] = [await newReceiver(), await newReceiver(500)];
  await own.post("/webhooks", { url: operator.url, events: ["hookwright.*"], ordered: true });
  const ownFailing = await own.post("/webhooks", { url: down.url, events: ["hookwright.delivery.*"], ...NO_RETRY });
  const deliveryId = await customer.publish();
  await expect.poll(async () => (await own.get("/stats")).deadLetters, POLLING).toBe(1);
  await failForLong(ownFailing);
  await failForLong(webhook);
  receiver.answerWith(200);
  await customer.publish();

  const about = { webhookId: webhook.id, code: "orders" };
  const told = [
    {
      type: "hookwright.webhook.failing",
      data: { ...about, failingSince: "2020-01-01T00:00:00.000Z", lastError: "http_503" },
    },
    { type: "hookwright.webhook.recovered", data: about },
  ];
  expect(eventsIn(await watcher.receiver.waitFor(2))).toEqual(told);
  expect(eventsIn(await operator.waitFor(3))).toEqual([
    { type: "hookwright.delivery.failed", data: expect.objectContaining({ tenant, deliveryId }) },
    ...told.map(({ type, data }) => ({ type, data: { tenant, ...data } })),
  ]);
  expect((await customer.api.get(`/deliveries?webhookId=${webhook.id}`)).data).toHaveLength(3);
  const copies = await app.sql(
    "select tags from hookwright.webhook_event where tenant_id = $1",
    storedId("tenant", made[0].id),
  );
  expect(copies).toEqual(Array(3).fill({ tags: [customer.id] }));
  expect((await app.platform.get(`/platform/search?q=${customer.id}`)).data).toMatchObject([{ kind: "tenant" }]);
});
