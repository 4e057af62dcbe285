import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant } from "@/testing/tenant";

const app = useInstallation();

test("an event says why each webhook got nothing", async () => {
  const { api } = await newTenant(app);
  const add = (code, fields = {}) => api.post("/webhooks", { inbox: true, code, ...fields });
  await add("got-it");
  await add("invoices", { events: ["invoice.*"] });
  await add("scoped", { apiKeyId: (await api.post("/api-keys", {})).id });
  const edited = await add("edited", { events: ["invoice.*"] });
  const event = await api.post("/events", { type: "order.created", data: 1 });
  const addressed = await api.post("/events", { type: "order.created", data: 1, webhookCode: "invoices" });
  await api.patch(`/webhooks/${edited.id}`, { events: ["*"] });
  await add("late");

  const reasons = async ({ id }) =>
    Object.fromEntries(
      (await api.get(`/events/${id}/skipped-webhooks`)).data.map(({ code, reason }) => [code, reason]),
    );
  expect(await reasons(event)).toEqual({
    invoices: "not_subscribed",
    scoped: "other_api_key",
    edited: "changed_since",
    late: "made_later",
  });
  expect(await reasons(addressed)).toMatchObject({ "got-it": "addressed_to_another" });
});

test("the catalogue lists each type seen, and keeps an example's bytes", async () => {
  const tenant = await newTenant(app);
  await Promise.all([tenant.publish(), tenant.publish()]);
  await tenant.publish({ type: "Order.Created" });
  const { data } = await tenant.api.get("/event-types");
  expect(data).toMatchObject([{ name: "order.created", description: "", example: null }]);

  const path = `/event-types/${data[0].id}`;
  const { text } = await tenant.api.request(
    "PATCH",
    path,
    '{"description":"A new order","example":{"id": 9007199254740993}}',
  );
  expect(text).toContain('"example":{"id": 9007199254740993}');
  expect(await tenant.api.patch(path, { example: null })).toMatchObject({ description: "A new order", example: null });
  expect((await tenant.api.request("POST", "/event-types", { name: "order.created" })).status).toBe(409);
});
