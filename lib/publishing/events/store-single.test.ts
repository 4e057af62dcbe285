import { once } from "node:events";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { WAKE_CHANNEL } from "@/lib/foundation/jobs/lane-waker";
import { useInstallation } from "@/testing/installation";
import { newTenant, POLLING, storedId } from "@/testing/tenant";
import { storeSingle } from "./store-single";

const app = useInstallation({ workers: 0 });

async function connect() {
  const client = new pg.Client(app.settings.databaseUrl);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

/** Routing reads nothing else of a webhook. */
function addSubscribers(tenant, count) {
  return app.sql(
    "insert into hookwright.webhook_subscription select $1, '*', gen_random_uuid() from generate_series(1, $2)",
    storedId("tenant", tenant.id),
    count,
  );
}

/** A statement that stores an event of the type `slow` goes on until the function returned is called. */
async function slowDown() {
  const holder = await connect();
  await holder.query(`create or replace function hold() returns trigger language plpgsql set lock_timeout = 0 as
    $$ begin perform pg_advisory_xact_lock_shared(7); return new; end $$;
    create or replace trigger hold before insert on hookwright.webhook_event for each row when (new.type = 'slow') execute function hold();
    select pg_advisory_lock(7)`);
  return () => holder.query("select pg_advisory_unlock(7)");
}

const send = ({ api }, event) => api.request("POST", "/events", { type: "a", data: 1, ...event });

test.each([
  ["many deliveries", 300, 1],
  ["a big payload", 1, "x".repeat(300_000)],
])("an event with %s holds up no other tenant", async (_weight, subscribers, data) => {
  const [heavy, other] = await Promise.all([newTenant(app), newTenant(app)]);
  await addSubscribers(heavy, subscribers);
  const finish = await slowDown();
  const sent = [1, 2, 3].map(() => send(heavy, { type: "slow", data }));
  await expect.poll(() => app.sql("select from pg_locks where objid = 7 and not granted"), POLLING).toHaveLength(1);

  expect((await send(other, {})).status).toBe(202);
  await finish();
  for (const { body } of await Promise.all(sent)) expect(body.deliveries).toHaveLength(subscribers);
});

test("too many deliveries are refused at once: in a batch for good, and in single events for now", async () => {
  const tenant = await newTenant(app);
  await addSubscribers(tenant, 5000);
  const events = Array.from({ length: 1000 }, (_, n) => ({ type: `a.${n % 2}`, data: n }));
  expect(await tenant.api.request("POST", "/events/batch", { events })).toMatchObject({
    status: 422,
    body: { error: { fields: { events: "These would make over 100,000 deliveries. Send 20 or fewer at a time." } } },
  });

  const finish = await slowDown();
  const sent = Array.from({ length: 41 }, () => send(tenant, { type: "slow" }));
  expect((await Promise.race(sent)).body.error.code).toBe("overloaded");
  await app.sql("delete from hookwright.webhook_subscription where tenant_id = $1", storedId("tenant", tenant.id));
  await finish();
  expect((await Promise.all(sent)).filter(({ status }) => status === 202)).toHaveLength(40);
  expect((await tenant.api.get("/events")).data).toHaveLength(40);
});

test("a key that an open transaction holds leaves its batch whole, and its publish goes on after a rollback", async () => {
  const [tenant, holder] = await Promise.all([newTenant(app), connect()]);
  const tenantId = storedId("tenant", tenant.id);
  await holder.query(`begin; select hookwright.publish('${tenant.slug}', 'a', '1', 'key-7')`);
  const outcomes = await Promise.all(
    Array.from({ length: 20 }, (_, n) =>
      storeSingle(app.services, { event: { tenantId, type: "a", data: Buffer.from("1"), idempotencyKey: `key-${n}` } }),
    ),
  );
  expect(outcomes[7]).toMatchObject({ reason: "key_busy" });
  const commits = "select count(*)::int from hookwright.webhook_event where tenant_id = $1 group by xmin::text";
  expect(await app.sql(commits, tenantId)).toEqual([{ count: 19 }]);

  // More than the tenant has connections.
  const waiting = Array.from({ length: 10 }, () => send(tenant, { idempotencyKey: "key-7" }));
  await tenant.api.post("/events/batch", { events: [{ type: "a", data: 2 }] });
  await holder.query("rollback");
  expect((await Promise.all(waiting)).map(({ status }) => status).sort()).toEqual([...Array(9).fill(200), 202]);
});

test("a new type that an open transaction is listing holds up no other tenant", async () => {
  const [own, other, holder] = await Promise.all([newTenant(app), newTenant(app), connect()]);
  await holder.query(`begin; insert into hookwright.event_type (id, tenant_id, name)
    values (gen_random_uuid(), '${storedId("tenant", own.id)}', 'a')`);
  const [waiting, free] = [own, other].map(({ id }) =>
    storeSingle(app.services, { event: { tenantId: storedId("tenant", id), type: "a", data: Buffer.from("1") } }),
  );
  expect(await free).toMatchObject({ deliveries: [] });
  await holder.query("commit");
  expect(await waiting).toMatchObject({ deliveries: [] });
});

test("with a key that was seen before, one statement checks it, stores the event and wakes the lane", async () => {
  const [tenant, listener] = await Promise.all([newTenant(app), connect()]);
  const webhook = await tenant.api.post("/webhooks", { inbox: true });
  const platform = { api: app.platform.with({ "hookwright-tenant": tenant.slug }) };
  await app.sql("update hookwright.tenant set api_version = 'edited' where slug = $1", tenant.slug);
  // The first publish after a change of the tenant reads its key afresh.
  for (const publisher of [tenant, platform]) await send(publisher, {});
  await listener.query(`listen ${WAKE_CHANNEL}`);
  const statements = vi.fn();
  for (const pool of [app.services.pool, app.services.hotPool]) pool.on("acquire", statements);

  const heard = once(listener, "notification");
  const sent = [await send(tenant, {}), await send(platform, {})];
  expect(statements).toHaveBeenCalledTimes(2);
  expect((await heard)[0].payload).toBe(storedId("webhook", webhook.id));
  for (const { body } of sent) expect((await tenant.api.get(`/events/${body.id}`)).apiVersion).toBe("edited");
});

test.each([{}, { idempotencyKey: "first" }, { type: "no spaces" }, { webhookCode: "nobody" }])(
  "a key that another process has revoked gets 401 for its next publish, %j",
  async (event) => {
    const tenant = await newTenant(app);
    await send(tenant, { idempotencyKey: "first" });
    await app.sql(
      "update hookwright.api_key set revoked_at = now() where id = $1",
      storedId("apiKey", tenant.apiKey.id),
    );
    expect((await send(tenant, event)).status).toBe(401);
    expect((await app.platform.with({ "hookwright-tenant": tenant.slug }).get("/events")).data).toHaveLength(1);
  },
);
