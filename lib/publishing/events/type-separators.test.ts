import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });
const publishBySql = async (slug, type) =>
  (await app.sql("select hookwright.publish($1, $2, '1') as id", slug, type))[0].id;

test("a prefix works after a dot, a slash or a colon, from the API and from SQL", async () => {
  const { api, slug } = await newTenant(app);
  const patterns = ["*", "orders.*", "Orders/*", "orders:*", "orders/line:*", "orders/create"];
  const ids = [];
  for (const pattern of patterns) ids.push((await api.post("/webhooks", { inbox: true, events: [pattern] })).id);
  const receivers = {
    "orders/create": ["*", "Orders/*", "orders/create"],
    "ORDERS:paid": ["*", "orders:*"],
    "orders.a/b": ["*", "orders.*"],
    "orders/line:item.added": ["*", "Orders/*", "orders/line:*"],
    hookwright: ["*"],
  };
  for (const [type, expected] of Object.entries(receivers)) {
    for (const id of [(await api.post("/events", { type, data: 1 })).id, await publishBySql(slug, type)]) {
      const reached = (await api.get(`/deliveries?eventId=${id}`)).data.map(({ webhookId }) => webhookId);
      expect(
        patterns.filter((_, index) => reached.includes(ids[index])),
        type,
      ).toEqual(expected);
    }
  }

  expect((await api.get("/events?type=orders%3Apaid")).data).toHaveLength(2);
  expect((await api.get("/deliveries?eventType=Orders/Create")).data).toHaveLength(6);
  const late = await api.post("/webhooks", { inbox: true, events: ["orders/*"] });
  expect(await api.post(`/webhooks/${late.id}/backfill/preview`, { since: "2020-01-01" })).toMatchObject({ count: 4 });
  await app.platform.put("/platform/event-types", { eventTypes: [{ name: "orders/paid:v2" }] });
  expect((await api.get("/event-types")).data).toContainEqual(expect.objectContaining({ name: "orders/paid:v2" }));
});

test("a separator needs a word on each side, and none opens the reserved prefix", async () => {
  const { api, slug } = await newTenant(app);
  for (const type of ["/a", "a:", "a//b", "a:/b", "a/*", "hookwright/a", "Hookwright:a"]) {
    expect((await api.request("POST", "/events", { type, data: 1 })).body.error.fields, type).toHaveProperty("type");
    await expect(publishBySql(slug, type), type).rejects.toThrow(/^type: /);
  }
  for (const pattern of ["a*", "/*", "a/*/b", "a/"]) {
    expect((await api.request("POST", "/webhooks", { inbox: true, events: [pattern] })).status, pattern).toBe(422);
  }
});
