import { afterAll, beforeAll, expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { startNameServer } from "@/testing/name-server";
import { newReceiver, newTenant } from "@/testing/tenant";

// The name moves from the one allowed address, to which nothing is ever sent, to the refused one where the receiver is.
let names;
beforeAll(async () => void (names = await startNameServer({ "receiver.test": ["127.0.0.2"] })));
afterAll(() => names.close());
const app = useInstallation(() => ({ nameServers: [names.address], settings: { allowCidrs: ["127.0.0.2/32"] } }));

test("a name that turns to a refused address after saving is blocked on every way out", async () => {
  const { api, publish, deliveryWhen } = await newTenant(app);
  const receiver = await newReceiver();
  let connections = 0;
  receiver.server.on("connection", () => connections++);
  const url = `https://receiver.test:${receiver.port}/`;
  const webhook = await api.post("/webhooks", { url, retryPolicy: "CUSTOM", retryDelays: [] });
  await api.post("/event-types", { name: "job.done", refreshUrl: url });
  names.records["receiver.test"] = ["127.0.0.1"];
  const blocked = "blocked_private_address";

  const { id } = await deliveryWhen(await publish(), { status: "FAILED", lastError: blocked });
  await api.post(`/deliveries/${id}/replay`);
  await deliveryWhen(id, { attempts: 2, lastError: blocked });
  expect((await api.post("/webhooks/test-signature", { webhookId: webhook.id })).error).toBe(blocked);
  expect(JSON.stringify(await api.post(`/webhooks/${webhook.id}/check-up`))).toContain(`"error":"${blocked}"`);
  const refreshed = await deliveryWhen(await publish({ type: "job.done" }), { lastError: "payload_not_ready" });
  expect(refreshed.executions[0].errorDetail).toContain(blocked);
  expect((await api.request("POST", "/webhooks", { url })).status).toBe(422);
  expect(connections).toBe(0);
});
