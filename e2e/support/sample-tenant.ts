import { expect } from "@playwright/test";
import type { Receiver } from "@/testing/receiver";
import type { TestApi } from "./api";

/** Gives a tenant something of every kind, in every state, for tests that look at full screens. */
export async function fillTenant(api: TestApi, receiver: Receiver) {
  receiver.answerWith(({ url }, response) => {
    const works = url.startsWith("/billing");
    response.writeHead(works ? 200 : 503, { "Content-Type": "application/json" });
    response.end(works ? '{"received":true}' : '{"error":"The warehouse database is down for maintenance."}');
  });
  const location = { in: "HEADER", name: "X-Api-Key" } as const;
  const config = await api.POST("/auth-configs", {
    body: { type: "API_KEY", name: "Warehouse gateway", value: "example-key-0123456789", location },
  });
  await api.POST("/auth-configs", {
    body: { type: "BASIC", name: "Legacy ERP", username: "erp", password: "example-password" },
  });
  await api.POST("/api-keys", { body: { name: "Billing service" } });

  const at = (code: string) => ({ code, url: `${receiver.url}/${code}/webhooks/incoming` });
  const inbox = await api.addWebhook({ inbox: true, code: "sandbox" });
  await api.addWebhook({
    ...at("billing"),
    description: "Marks invoices as paid",
    events: ["invoice.*", "order.refunded"],
  });
  await api.addWebhook({ ...at("crm"), events: ["customer.*"], retryPolicy: "CUSTOM", retryDelays: [3600] });
  await api.addWebhook({ ...at("analytics"), events: ["order.created"], status: "PAUSED", profile: "callback" });
  const failing = await api.addWebhook({
    ...at("warehouse"),
    description: "Starts picking and packing",
    events: ["order.*"],
    authConfigIds: [config.data!.id],
    retryPolicy: "CUSTOM",
    retryDelays: [1],
  });
  for (const type of ["invoice.paid", "order.created", "customer.updated", "order.refunded"]) {
    await api.publish(type, { id: "ord_1042", total: 4200, paid: true, items: [{ sku: "ARM-6", quantity: 2 }] });
  }
  const deadLetters = async () =>
    (await api.GET("/deliveries", { params: { query: { status: ["FAILED"] } } })).data!.data;
  await expect.poll(deadLetters).toHaveLength(2);
  const { id: deadLetterId, eventId } = (await deadLetters())[0]!;
  return { inboxId: inbox.id, failingId: failing.id, deadLetterId, eventId };
}
