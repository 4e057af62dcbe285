import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newSource, post, signedBy } from "@/testing/providers";
import { newTenant, POLLING, storedId } from "@/testing/tenant";
import { storeEvents } from "./store-events";

const app = useInstallation({ workers: 0 });

const event = (fields = {}) => ({ type: "a", data: 1, ...fields });
const batch = (api, events) => api.request("POST", "/events/batch", { events: events.map(event) });
const single = (api, fields?) => api.request("POST", "/events", event(fields));
const dataIn = async ({ id }) =>
  (
    await app.sql("select data from hookwright.webhook_event where tenant_id = $1 order by id", storedId("tenant", id))
  ).map(({ data }) => JSON.parse(data));
/** As another process would, which leaves this one's memory of the keys as it is. */
const change = ({ id }, assignment) =>
  app.sql(`update hookwright.tenant set ${assignment} where id = $1`, storedId("tenant", id));

test("with a platform key each event names its tenant in any form, and the header stands in for the rest", async () => {
  const [a, b] = await Promise.all([newTenant(app), newTenant(app, { externalId: "Kunde Ü1" })]);
  const webhook = await b.api.post("/webhooks", { inbox: true, code: "only-b" });
  const events = [
    { tenant: a.slug, data: 1, idempotencyKey: "k" },
    { tenant: " external:Kunde Ü1", data: 2, idempotencyKey: "k", webhookCode: "only-b" },
    { tenant: a.id.toLowerCase(), data: 3, idempotencyKey: "other" },
  ];
  const first = await batch(app.platform, events);
  expect(first.body.events.map(({ deliveries }) => deliveries[0]?.webhookId)).toEqual([
    undefined,
    webhook.id,
    undefined,
  ]);
  expect(await batch(app.platform, events)).toMatchObject({ status: 200, body: first.body });

  const inA = app.platform.with({ "hookwright-tenant": a.slug });
  await batch(inA, [{ data: 4 }, { tenant: b.id, data: 5 }]);
  await single(app.platform, { tenant: b.slug, data: 6 });
  await single(inA, { tenant: b.slug, data: 7 });
  expect([await dataIn(a), await dataIn(b)]).toEqual([
    [1, 3, 4],
    [2, 5, 6, 7],
  ]);
});

test("one bad name refuses the whole batch, and tells nobody else whether a tenant exists", async () => {
  const [own, other] = await Promise.all([newTenant(app), newTenant(app, { externalId: "Cus_1" })]);
  const refused = await batch(app.platform, [{ tenant: own.slug }, { tenant: "external:cus_1" }, {}]);
  expect([refused.status, Object.keys(refused.body.error.fields)]).toEqual([
    422,
    ["events.1.tenant", "events.2.tenant"],
  ]);
  for (const reply of [await batch(app.platform, [{}]), await single(app.platform)])
    expect([reply.status, reply.body.error.code]).toEqual([400, "tenant_required"]);

  for (const api of [own.api, await own.signIn("OWNER"), await own.openPortal("ADMIN", ["publish"])]) {
    const known = await batch(api, [{ tenant: own.id }, { tenant: other.slug }]);
    expect([known.status, Object.keys(known.body.error.fields)]).toEqual([422, ["events.1.tenant"]]);
    expect((await batch(api, [{ tenant: own.id }, { tenant: "nobody" }])).text).toBe(known.text);
    expect((await single(api, { tenant: other.id })).status).toBe(422);
  }
  await single(own.api, { tenant: own.slug, data: "own" });
  expect([await dataIn(own), await dataIn(other)]).toEqual([["own"], []]);
});

