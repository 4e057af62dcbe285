import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant, storedId } from "@/testing/tenant";

const app = useInstallation();
const enforce = (type) =>
  app.platform.put("/platform/event-types", {
    eventTypes: [{ name: "invoice.paid", enforceSchema: true, schema: { properties: { amount: { type } } } }],
  });

test("data from SQL that doesn't fit is a dead letter that says where, and a replay checks again", async () => {
  await enforce("integer");
  const tenant = await newTenant(app);
  const { receiver, webhook } = await tenant.addWebhook();
  for (const amount of [1, "two"]) {
    await app.sql("select hookwright.publish($1, 'invoice.paid', $2)", tenant.slug, { amount });
  }
  const [misfit, fit] = (await tenant.api.get("/deliveries")).data;
  await tenant.deliveryWhen(fit.id, { status: "SUCCESS" });
  await tenant.deliveryWhen(misfit.id, {
    status: "FAILED",
    lastError: "schema_mismatch",
    executions: [{ requestHeaders: null, errorDetail: expect.stringContaining("data.amount") }],
  });
  await tenant.api.post(`/deliveries/${misfit.id}/replay`);
  await tenant.deliveryWhen(misfit.id, { status: "FAILED", attempts: 2 });
  expect(receiver.requests).toHaveLength(1);
  const webhookId = storedId("webhook", webhook.id);
  expect(await app.services.db.lane.findUnique({ where: { webhookId } })).toMatchObject({ lastFailureAt: null });

  await enforce(["integer", "string"]);
  await tenant.api.post(`/deliveries/${misfit.id}/replay`);
  await tenant.deliveryWhen(misfit.id, { status: "SUCCESS" });
});

test("data that fitted when it was published is sent, though the schema has become stricter since", async () => {
  await enforce(["integer", "string"]);
  const tenant = await newTenant(app);
  const { webhook } = await tenant.addWebhook({ status: "PAUSED" });
  for (const amount of ["one", true]) {
    await app.sql("select hookwright.publish($1, 'invoice.paid', $2)", tenant.slug, { amount });
  }
  await enforce("integer");
  await enforce("number");
  await tenant.api.patch(`/webhooks/${webhook.id}`, { status: "ENABLED" });
  const [misfit, fit] = (await tenant.api.get("/deliveries")).data;
  await tenant.deliveryWhen(misfit.id, { lastError: "schema_mismatch" });
  expect(await tenant.deliveryWhen(fit.id, { attempts: 1 })).toMatchObject({ status: "SUCCESS" });
});
