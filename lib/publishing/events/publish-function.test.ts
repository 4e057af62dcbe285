import { randomBytes } from "node:crypto";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { publishInTransaction } from "@/examples/prisma-transaction/publish-in-transaction";
import { useInstallation } from "@/testing/installation";
import { newTenant, POLLING, storedId } from "@/testing/tenant";

const app = useInstallation();
const PUBLISH = "select hookwright.publish($1, $2, $3, $4) as id";

/** Another application's connection, under a role of its own. */
async function connectAs(...grants) {
  const role = `app_${randomBytes(6).toString("hex")}`;
  await app.sql(`create role ${role}`);
  for (const grant of grants) await app.sql(`grant ${grant} to ${role}`);
  const client = new pg.Client(app.settings.databaseUrl);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(`set role ${role}; set timezone = 'America/Sao_Paulo'`);
  return client;
}
const connectGranted = () => connectAs("usage on schema hookwright", "execute on function hookwright.publish");

test("in a Prisma transaction, a commit sends the event and a rollback sends nothing", async () => {
  const tenant = await newTenant(app);
  const { receiver } = await tenant.addWebhook();
  const event = { tenant: tenant.slug, type: "order.created" };
  const undone = app.services.db.$transaction(async (tx) => {
    await publishInTransaction(tx, { ...event, data: "rolled back" });
    throw new Error("The payment failed");
  });
  await expect(undone).rejects.toThrow("The payment failed");
  const id = await app.services.db.$transaction(async (tx) => {
    expect(await publishInTransaction(tx, { ...event, tenant: "external:nobody", data: 1 })).toBeNull();
    return publishInTransaction(tx, { ...event, data: { z: 1, a: 2 }, tags: ["order:7"] });
  });

  const [{ body }] = await receiver.waitFor(1);
  expect(body.toString()).toMatch(new RegExp(`^{"id":"${id}",.*"data":{"z":1,"a":2}}$`));
  expect((await tenant.api.get("/events")).data).toMatchObject([{ id }]);
  await expect
    .poll(async () => (await tenant.api.get("/event-types")).data, POLLING)
    .toMatchObject([{ name: "order.created" }]);
});

test("one that is left open holds up no other tenant, nor its own tenant's other work", async () => {
  const [own, other] = await Promise.all([newTenant(app), newTenant(app)]);
  const [ownHook, otherHook] = await Promise.all([own.addWebhook({ profile: "partner" }), other.addWebhook()]);
  const client = await connectGranted();
  await client.query("begin");
  await client.query(PUBLISH, [own.slug, "order.created", '"open"', "held-key"]);

  const sameKey = own.api.request("POST", "/events", {
    type: "order.created",
    data: "open",
    idempotencyKey: "held-key",
  });
  await Promise.all([
    other.publish(),
    own.publish({ data: "beside" }),
    own.api.patch(`/webhooks/${ownHook.webhook.id}`, { code: "renamed" }),
  ]);
  await Promise.all([otherHook.receiver.waitFor(1), ownHook.receiver.waitFor(1)]);
  expect(await sameKey).toMatchObject({ status: 503, body: { error: { code: "idempotency_key_busy" } } });

  await client.query("commit");
  expect((await ownHook.receiver.waitFor(2)).map(({ body }) => body.toString())).toEqual(['"beside"', '"open"']);
});

test("it keeps the data's bytes, and shares idempotency keys with the API", async () => {
  const tenant = await newTenant(app);
  const { receiver } = await tenant.addWebhook({ profile: "partner" });
  const client = await connectGranted();
  const data = '{"id": 9007199254740993, "p":5.0, "a":"é\\u0000"}';
  const publish = async (text) => (await client.query(PUBLISH, [` ${tenant.slug}`, "a.b", text, "job-7"])).rows[0].id;

  const id = await publish(`\n${data}\n`);
  expect(await publish(data)).toBe(id);
  const repeat = await tenant.api.request("POST", "/events", `{"type":"a.b","idempotencyKey":"job-7","data":${data}}`);
  expect([repeat.status, repeat.body.id]).toEqual([200, id]);
  await expect(publish("2")).rejects.toMatchObject({ code: "23505", message: expect.stringContaining(id) });
  expect((await receiver.waitFor(1))[0].body.toString()).toBe(data);
  expect(Math.abs(Date.parse((await tenant.api.get(`/events/${id}`)).createdAt) - Date.now())).toBeLessThan(60_000);
});

