import { createHmac } from "node:crypto";
import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { startInstallation, useInstallation } from "@/testing/installation";
import { newSource, nowInSeconds, post, signedBy } from "@/testing/providers";
import { newTenant, POLLING, storedId } from "@/testing/tenant";
import { forgetOldInbound } from "./forget-old-inbound";

const MIB = 1024 * 1024;
const STRIPE = { adapter: "stripe", credentials: { signingSecret: "whsec_a" } };

const app = useInstallation({ workers: 0 });
const behindProxy = useInstallation({ workers: 0, settings: { trustedProxies: ["127.0.0.1/32"] } });

async function send(url, { id = "evt_1", size = 0, secret = "whsec_a", forwardedFor = "" } = {}) {
  const request = signedBy.stripe(url, `{"id":"${id}"}`.padEnd(size), secret);
  return (await post({ ...request, headers: { ...request.headers, "x-forwarded-for": forwardedFor } })).status;
}

test("the allow-list comes first, and goes by the real peer", async () => {
  const { url, tenant, source, requests } = await newSource(app, { ...STRIPE, allowedSourceIps: ["203.0.113.0/24"] });
  expect(await send(url, { forwardedFor: "203.0.113.9" })).toBe(403);
  expect(await send(url, { size: 5 * MIB + 1, secret: "whsec_wrong" })).toBe(403);
  expect((await requests())[0]).toMatchObject({ outcome: "address_not_allowed", address: "127.0.0.1" });
  await tenant.api.patch(`/sources/${source.id}`, { allowedSourceIps: ["2001:db8::/32", "127.0.0.1"] });
  expect(await send(url)).toBe(200);
});

test("behind a trusted proxy it goes by the hop that the proxy added", async () => {
  const { url } = await newSource(behindProxy, { ...STRIPE, allowedSourceIps: ["203.0.113.0/24"] });
  expect(await send(url, { forwardedFor: "198.51.100.1, 203.0.113.9" })).toBe(200);
  expect(await send(url, { forwardedFor: "203.0.113.9, 198.51.100.1" })).toBe(403);
  expect(await send(url)).toBe(403);
});

test("a body may have 5 MiB and not a byte more, with a length or chunked", async () => {
  const { url, events, requests } = await newSource(app, STRIPE);
  expect(await send(url, { size: 5 * MIB + 1, secret: "whsec_wrong" })).toBe(413);
  const body = new Blob([Buffer.alloc(5 * MIB + 1)]).stream();
  expect((await post({ url, body, duplex: "half" } as any)).status).toBe(413);
  expect((await requests())[0].outcome).toBe("too_large");
  expect(await send(url, { size: 5 * MIB })).toBe(200);
  expect(await events()).toHaveLength(1);
});

test("only the source's own URL is a door, and only while the source exists", async () => {
  const { url, tenant, source } = await newSource(app, STRIPE);
  expect(await send(url.replace("payments/stripe", "messaging/twilio"))).toBe(404);
  expect(await send(url.replace(/src_.*/, "nothing"))).toBe(404);
  expect((await post({ url, method: "GET" })).status).toBe(405);
  expect(await send(`${url}/`)).toBe(200);
  await tenant.api.delete(`/sources/${source.id}`);
  expect(await send(url)).toBe(404);
});

test("a flood of refusals is counted in few rows, and leaves accepted requests in view", async () => {
  const { url, requests } = await newSource(behindProxy, STRIPE);
  const flood = (count, optionsOf) => Promise.all(Array.from({ length: count }, (_, n) => send(url, optionsOf(n))));
  await send(url);
  await flood(60, () => ({ secret: "whsec_wrong" }));
  const alike = (await requests()).filter(({ accepted }) => !accepted);
  // Two, if a minute ended meanwhile.
  expect(alike.length).toBeLessThanOrEqual(2);
  expect(alike.reduce((sum, { count }) => sum + count, 0)).toBe(60);

  await flood(120, (n) => ({ secret: "whsec_wrong", forwardedFor: `203.0.113.${n}` }));
  expect((await requests()).map(({ accepted }) => accepted)).toEqual([...Array(100).fill(false), true]);
  await flood(110, (n) => ({ id: `evt_${n}` }));
  expect(await requests()).toHaveLength(200);
});

