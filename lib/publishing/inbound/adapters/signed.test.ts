import { createHmac, randomUUID } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { nowInSeconds, post } from "@/testing/providers";
import { newTenant, storedId } from "@/testing/tenant";

const app = useInstallation();

async function newPlugin() {
  const tenant = await newTenant(app);
  const { webhook, receiver } = await tenant.addWebhook({ profile: "plugin", code: "crm", brand: "Acme" });
  const source = await tenant.api.post("/sources", { adapter: "plugin/signed", webhookId: webhook.id });

  async function send(changes = {}) {
    const { id = randomUUID(), secret = webhook.secret, nonce = randomUUID(), age = 0, ...rest } = changes as any;
    const { body = `{"id":"${id}","type":"contact.saved","data":{}}`, hash = "sha256" } = rest;
    const timestamp = String(nowInSeconds() - age);
    const headers = {
      "x-acme-timestamp": timestamp,
      "x-acme-signature": `${hash}=${createHmac(hash, secret).update(`${timestamp}.${body}`).digest("hex")}`,
      "x-acme-nonce": nonce,
      "x-acme-event-id": id,
      ...rest.headers,
    };
    return (await post({ url: source.url, headers, body: rest.sentBody ?? body })).status;
  }
  const events = async () => (await tenant.api.get("/events")).data;
  return { tenant, webhook, receiver, source, send, events };
}

test("the five checks run in order, each with its own status", async () => {
  const { send, events } = await newPlugin();
  expect(await send({ id: "seen", nonce: "used" })).toBe(200);
  const allWrong = { age: 310, secret: "wrong", nonce: "used", body: "not json" };
  expect(await send(allWrong)).toBe(400);
  expect(await send({ ...allWrong, age: -310 })).toBe(400);
  expect(await send({ ...allWrong, headers: { "x-acme-timestamp": "soon" } })).toBe(400);
  expect(await send({ ...allWrong, age: 290 })).toBe(401);
  expect(await send({ hash: "sha1" })).toBe(401);
  expect(await send({ body: '{"id":"a"}', sentBody: '{"id":"b"}', id: "b" })).toBe(401);
  expect(await send({ nonce: "used", body: "not json" })).toBe(409);
  expect(await send({ nonce: "" })).toBe(400);
  expect(await send({ body: "not json" })).toBe(400);
  expect(await send({ id: "seen", headers: { "x-acme-event-id": "another" } })).toBe(400);
  expect(await send({ id: "seen" })).toBe(200);
  expect(await events()).toHaveLength(1);
});

test("twenty simultaneous requests with one nonce give one acceptance", async () => {
  const { send, events } = await newPlugin();
  const statuses = await Promise.all(Array.from({ length: 20 }, () => send({ nonce: "once" })));
  expect(statuses.sort()).toEqual([200, ...Array(19).fill(409)]);
  expect(await events()).toHaveLength(1);
});

test("a forgery spends no nonce, and a nonce is free again after ten minutes", async () => {
  const { send, source } = await newPlugin();
  const age = (minutes) =>
    app.sql(
      "update hookwright.source_nonce set expires_at = expires_at - make_interval(mins => $2) where source_id = $1",
      storedId("source", source.id),
      minutes,
    );
  expect([await send({ nonce: "n", secret: "wrong" }), await send({ nonce: "n" })]).toEqual([401, 200]);
  await age(9);
  expect(await send({ nonce: "n" })).toBe(409);
  await age(1);
  expect([await send({ nonce: "n" }), await send({ nonce: "n" })]).toEqual([200, 409]);
});

test("a nonce store that fails admits nothing", async () => {
  const { send, events } = await newPlugin();
  await app.sql("alter table hookwright.source_nonce rename to away");
  onTestFinished(async () => void (await app.sql("alter table hookwright.away rename to source_nonce")));
  expect(await send()).toBe(503);
  expect(await events()).toEqual([]);
});

test("an event goes on under the plugin's name, to every webhook but the plugin's own", async () => {
  const { tenant, webhook, send } = await newPlugin();
  const { receiver } = await tenant.addWebhook();
  const data = '{"name": "Zoë\\u0000", "n":9007199254740993}';
  const body = `{"id":"p1","type":"hookwright.new kind","occurred_at":"2026-09-01T14:30:00Z","data":${data}}`;
  expect(await send({ id: "p1", body })).toBe(200);

  const [request] = await receiver.waitFor(1);
  const id = request.headers["webhook-id"];
  expect(request.body.toString()).toBe(
    `{"id":"${id}","type":"plugin.crm.hookwright.new_kind","timestamp":"2026-09-01T14:30:00.000Z","data":${data}}`,
  );
  expect((await tenant.api.get(`/events/${id}`)).deliveries).toHaveLength(1);
  expect((await tenant.api.get(`/events/${id}/skipped-webhooks`)).data).toMatchObject([
    { id: webhook.id, reason: "sent_by_its_plugin" },
  ]);
});

test("our own request, sent back to us, publishes nothing", async () => {
  const { tenant, receiver, source, events } = await newPlugin();
  await tenant.publish();
  const [{ headers, body }] = await receiver.waitFor(1);
  const signed = Object.entries(headers).filter(([name]) => name.startsWith("x-acme-"));
  expect((await post({ url: source.url, headers: signed, body: body.toString() })).status).toBe(200);
  expect(await events()).toHaveLength(1);
});

test("both secrets are good during an overlap, and neither after a revocation", async () => {
  const { tenant, webhook, send } = await newPlugin();
  const { secret } = await tenant.api.post(`/webhooks/${webhook.id}/rotate-secret`);
  expect([await send(), await send({ secret })]).toEqual([200, 200]);
  await app.sql(
    "update hookwright.signing_secret set expires_at = now() - interval '1 s' where expires_at is not null",
  );
  expect([await send(), await send({ secret })]).toEqual([401, 200]);
  await tenant.api.post(`/webhooks/${webhook.id}/revoke-secret`);
  expect(await send({ secret })).toBe(401);
});

test("once its webhook is deleted the source refuses and says so, until it is given another", async () => {
  const { tenant, webhook, source, send } = await newPlugin();
  await tenant.api.delete(`/webhooks/${webhook.id}`);
  expect(await send()).toBe(401);
  expect((await tenant.api.get(`/sources/${source.id}/requests`)).data).toMatchObject([{ outcome: "webhook_deleted" }]);

  const { id, secret } = (await tenant.addWebhook({ profile: "plugin", brand: "Acme" })).webhook;
  await tenant.api.patch(`/sources/${source.id}`, { webhookId: id });
  expect(await send({ secret })).toBe(200);
});
