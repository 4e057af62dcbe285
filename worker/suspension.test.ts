import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant, POLLING, storedId } from "@/testing/tenant";
import { findStrandedLanes } from "./sql/find-stranded-lanes";

const app = useInstallation({ workers: 0 });

test("a suspended tenant's deliveries wait as in a pause, and all go once it is active", async ({ onTestFinished }) => {
  const [tenant, other] = [await newTenant(app), await newTenant(app)];
  const platform = app.platform.with({ "hookwright-tenant": tenant.slug });
  const setStatus = (status) => app.platform.patch(`/tenants/${tenant.id}`, { status });
  const { receiver, webhook } = await tenant.addWebhook();
  const webhookId = storedId("webhook", webhook.id);
  const lanes = [{ tenantId: storedId("tenant", tenant.id), webhookId }];
  await other.addWebhook();
  await setStatus("SUSPENDED");
  await platform.post("/events/batch", { events: [1, 2].map((data) => ({ type: "a", data })) });

  const worker = await app.addWorker();
  onTestFinished(worker.stop);
  await expect
    .poll(async () => {
      await app.services.wakeLanes(lanes.map(({ webhookId }) => webhookId));
      return app.sql("select from hookwright_jobs.job where singleton_key = $1 and state = 'active'", webhookId);
    }, POLLING)
    .toHaveLength(1);
  await other.deliveryWhen(await other.publish(), { status: "SUCCESS" });
  await worker.stop();
  expect((await platform.get("/deliveries")).data).toMatchObject(Array(2).fill({ waitReason: "suspended" }));
  for (const [path, body] of [
    ["/webhooks/test-signature", { webhookId: webhook.id }],
    [`/webhooks/${webhook.id}/check-up`],
  ] as const) {
    expect((await platform.request("POST", path, body)).body.error.code).toBe("tenant_suspended");
  }
  expect(receiver.requests).toEqual([]);

  // A day on: one has long been due, and the other waits for its retry.
  await app.sql(
    `with edited as (update hookwright.tenant_webhook set updated_at = now() - interval '1 day' where id = $1)
     update hookwright.webhook_delivery set next_attempt_at = now() + interval '1 day' * (position % 2 * 2 - 1) where webhook_id = $1`,
    webhookId,
  );
  const health = async () => [
    await findStrandedLanes(app.services.pool),
    (await fetch(`${app.url}/health/delivery`)).status,
  ];
  expect(await health()).toEqual([[], 200]);
  await app.sql(
    "update hookwright.webhook_lane set failure_streak = 50, next_probe_at = now() + interval '5 minutes' where webhook_id = $1",
    webhookId,
  );
  await setStatus("ACTIVE");
  expect(await health()).toEqual([lanes, 200]);
  onTestFinished((await app.addWorker()).stop);
  await receiver.waitFor(2);
});