test("batches over many tenants share one part of the connections", async () => {
  const [quiet, ...flooded] = await Promise.all(Array.from({ length: 9 }, () => newTenant(app)));
  const holder = new pg.Client(app.settings.databaseUrl);
  await holder.connect();
  onTestFinished(() => holder.end());
  await holder.query(`create function hold() returns trigger language plpgsql set lock_timeout = 0 as
    $$ begin perform pg_advisory_xact_lock_shared(7); return new; end $$;
    create trigger hold before insert on hookwright.webhook_event for each row when (new.type = 'held') execute function hold();
    select pg_advisory_lock(7)`);
  const flood = flooded.map(({ id }) => batch(app.platform, [{ tenant: id, type: "held" }, { tenant: quiet.id }]));
  const waiting = `select from pg_locks where objid = 7 and not granted
    and database = (select oid from pg_database where datname = current_database())`;
  await expect.poll(async () => (await holder.query(waiting)).rowCount, POLLING).toBeGreaterThanOrEqual(4);

  expect((await batch(quiet.api, [{}])).status).toBe(202);
  expect((await holder.query(waiting)).rowCount).toBe(4);
  await holder.query("select pg_advisory_unlock(7)");
  expect((await Promise.all(flood)).map(({ status }) => status)).toEqual(Array(8).fill(202));
});

test("a remembered key follows its tenant's suspension, new external id and deletion at once", async () => {
  const { tenant, url } = await newSource(app, { adapter: "stripe", credentials: { signingSecret: "whsec_a" } });
  const heir = await newTenant(app);
  await change(tenant, "external_id = 'moving'");
  const platform = app.platform.with({ "hookwright-tenant": "external:moving" });
  const inbound = async (id) => (await post(signedBy.stripe(url, `{"id":"${id}"}`, "whsec_a"))).status;
  const everyWayIn = async (id) => [
    (await single(tenant.api)).status,
    (await single(platform)).status,
    await inbound(id),
    (await app.sql("select hookwright.try_publish($1, 'a', '1') is not null as stored", tenant.id))[0].stored,
  ];
  expect(await everyWayIn("evt_1")).toEqual([202, 202, 200, true]);
  await change(tenant, "status = 'SUSPENDED'");
  expect(await everyWayIn("evt_2")).toEqual([403, 202, 200, true]);
  await change(tenant, "status = 'ACTIVE'");
  expect(await everyWayIn("evt_3")).toEqual([202, 202, 200, true]);
  expect(await dataIn(tenant)).toHaveLength(11);

  await change(tenant, "external_id = null");
  await change(heir, "external_id = 'moving'");
  await single(platform, { data: "moved" });
  expect(await dataIn(heir)).toEqual(["moved"]);

  await single(tenant.api);
  await Promise.all([tenant, heir].map((each) => change(each, "status = 'ERASING'")));
  expect(await everyWayIn("evt_4")).toEqual([401, 404, 404, false]);
  expect((await batch(app.platform, [{ tenant: tenant.id }])).status).toBe(422);
  const late = { tenantId: storedId("tenant", tenant.id), type: "a", data: Buffer.from("1") };
  expect(await storeEvents(app.services.pool, [late])).toEqual([undefined]);
  expect([(await dataIn(tenant)).length, (await dataIn(heir)).length]).toEqual([12, 1]);
});

test("a thousand names cost no more statements than two", async () => {
  const tenants = await Promise.all([newTenant(app), newTenant(app)]);
  await app.sql(`insert into hookwright.tenant (id, slug, name, brand, default_profile, api_version)
    select gen_random_uuid(), 'many-' || n, 'Many', 'Many', 'standard', '1' from generate_series(0, 999) as n`);
  const statements = vi.fn();
  app.services.hotPool.on("acquire", statements);
  await batch(
    app.platform,
    tenants.map(({ slug }) => ({ tenant: slug })),
  );
  const forTwo = statements.mock.calls.length;

  const tags = [..."abcdefghij"];
  const unset = { idempotencyKey: null, apiKeyId: null, webhookCode: null, occurredAt: null, apiVersion: null };
  const full = Array.from({ length: 1000 }, (_, n) => ({ tenant: `many-${n}`, tags, ...unset }));
  expect((await batch(app.platform, full)).status).toBe(202);
  expect(statements).toHaveBeenCalledTimes(2 * forTwo);
});
