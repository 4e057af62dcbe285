import { expect, test } from "vitest";
import { useMailingInstallation } from "@/testing/mailing-installation";
import { newReceiver, newTenant, POLLING, storedId } from "@/testing/tenant";

const { app, smtp } = useMailingInstallation();

async function failingWebhook() {
  const tenant = await newTenant(app, { name: "Acme" });
  const admin = await tenant.signIn("ADMIN");
  const hook = await tenant.addWebhook({ code: "crm", retryPolicy: "CUSTOM", retryDelays: [] }, 500);
  return {
    ...tenant,
    ...hook,
    admin,
    fail: async () => tenant.deliveryWhen(await tenant.publish(), { status: "FAILED" }),
    notices: async (kind) => (await admin.get("/notifications")).data.filter((notice) => notice.kind === kind),
    subjects: () => smtp.mailsTo(admin.email).map(({ subject }) => subject),
    async failingFor(interval) {
      await app.sql(
        "update hookwright.webhook_lane set failing_since = now() - $2::interval where webhook_id = $1",
        storedId("webhook", hook.webhook.id),
        interval,
      );
      await Promise.all([app.runTask("watch-failing-webhooks"), app.runTask("watch-failing-webhooks")]);
    },
  };
}

test("an outage is one notice with a count, and the next dead letter after reading opens another in its place", async () => {
  const tenant = await failingWebhook();
  await Promise.all([tenant.fail(), tenant.fail(), tenant.fail()]);
  expect(await tenant.admin.get("/notifications")).toMatchObject({
    unread: 1,
    data: [{ title: "3 dead letters on crm", path: `/t/${tenant.slug}/webhooks/${tenant.webhook.id}/dead-letters` }],
  });

  await tenant.admin.post("/notifications/read");
  await tenant.fail();
  expect(await tenant.admin.get("/notifications")).toMatchObject({ unread: 1, data: [{ count: 4 }] });
});

test("a success doesn't change the advice on a refresh URL that fails", async () => {
  const tenant = await failingWebhook();
  const refreshUrl = (await newReceiver(500)).url;
  await tenant.api.post("/event-types", { name: "order.created", refreshUrl });
  await tenant.fail();
  tenant.receiver.answerWith(200);
  await tenant.deliveryWhen(await tenant.publish({ type: "other" }), { status: "SUCCESS" });
  expect(await tenant.notices("dead_letters")).toMatchObject([{ message: expect.stringContaining("refresh URL") }]);
});

test("15 minutes of failures are told once, and so is the recovery", async () => {
  const tenant = await failingWebhook();
  await tenant.fail();
  await tenant.failingFor("14 minutes");
  expect(await tenant.notices("webhook_failing")).toEqual([]);
  await tenant.failingFor("15 minutes");
  await expect.poll(tenant.subjects, POLLING).toEqual(["[Acme] crm has been failing for 15 minutes"]);
  await tenant.fail();
  await tenant.failingFor("1 hour");

  tenant.receiver.answerWith(200);
  await tenant.deliveryWhen(await tenant.publish(), { status: "SUCCESS" });
  await app.runTask("watch-failing-webhooks");
  await expect.poll(tenant.subjects, POLLING).toEqual([expect.any(String), "[Acme] crm is delivering again"]);
  expect([await tenant.notices("webhook_failing"), await tenant.notices("webhook_recovered")]).toMatchObject([
    [{}],
    [{}],
  ]);
});

test("5 days of failures disable the webhook, with the reason and a notice", async () => {
  const tenant = await failingWebhook();
  const status = async () => (await tenant.api.get(`/webhooks/${tenant.webhook.id}`)).status;
  await tenant.fail();
  await tenant.failingFor("4 days 23 hours");
  expect(await status()).toBe("ENABLED");

  await tenant.failingFor("5 days 1 hour");
  expect(await status()).toBe("DISABLED");
  expect(await tenant.notices("webhook_disabled")).toMatchObject([
    { message: expect.stringContaining("5 days, the last with http_500") },
  ]);
  await expect
    .poll(
      () =>
        smtp
          .mailsTo(tenant.admin.email)
          .map(({ text }) => text)
          .join(),
      POLLING,
    )
    .toContain("crm was disabled");
});

test("a notice's count and advice follow what has become of the webhook", async () => {
  const tenant = await failingWebhook();
  const path = `/webhooks/${tenant.webhook.id}`;
  const words = async (kind) => (await tenant.notices(kind)).map(({ title, message }) => `${title}. ${message}`).join();
  async function replay({ id }, status) {
    await tenant.api.post(`/deliveries/${id}/replay`);
    await tenant.deliveryWhen(id, { status });
  }
  const [first, second] = [await tenant.fail(), await tenant.fail()];
  await replay(first, "FAILED");
  expect(await words("dead_letters")).toMatch(/^2 dead letters.*Look for the error/);

  await tenant.failingFor("5 days 1 hour");
  expect(await words("webhook_disabled")).toContain("Use Recover once");
  tenant.receiver.answerWith(200);
  await tenant.api.post(`${path}/recover`, { since: "2999-01-01" });
  expect(await words("webhook_failing")).toContain("has been failing");
  await replay(first, "SUCCESS");
  await app.runTask("watch-failing-webhooks");
  expect(await words("dead_letters")).toMatch(/^1 dead letter on.*has delivered since/);
  expect(await words("webhook_failing")).toMatch(/was failing.*is over/);
  expect(await words("webhook_recovered")).toContain("Use Recover");

  await replay(second, "SUCCESS");
  expect(await words("dead_letters")).toMatch(/^No dead letters are left/);
  expect(await words("webhook_recovered")).toContain("Nothing is left");
  expect(await words("webhook_disabled")).toContain("no longer disabled. Nothing is left");

  await tenant.api.delete(path);
  expect(await tenant.notices("webhook_disabled")).toMatchObject([
    { message: expect.stringContaining("deleted"), path: `/t/${tenant.slug}/history?webhookId=${tenant.webhook.id}` },
  ]);
});

test("a portal neither sees nor marks the notices of refresh secrets, and isn't told who revoked a secret", async () => {
  const tenant = await failingWebhook();
  const type = await tenant.api.post("/event-types", { name: "file.ready" });
  await app.sql(
    "insert into hookwright.notification (id, tenant_id, kind, event_type_id) values ($1, $2, 'rotation_due', $1)",
    storedId("eventType", type.id),
    storedId("tenant", tenant.id),
  );
  await tenant.admin.post(`/webhooks/${tenant.webhook.id}/revoke-secret`, {});
  const guest = await tenant.openPortal("ADMIN");

  expect(await guest.get("/notifications")).toMatchObject({
    unread: 1,
    data: [{ message: expect.stringMatching(/^It was replaced/) }],
  });
  await guest.post("/notifications/read");
  expect(await tenant.admin.get("/notifications")).toMatchObject({
    unread: 1,
    data: [{ message: expect.stringContaining(tenant.admin.email) }, { kind: "rotation_due", readAt: null }],
  });
});