test("a duplicate key outlives its event, lasts 30 days and is then removed", async () => {
  const { url, tenant, source, outcomes } = await newSource(app, STRIPE);
  const sourceId = storedId("source", source.id);
  const keys = "hookwright.source_duplicate_key";
  async function pass(days) {
    await app.sql(`update ${keys} set expires_at = expires_at - $2::interval where source_id = $1`, sourceId, days);
    await forgetOldInbound(app.services, new AbortController().signal);
    return (await app.sql(`select count(*)::int from ${keys} where source_id = $1`, sourceId))[0].count;
  }
  await send(url);
  await app.sql("delete from hookwright.webhook_event where tenant_id = $1", storedId("tenant", tenant.id));
  await app.sql(`insert into ${keys} select $1, int4send(n), now() from generate_series(1, 4500) n`, sourceId);
  expect(await pass("29 days")).toBe(1);
  await send(url);
  expect(await pass("1 day")).toBe(0);
  await send(url);
  expect(await outcomes()).toEqual(["published", "duplicate", "published"]);
});

test("a request that makes more deliveries than one transaction may is stored in parts", async () => {
  const tenant = await newTenant(app);
  const tenantId = storedId("tenant", tenant.id);
  const { url } = await tenant.api.post("/sources", {
    adapter: "bandwidth",
    credentials: { username: "u", password: "p" },
  });
  // The deliveries are counted and routed, but not written, which would take seconds.
  await app.sql(`insert into hookwright.webhook_subscription select '${tenantId}', '*', gen_random_uuid() from generate_series(1, 5000);
    create function skip() returns trigger language plpgsql as $$ begin return null; end $$;
    create trigger skip before insert on hookwright.webhook_delivery_open for each row when (new.tenant_id = '${tenantId}') execute function skip()`);

  const body = JSON.stringify(Array.from({ length: 21 }, (_, n) => ({ n })));
  expect((await post({ url, body, headers: { authorization: `Basic ${btoa("u:p")}` } })).status).toBe(200);
  const commits =
    "select count(*)::int from hookwright.webhook_event where tenant_id = $1 group by xmin::text order by 1";
  expect(await app.sql(commits, tenantId)).toEqual([{ count: 1 }, { count: 20 }]);
});

test("a request whose events couldn't be stored is taken when it is retried", async () => {
  const { url, events } = await newSource(app, STRIPE);
  const log = vi.spyOn(app.services.log, "error").mockImplementation(() => undefined);
  await app.sql("alter table hookwright.webhook_event add constraint refuse check (false) not valid");
  expect(await send(url)).toBe(500);
  await app.sql("alter table hookwright.webhook_event drop constraint refuse");
  log.mockRestore();
  expect(await send(url)).toBe(200);
  expect(await events()).toHaveLength(1);
});

test("with the database down the answer is 503, and the retry is taken once it is back", async () => {
  const settings: any = { logLevel: "silent" };
  const sockets = new Set<Socket>();
  let isDown = false;
  let database: URL;
  const proxy = createServer((client) => {
    if (isDown) return void client.destroy();
    const server = connect(Number(database.port), database.hostname);
    for (const socket of [client, server]) sockets.add(socket.on("error", () => undefined));
    client.pipe(server).pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const own = await startInstallation({
    workers: 0,
    settings,
    async prepare(databaseUrl) {
      database = new URL(databaseUrl);
      settings.databaseUrl = databaseUrl.replace(database.host, `127.0.0.1:${(proxy.address() as AddressInfo).port}`);
    },
  });
  onTestFinished(async () => {
    isDown = false;
    await own.stop();
    proxy.close();
  });

  const { api } = await newTenant(own);
  const { id: webhookId, secret } = await api.post("/webhooks", { inbox: true, profile: "plugin" });
  const [plugin, stripe] = [
    await api.post("/sources", { adapter: "signed", webhookId }),
    await api.post("/sources", STRIPE),
  ];
  const [timestamp, body] = [String(nowInSeconds()), '{"id":"p1","type":"ping","data":1}'];
  const headers = {
    "x-hookwright-timestamp": timestamp,
    "x-hookwright-signature": `sha256=${createHmac("sha256", secret).update(`${timestamp}.${body}`).digest("hex")}`,
    "x-hookwright-nonce": "n",
    "x-hookwright-event-id": "p1",
  };

  isDown = true;
  for (const socket of sockets) socket.destroy();
  const answer = await post({ url: plugin.url, headers, body });
  expect([answer.status, answer.headers.get("retry-after"), await send(stripe.url)]).toEqual([503, "2", 503]);

  isDown = false;
  await vi.waitFor(() => api.get("/health"), POLLING);
  expect([(await post({ url: plugin.url, headers, body })).status, await send(stripe.url)]).toEqual([200, 200]);
  expect((await api.get("/events")).data).toHaveLength(2);
});
