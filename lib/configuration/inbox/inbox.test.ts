import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant, POLLING } from "@/testing/tenant";

// With no range allowed, only the inbox's own exception can reach this machine.
const app = useInstallation({ settings: { allowCidrs: [] } });

test.each([
  ["standard", "valid"],
  ["plugin", "valid"],
  ["automation", "valid"],
  ["callback", "valid"],
  ["partner", "unsigned"],
])("a %s request reaches the inbox as %s", async (profile, signature) => {
  const tenant = await newTenant(app);
  const webhook = await tenant.api.post("/webhooks", { inbox: true, profile });
  const { executions } = await tenant.deliveryWhen(await tenant.publish(), { status: "SUCCESS" });

  const { requests } = await tenant.api.get(`/webhooks/${webhook.id}/inbox`);
  expect(requests).toMatchObject([{ signature, answeredStatus: 200 }]);
  const request = await tenant.api.get(`/inbox-requests/${requests[0].id}`);
  expect(request.body).toBe(executions[0].requestBody);
  if (profile === "automation") expect(request.headers["x-hookwright-signature"]).toBe("sha256=[masked]");
});

test("it answers with the status that was picked", async () => {
  const tenant = await newTenant(app);
  const webhook = await tenant.api.post("/webhooks", { inbox: true });
  await tenant.api.patch(`/webhooks/${webhook.id}/inbox`, { answerStatus: 503 });
  const delivery = await tenant.deliveryWhen(await tenant.publish(), { attempts: 1 });
  expect(delivery).toMatchObject({ status: "RETRY_FAILED", lastError: "http_503" });
});

test("it says when a signature doesn't verify, and keeps no visitor's cookie", async () => {
  const tenant = await newTenant(app);
  const webhook = await tenant.api.post("/webhooks", { inbox: true });
  await fetch(webhook.url, { method: "POST", body: "{}", headers: { cookie: "session=private" } });

  const { requests } = await tenant.api.get(`/webhooks/${webhook.id}/inbox`);
  const request = await tenant.api.get(`/inbox-requests/${requests[0].id}`);
  expect(request.signature).toBe("invalid");
  expect(request.headers).not.toHaveProperty("cookie");
});

test("it keeps the last 100", async () => {
  const tenant = await newTenant(app);
  const webhook = await tenant.api.post("/webhooks", { inbox: true, profile: "partner", ordered: true });
  await tenant.api.post("/events/batch", { events: Array.from({ length: 105 }, (_, data) => ({ type: "a", data })) });
  await expect.poll(async () => (await tenant.api.get("/stats")).totals.delivered, POLLING).toBe(105);

  const { requests } = await tenant.api.get(`/webhooks/${webhook.id}/inbox`);
  expect(requests.map(({ bodyStart }) => Number(bodyStart))).toEqual(Array.from({ length: 100 }, (_, n) => 104 - n));
});