test("it takes any name of the tenant, and a repeat of an erased event stores nothing, as by the API", async () => {
  const tenant = await newTenant(app, { externalId: "Kunde Ü" });
  const client = await connectGranted();
  const publish = async (name, type = "a") => (await client.query(PUBLISH, [name, type, '"private"', "k"])).rows[0].id;
  const id = await publish("external:Kunde Ü");
  await app.sql(
    "update hookwright.webhook_event set data = 'null', erased_at = now() where id = $1",
    storedId("event", id),
  );

  expect(await publish(tenant.id)).toBe(id);
  await expect(publish(tenant.slug, "b")).rejects.toMatchObject({ code: "23505" });
  const event = { type: "a", data: "private", idempotencyKey: "k" };
  expect(await tenant.api.request("POST", "/events", event)).toMatchObject({ status: 200, body: { id } });
  expect((await tenant.api.request("POST", "/events/batch", { events: [event] })).status).toBe(200);
  expect((await tenant.api.get(`/events/${id}`)).data).toBeNull();
});

test("tags are cleaned and refused alike here, by the API and in a batch", async () => {
  const tenant = await newTenant(app);
  const event = (tags) => ({ type: "a", data: 1, tags });
  const waysIn = [
    async (tags) =>
      (await app.sql("select hookwright.try_publish($1, 'a', '1', tags => $2) as id", tenant.slug, tags))[0],
    (tags) => tenant.api.post("/events", event(tags)),
    async (tags) => (await tenant.api.post("/events/batch", { events: [event(null), event(tags)] })).events[1],
  ];
  const ten = ["Order 1042", 'a "b", {c}\\', "Łódź", "x".repeat(128), ..."fedcba"];
  for (const publish of waysIn) {
    async function stored(tags) {
      const id = storedId("event", (await publish(tags)).id);
      return (await app.sql("select tags from hookwright.webhook_event where id = $1", id))[0].tags;
    }
    expect(await stored([" Order 1042\n", "ORDER 1042", ...ten])).toEqual(ten);
    expect(await stored([])).toBeNull();
    for (const bad of [[...ten, "g"], [" "], [null], ["x".repeat(129)]])
      await expect(publish(bad)).rejects.toThrow("tags");
  }
});

test.each([
  ["tenant_slug", ["nobody", "a", "1", null]],
  ["tenant_slug", ["external:Nobody", "a", "1", null]],
  ["type", [undefined, "a b", "1", null]],
  ["type", [undefined, "é", "1", null]],
  ["type", [undefined, "Hookwright.test", "1", null]],
  ["data", [undefined, "a", null, null]],
  ["idempotency_key", [undefined, "a", "1", " "]],
])("a bad %s is named", async (name, [slug, ...rest]) => {
  const values = [slug ?? (await newTenant(app)).slug, ...rest];
  await expect((await connectGranted()).query(PUBLISH, values)).rejects.toMatchObject({
    code: "22023",
    message: expect.stringMatching(`^${name}: `),
  });
});

test("only a role that was granted it may call it, and the grant opens no table", async () => {
  const { slug } = await newTenant(app);
  const denied = { code: "42501" };
  await expect(
    (await connectAs("usage on schema hookwright")).query(PUBLISH, [slug, "a", "1", null]),
  ).rejects.toMatchObject(denied);
  await expect((await connectGranted()).query("select from hookwright.webhook_event")).rejects.toMatchObject(denied);
});

test.each(["publish", "try_publish"])("%s serves nobody while it is open to all, as after a restore", async (name) => {
  const { slug } = await newTenant(app);
  await app.sql(`grant execute on function hookwright.${name} to public`);
  onTestFinished(async () => void (await app.sql(`revoke all on function hookwright.${name} from public`)));
  await expect(
    (await connectAs("usage on schema hookwright")).query(`select hookwright.${name}($1, 'a', '1')`, [slug]),
  ).rejects.toMatchObject({ code: "42501", message: `hookwright.${name} is open to every role, so it serves none.` });
});
