import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newReceiver, newTenant } from "@/testing/tenant";
import { verifiers } from "@/testing/verifiers";
import { enforcedSchemas, findSchemaProblems, refreshEnforcedSchemas } from "./enforced-schemas";

const app = useInstallation();
const PATH = "/platform/event-types";
const put = (eventTypes: object[]) => app.platform.put(PATH, { eventTypes });
const EXAMPLE = '{ "id":9007199254740993, "total":1.10 }';

test("the list replaces the catalogue, says what changed, and reads back in the same form", async () => {
  await put([{ name: "kept" }, { name: "edited" }, { name: "dropped" }]);
  const body = `{"eventTypes":[{"name":" Edited ","example":${EXAMPLE},"schema":{ "maximum":1e2 }},{"name":"kept"},{"name":"new"}]}`;
  const changes = {
    added: ["new"],
    changed: [{ name: "Edited", fields: ["name", "schema", "example"] }],
    removed: ["dropped"],
  };
  expect((await app.platform.request("PUT", `${PATH}?dryRun`, body)).status).toBe(422);
  expect(await app.platform.put(`${PATH}?dryRun=true`, body)).toMatchObject(changes);
  expect(await app.platform.put(PATH, body)).toMatchObject(changes);

  const { text } = await app.platform.request("GET", PATH);
  expect(text).toContain(`"schema":{ "maximum":1e2 },"example":${EXAMPLE},`);
  expect(await app.platform.put(PATH, text)).toMatchObject({ added: [], changed: [], removed: [] });

  for (const [eventTypes, field] of [
    [[{ name: "a" }, { name: "A" }], "eventTypes.1.name"],
    [[{ name: "Hookwright.own" }], "eventTypes.0.name"],
    [[{ name: "a", enforceSchema: true }], "eventTypes.0.schema"],
    [[{ name: "a", schema: { title: "a".repeat(256 * 1024) } }], "eventTypes.0.schema"],
    [[{ name: "a", schema: { minimum: "1" } }], "eventTypes.0.schema.minimum"],
    [[{ name: "a", schema: { required: ["id"] }, example: {} }], "eventTypes.0.example.id"],
    [Array.from({ length: 1001 }, (_, n) => ({ name: `t${n}` })), "eventTypes"],
  ]) {
    const { status, body } = await app.platform.request("PUT", PATH, { eventTypes });
    expect([status, Object.keys(body.error.fields)]).toEqual([422, [field]]);
  }
  expect((await app.platform.request("GET", PATH)).text).toBe(text);

  await Promise.all(Array.from("abcdefgh", (name) => put([{ name }])));
  expect((await app.platform.get(PATH)).eventTypes).toHaveLength(1);
});

test("a tenant sees one entry for a name, whose id and page outlast publishing and syncing", async () => {
  await put([]);
  const { api, publish } = await newTenant(app);
  const older = await api.post("/event-types", { name: "ORDER.MADE", description: "Mine" });
  const eventTypes = ["order.made", "order.paid", "order.sent"].map((name) => ({ name, description: "Ours" }));
  await put(eventTypes);
  await publish({ type: "own" });

  const seen = [];
  for (let cursor = ""; cursor !== null;) {
    const page = await api.get(`/event-types?limit=1&cursor=${cursor}`);
    seen.push(...page.data);
    cursor = page.nextCursor;
    await publish({ type: "Order.Paid" });
    await put(eventTypes.map((type) => ({ ...type, deprecated: true })));
  }
  expect(seen.map(({ name }) => name)).toEqual(["own", "order.sent", "order.paid", "order.made"]);
  expect(await api.get(`/event-types/${older.id}`)).toMatchObject({
    id: older.id,
    description: "Ours",
    isPlatformType: true,
  });

  const other = await newTenant(app);
  expect((await other.api.get("/event-types")).data).toHaveLength(3);
  expect((await other.api.request("GET", `/event-types/${older.id}`)).status).toBe(404);
  await put([]);
  expect((await api.get("/event-types")).data).toMatchObject([{ name: "Order.Paid" }, { name: "own" }, older]);
});

test("a tenant can't change the platform's part of a type, but has a refresh URL of its own", async () => {
  await put([{ name: "file.ready", description: "Ours" }]);
  const [tenant, other] = [await newTenant(app), await newTenant(app)];
  const { api } = tenant;
  const [{ id }] = (await api.get("/event-types")).data;
  const path = `/event-types/${id}`;
  for (const [method, target, body, code] of [
    ["PATCH", path, { description: "Mine" }, "platform_type"],
    ["PATCH", path, { example: 1 }, "platform_type"],
    ["DELETE", path, undefined, "platform_type"],
    ["POST", "/event-types", { name: "File.Ready" }, "type_exists"],
  ]) {
    expect((await api.request(method, target, body)).body.error.code).toBe(code);
  }

  const service = await newReceiver((_request, response) => response.end('{"url":"fresh"}'));
  const saved = await api.patch(path, { description: "Ours", refreshUrl: service.url });
  expect(saved.id).toBe(id);
  expect(await (await tenant.signIn("OWNER")).post(`${path}/reveal-secret`)).toMatchObject({
    secret: saved.refreshSecret,
  });
  expect((await other.api.get(path)).refreshUrl).toBeNull();
  await put([]);
  const { receiver } = await tenant.addWebhook({ profile: "automation" });
  await tenant.deliveryWhen(await tenant.publish({ type: "file.ready", data: { url: null } }), { status: "SUCCESS" });
  expect(String(receiver.requests[0].body)).toBe('{"url":"fresh"}');
});

test("a type's example is sent as a signed test, byte for byte", async () => {
  await app.platform.put(PATH, `{"eventTypes":[{"name":"invoice.paid","example":${EXAMPLE}}]}`);
  const { api, addWebhook } = await newTenant(app);
  const { webhook, receiver } = await addWebhook({ profile: "standard" });
  const send = (eventType) => api.request("POST", "/webhooks/test-signature", { webhookId: webhook.id, eventType });
  expect((await send(" Invoice.Paid")).body.statusCode).toBe(200);
  verifiers.standard(receiver.requests[0], webhook.secret);
  expect(String(receiver.requests[0].body)).toContain(EXAMPLE);
  expect(JSON.parse(receiver.requests[0].body).type).toBe("invoice.paid");
  expect((await send("invoice.lost")).body.error.fields).toHaveProperty("eventType");
});

test("the version follows what is enforced, and an outdated copy refuses nothing that fits by now", async () => {
  const type = { name: "Job.Done", schema: { type: "string" }, enforceSchema: true };
  const check = () => findSchemaProblems(app.services, { tenantId: "one", type: "job.DONE", data: Buffer.from("1") });
  await put([type]);
  const { version } = await refreshEnforcedSchemas(app.services);
  await put([
    { ...type, description: "New" },
    { name: "loose", schema: false },
  ]);
  expect(await check()).toEqual({ data: "Must be string." });
  expect(enforcedSchemas(app.services).version).toBe(version);
  const enforced = await app.sql("select hookwright.enforces_schema(name) as is from unnest($1::text[]) name", [
    "JOB.done",
    "loose",
  ]);
  expect(enforced).toEqual([{ is: true }, { is: false }]);

  await put([{ ...type, schema: { type: "number" } }]);
  expect(await check()).toBeNull();
});
