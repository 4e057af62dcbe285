import { createHmac } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { openServices } from "@/lib/runtime/services";
import { useInstallation } from "@/testing/installation";
import { newSource, nowInSeconds, post, signedBy } from "@/testing/providers";
import { newTenant, storedId } from "@/testing/tenant";
import { withinAllowance } from "./allowance";

const app = useInstallation({ workers: 0 });

/** Its data has this many bytes. */
const event = (bytes, fields = {}) => ({ type: "a", data: "x".repeat(bytes - 2), ...fields });
const single = (api, bytes, fields?) => api.request("POST", "/events", event(bytes, fields));
const batch = (api, events) => api.request("POST", "/events/batch", { events });
const setLimits = ({ id }, limits) => app.platform.patch(`/tenants/${id}`, { limits });
const usageOf = ({ id }) => app.sql("select bytes::int from hookwright.tenant_usage where tenant_id = $1", uuidOf(id));
const uuidOf = (id) => storedId("tenant", id);

/** Nothing drains before the time at which it was counted, so the clock stands still until the next call. */
function setClock({ id }, offset) {
  return app.sql(
    `insert into hookwright.tenant_usage (tenant_id, counted_at) values ($1, now() + $2::interval)
     on conflict (tenant_id) do update set counted_at = excluded.counted_at`,
    uuidOf(id),
    offset,
  );
}

test("the day's bytes count only what the tenant itself has stored", async () => {
  const tenant = await newTenant(app);
  await single(tenant.api, 500);
  expect(await usageOf(tenant)).toEqual([]);
  await setLimits(tenant, { maxBytesPerDay: 100 });
  await setClock(tenant, "1 hour");

  const operator = await tenant.signIn("OWNER", { isOperator: true });
  const unbound = async () => [
    (await single(app.platform, 500, { tenant: tenant.id })).status,
    (await single(operator, 500)).status,
    (await app.sql("select hookwright.publish($1, 'a', $2)", tenant.slug, "1".repeat(500))).length,
  ];
  expect(await unbound()).toEqual([202, 202, 1]);
  const first = event(40, { idempotencyKey: "k" });
  expect((await batch(tenant.api, [first, first])).status).toBe(202);
  expect((await batch(tenant.api, [event(10), { ...first, type: "b" }])).status).toBe(409);
  expect((await single(tenant.api, 61)).status).toBe(429);
  expect(await usageOf(tenant)).toEqual([{ bytes: 40 }]);
  expect((await batch(tenant.api, [first, event(60)])).status).toBe(202);

  for (const api of [tenant.api, await tenant.signIn("ADMIN"), await tenant.openPortal("ADMIN", ["publish"])]) {
    const { status, headers, body } = await single(api, 2);
    expect([status, body.error.code]).toEqual([429, "limit_reached"]);
    expect(body.error.message).toContain("100 bytes of data a day (maxBytesPerDay)");
    expect(Number(headers.get("retry-after"))).toSatisfy((seconds) => seconds >= 1 && seconds <= 86_400);
  }
  expect((await tenant.api.request("POST", "/events", first)).status).toBe(200);
  expect(await unbound()).toEqual([202, 202, 1]);
  expect((await tenant.api.get("/notifications")).data).toMatchObject([{ kind: "limit_reached" }]);

  await setClock(tenant, "-24 hours");
  expect([(await single(tenant.api, 101)).status, (await single(tenant.api, 100)).status]).toEqual([422, 202]);
  await setLimits(tenant, { maxBytesPerDay: 5_000_000_000 });
  await app.sql("update hookwright.tenant_usage set bytes = 4e9 where tenant_id = $1", uuidOf(tenant.id));
  expect((await single(tenant.api, 100)).status).toBe(202);
});

test("events a second are counted across processes, and a batch that can never fit isn't told to wait", async () => {
  const tenant = await newTenant(app, { limits: { maxEventsPerSecond: 5 } });
  await setClock(tenant, "1 hour");
  const tooMany = await batch(tenant.api, Array(6).fill(event(3)));
  expect([tooMany.status, tooMany.body.error.message]).toEqual([422, expect.stringContaining("5 events a second")]);

  const elsewhere = await openServices(app.settings, "web");
  onTestFinished(() => elsewhere.close());
  const allowance = { tenantId: uuidOf(tenant.id), maxEventsPerSecond: 5, maxBytesPerDay: null };
  const added = Array(2).fill({ data: Buffer.from("1") });
  await withinAllowance(elsewhere, allowance, added, async () => ({ added }));

  const replies = await Promise.all(Array.from({ length: 12 }, () => single(tenant.api, 3)));
  expect(replies.map(({ status, headers }) => `${status} ${headers.get("retry-after")}`).sort()).toEqual([
    ...Array(3).fill("202 null"),
    ...Array(9).fill("429 1"),
  ]);
  await setClock(tenant, "-1 second");
  expect((await batch(tenant.api, Array(5).fill(event(3)))).status).toBe(202);
});

test("a source answers 503, spends neither key nor nonce, and counts nothing unverified or repeated", async () => {
  const tenant = await newTenant(app, { limits: { maxBytesPerDay: 10 } });
  await setClock(tenant, "1 hour");
  const { webhook } = await tenant.addWebhook({ profile: "plugin", brand: "B" });
  const source = await tenant.api.post("/sources", { adapter: "signed", webhookId: webhook.id });
  function send(id, nonce, secret = webhook.secret) {
    const [timestamp, body] = [String(nowInSeconds()), `{"id":"${id}","type":"a","data":"12345678"}`];
    const signature = `sha256=${createHmac("sha256", secret).update(`${timestamp}.${body}`).digest("hex")}`;
    const headers = { "x-b-timestamp": timestamp, "x-b-signature": signature, "x-b-nonce": nonce, "x-b-event-id": id };
    return post({ url: source.url, headers, body });
  }

  expect([(await send("1", "a", "wrong")).status, (await send("1", "a")).status]).toEqual([401, 200]);
  const refused = await send("2", "b");
  expect([refused.status, refused.headers.has("retry-after")]).toEqual([503, true]);
  expect((await tenant.api.get(`/sources/${source.id}/requests`)).data[0]).toMatchObject({
    accepted: false,
    explanation: expect.stringContaining("maxBytesPerDay"),
  });
  expect((await send("1", "c")).text).toBe('{"published":0,"duplicates":1}');
  await setClock(tenant, "-24 hours");
  expect((await send("2", "b")).text).toBe('{"published":1,"duplicates":0}');
});

test("a provider's batch over the rate is let in once all else has drained, and then paid off", async () => {
  const credentials = { username: "u", password: "p" };
  const { tenant, url, events } = await newSource(app, { adapter: "bandwidth", credentials });
  await setLimits(tenant, { maxEventsPerSecond: 2 });
  await setClock(tenant, "1 hour");
  const send = (...types) => post(signedBy.bandwidth(url, JSON.stringify(types.map((type) => ({ type }))), "u:p"));

  expect((await send(..."abcdefg")).status).toBe(200);
  const refused = await send("h");
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([503, "3"]);
  await setClock(tenant, "-3 seconds");
  expect((await send("h")).status).toBe(200);
  expect(await events()).toHaveLength(8);
});
