import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant } from "@/testing/tenant";
import { verifiers } from "@/testing/verifiers";

const app = useInstallation();

test.each(["ENABLED", "PAUSED", "DISABLED"])(
  "a test goes out once while %s, and a 410 changes nothing",
  async (status) => {
    const { api, addWebhook } = await newTenant(app);
    const { webhook, receiver } = await addWebhook({ status, events: ["order.*"] }, 410);
    const execution = await api.post("/webhooks/test-signature", { webhookId: webhook.id });

    const [request] = receiver.requests;
    expect(() => verifiers.standard(request, webhook.secret, "Hookwright")).not.toThrow();
    expect(JSON.parse(request.body.toString())).toMatchObject({ type: "hookwright.test", data: { test: true } });
    expect(execution).toMatchObject({ statusCode: 410, error: "http_410", requestBody: request.body.toString() });
    expect(await api.get(`/webhooks/${webhook.id}`)).toMatchObject({
      status,
      health: { state: "unused", deadLetters: 0, waiting: 0 },
    });
  },
);

test("during an overlap, a test shows that a plugin refuses the new secret", async () => {
  const { api, addWebhook } = await newTenant(app);
  const { webhook, receiver } = await addWebhook({ profile: "plugin" }, 401);
  await api.post(`/webhooks/${webhook.id}/rotate-secret`);
  expect((await api.post("/webhooks/test-signature", { webhookId: webhook.id })).statusCode).toBe(401);
  expect(receiver.requests).toHaveLength(1);
});

test("another tenant's webhook can't be tested", async () => {
  const { webhook, receiver } = await (await newTenant(app)).addWebhook();
  const { status } = await (
    await newTenant(app)
  ).api.request("POST", "/webhooks/test-signature", { webhookId: webhook.id });
  expect([status, receiver.requests]).toEqual([404, []]);
});
