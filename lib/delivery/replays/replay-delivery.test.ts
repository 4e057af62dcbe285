import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant, storedId } from "@/testing/tenant";

const app = useInstallation();
const NO_RETRY = { retryPolicy: "CUSTOM", retryDelays: [] };

test("one event to three failing webhooks makes three chains, and one can be replayed twice in turn", async () => {
  const tenant = await newTenant(app);
  const hooks = await Promise.all(
    [1, 2, 3].map(() => tenant.addWebhook({ retryPolicy: "CUSTOM", retryDelays: [1] }, 500)),
  );
  const event = await tenant.api.post("/events", { type: "order.created", data: 1 });
  for (const { id } of event.deliveries) await tenant.deliveryWhen(id, { status: "FAILED", attempts: 2 });

  const { id } = event.deliveries.find(({ webhookId }) => webhookId === hooks[0].webhook.id);
  const replayed = await tenant.api.post(`/deliveries/${id}/replay`, { expectedAttempts: 2 });
  expect(replayed).toMatchObject({ id, status: "RETRY_FAILED", attempts: 2, expiresAt: null });
  await tenant.deliveryWhen(id, { status: "FAILED", attempts: 4 });
  await tenant.api.post(`/deliveries/${id}/replay`, { expectedAttempts: 4 });
  const { executions } = await tenant.deliveryWhen(id, { status: "FAILED", attempts: 6 });

  expect(executions.map(({ attempt }) => attempt)).toEqual([1, 2, 3, 4, 5, 6]);
  expect(hooks.map(({ receiver }) => receiver.requests.length)).toEqual([6, 2, 2]);
  expect(new Set(hooks[0].receiver.requests.map(({ headers }) => headers["webhook-id"]))).toEqual(new Set([event.id]));
});

test("simultaneous clicks replay once, and the replay is audited", async () => {
  const tenant = await newTenant(app);
  const { receiver } = await tenant.addWebhook(NO_RETRY, 500);
  const { id } = await tenant.deliveryWhen(await tenant.publish(), { status: "FAILED" });
  receiver.answerWith(200);

  const click = () => tenant.api.request("POST", `/deliveries/${id}/replay`, { expectedAttempts: 1 });
  const replies = await Promise.all([click(), click(), click()]);

  expect(replies.map(({ status }) => status).sort()).toEqual([202, 409, 409]);
  await tenant.deliveryWhen(id, { status: "SUCCESS", attempts: 2 });
  expect(await app.sql("select action from hookwright.audit_entry where target_id = $1", id)).toEqual([
    { action: "delivery.replayed" },
  ]);
});

test("a replay that is already waiting is refused", async () => {
  const tenant = await newTenant(app);
  const { webhook } = await tenant.addWebhook();
  const { id } = await tenant.deliveryWhen(await tenant.publish(), { status: "SUCCESS" });
  await tenant.api.patch(`/webhooks/${webhook.id}`, { status: "PAUSED" });
  await tenant.api.post(`/deliveries/${id}/replay`);

  const again = await tenant.api.request("POST", `/deliveries/${id}/replay`);
  expect([again.status, again.body.error.code]).toEqual([409, "already_waiting"]);
});

test("events published while a webhook is disabled are dead letters that can be replayed", async () => {
  const tenant = await newTenant(app);
  const { webhook, receiver } = await tenant.addWebhook({ status: "DISABLED" });
  const ids = await Promise.all([1, 2, 3, 4, 5].map((n) => tenant.publish({ data: n })));
  for (const id of ids)
    await tenant.deliveryWhen(id, { status: "FAILED", lastError: "endpoint_unavailable", attempts: 0 });

  const notices = await app.sql(
    "select kind, count from hookwright.notification where webhook_id = $1",
    storedId("webhook", webhook.id),
  );
  expect(notices).toEqual([{ kind: "dead_letters", count: 5 }]);
  expect((await tenant.api.request("POST", `/deliveries/${ids[0]}/replay`)).body.error.code).toBe("webhook_disabled");

  await tenant.api.patch(`/webhooks/${webhook.id}`, { status: "ENABLED" });
  for (const id of ids) await tenant.api.post(`/deliveries/${id}/replay`, { expectedAttempts: 0 });
  for (const id of ids) await tenant.deliveryWhen(id, { status: "SUCCESS", attempts: 1 });
  expect(receiver.requests).toHaveLength(5);
});

test("deleting a webhook ends what waited, and leaves its history readable", async () => {
  const tenant = await newTenant(app);
  const { webhook } = await tenant.addWebhook({ code: "orders", profile: "plugin" }, 500);
  const { id } = await tenant.deliveryWhen(await tenant.publish(), { status: "RETRY_FAILED" });
  await tenant.api.delete(`/webhooks/${webhook.id}`);

  const ended = await tenant.deliveryWhen(id, { status: "FAILED", lastError: "endpoint_unavailable" });
  expect(ended).toMatchObject({ webhookCode: "orders", webhookStatus: "DELETED", executions: [{ statusCode: 500 }] });
  expect(ended.lastStatusCode).toBe(500);
  expect((await tenant.api.get("/deleted-webhooks")).data).toMatchObject([{ id: webhook.id, code: "orders" }]);
  expect((await (await newTenant(app)).api.get("/deleted-webhooks")).data).toEqual([]);
  expect((await tenant.api.get(`/webhooks/${webhook.id}/deliveries`)).data).toHaveLength(1);
  expect((await tenant.api.request("POST", `/deliveries/${id}/replay`)).status).toBe(409);
  expect(await tenant.publish()).toBeUndefined();
});
