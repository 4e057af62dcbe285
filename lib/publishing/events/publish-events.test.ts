import { request } from "node:http";
import { describe, expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });
const MIB = 1024 * 1024;

async function tenantWith(...webhooks) {
  const tenant = await newTenant(app);
  const made = [];
  for (const fields of webhooks) made.push(await tenant.api.post("/webhooks", { inbox: true, ...fields }));
  const codeOf = new Map(made.map(({ id, code }) => [id, code]));
  return {
    ...tenant,
    send: (body, headers?) => tenant.api.request("POST", "/events", body, headers),
    sendBatch: (events, headers?) => tenant.api.request("POST", "/events/batch", { events }, headers),
    stored: async () => (await tenant.api.get("/events?limit=250")).data,
    receiversOf: async (event, api = tenant.api) =>
      (await api.post("/events", { data: 1, ...event })).deliveries.map(({ webhookId }) => codeOf.get(webhookId)),
  };
}

describe("routing", () => {
  test("goes by type, prefix and star, in any letter case", async () => {
    const tenant = await tenantWith(
      { code: "all" },
      { code: "exact", events: ["tts.job.completed"] },
      { code: "prefix", events: [" TTS.job.* "] },
      { code: "other", events: ["tts.jobs.*", "tts"] },
    );
    expect(await tenant.receiversOf({ type: "tts.job.completed" })).toEqual(["all", "exact", "prefix"]);
    expect(await tenant.receiversOf({ type: "tts.JOB.part.done" })).toEqual(["all", "prefix"]);
    expect(await tenant.receiversOf({ type: "tts.job" })).toEqual(["all"]);
  });

  test("follows every edit of a webhook, and sends once however many of its patterns match", async () => {
    const tenant = await newTenant(app);
    const { webhook } = await tenant.addWebhook({ events: ["job.done", "job.*", "*"] });
    const edit = (fields) => tenant.api.patch(`/webhooks/${webhook.id}`, fields);
    const reached = async (type) => (await tenant.api.post("/events", { type, data: 1 })).deliveries.length;
    expect(await reached("job.done")).toBe(1);

    await edit({ events: ["Order.*"] });
    expect([await reached("job.done"), await reached("order.paid")]).toEqual([0, 1]);
    await edit({ apiKeyId: (await tenant.api.post("/api-keys", { name: "Another" })).id });
    expect(await reached("order.paid")).toBe(0);
    await edit({ apiKeyId: null });
    expect(await reached("order.paid")).toBe(1);
    await tenant.api.delete(`/webhooks/${webhook.id}`);
    expect(await reached("order.paid")).toBe(0);
  });

  test("webhookCode names one webhook, whatever it subscribes to", async () => {
    const tenant = await tenantWith({ code: "all" }, { code: "Billing", events: ["invoice.paid"] });
    expect(await tenant.receiversOf({ type: "order.created", webhookCode: "billing" })).toEqual(["Billing"]);
    const unknown = await tenant.send({ type: "a", data: 1, webhookCode: "nobody" });
    expect([unknown.status, Object.keys(unknown.body.error.fields)]).toEqual([422, ["webhookCode"]]);
  });

  test("a webhook that is scoped to a key gets only that key's events", async () => {
    const tenant = await tenantWith({ code: "all" });
    const other = await tenant.api.post("/api-keys", {});
    await tenant.api.post("/webhooks", { inbox: true, apiKeyId: other.id });
    const asOther = app.anonymous.with({ authorization: `Bearer ${other.key}` });
    const asPlatform = app.platform.with({ "hookwright-tenant": tenant.slug });

    expect(await tenant.receiversOf({ type: "a" })).toHaveLength(1);
    expect(await tenant.receiversOf({ type: "a" }, asOther)).toHaveLength(2);
    expect(await tenant.receiversOf({ type: "a" }, asPlatform)).toHaveLength(1);
    expect(await tenant.receiversOf({ type: "a", apiKeyId: other.id }, asPlatform)).toHaveLength(2);
    const foreign = await tenant.send({ type: "a", data: 1, apiKeyId: (await newTenant(app)).apiKey.id });
    expect(Object.keys(foreign.body.error.fields)).toEqual(["apiKeyId"]);
  });

  test("simultaneous publishes of two tenants each get their own answer", async () => {
    const tenants = await Promise.all([tenantWith({}), tenantWith({}, {})]);
    const sent = await Promise.all(
      Array.from({ length: 40 }, (_, n) => tenants[n % 2].send({ type: "a", data: "é".repeat(n) })),
    );
    for (const [n, { status, body }] of sent.entries()) {
      expect([status, body.deliveries.length]).toEqual([202, 1 + (n % 2)]);
      expect((await tenants[n % 2].api.get(`/events/${body.id}`)).data).toBe("é".repeat(n));
    }
  });
});

describe("idempotency", () => {
  const event = { type: "job.done", data: { id: 7 }, idempotencyKey: "job-7" };

  test("many simultaneous repeats store one event, and all get its answer", async () => {
    const tenant = await tenantWith({}, {});
    const replies = await Promise.all(Array.from({ length: 20 }, () => tenant.send(event)));
    expect(replies.map(({ status }) => status).sort()).toEqual([...Array(19).fill(200), 202]);
    expect(new Set(replies.map(({ text }) => text)).size).toBe(1);
    expect(await tenant.stored()).toHaveLength(1);
  });

  test("the header is the same key, and another tenant's key is another", async () => {
    const [tenant, other] = await Promise.all([tenantWith(), tenantWith()]);
    const first = await tenant.send(event);
    const { idempotencyKey, ...bare } = event;
    expect((await tenant.send(bare, { "idempotency-key": idempotencyKey })).body.id).toBe(first.body.id);
    expect((await tenant.send(event, { "idempotency-key": "another" })).status).toBe(422);
    expect((await other.send(event)).status).toBe(202);
  });

  test.each([{ type: "job.failed" }, { data: { id: 8 } }, { webhookCode: "one" }])(
    "another %j is a conflict",
    async (change) => {
      const tenant = await tenantWith({ code: "one" });
      await tenant.send(event);
      const { status, body } = await tenant.send({ ...event, ...change });
      expect([status, body.error.message]).toEqual([409, expect.stringContaining(Object.keys(change)[0])]);
    },
  );

  test("a repeat is still answered after its webhook was deleted", async () => {
    const tenant = await tenantWith({ code: "one" });
    const first = await tenant.send({ ...event, webhookCode: "one" });
    await tenant.api.delete(`/webhooks/${first.body.deliveries[0].webhookId}`);
    expect(await tenant.send({ ...event, webhookCode: "one" })).toMatchObject({ status: 200, body: first.body });
  });
});

describe("a batch", () => {
  test("keeps each event's bytes and its order", async () => {
    const tenant = await tenantWith({});
    const { events } = await tenant.api.post(
      "/events/batch",
      '{"events":[{"type":"a","data":1.0}, {"data":[ 2e0,"]" ],"type":"b"}]}',
    );
    expect((await tenant.stored()).map(({ type }) => type)).toEqual(["b", "a"]);
    expect((await tenant.api.request("GET", `/events/${events[1].id}`)).text).toContain('"data":[ 2e0,"]" ]');
  });

  test("is stored whole or not at all, and an error names the index", async () => {
    const tenant = await tenantWith({});
    await tenant.send({ type: "a", data: 1, idempotencyKey: "taken" });
    const good = { type: "a", data: 2 };
    const invalid = await tenant.sendBatch([good, { type: "no spaces" }]);
    const clashing = await tenant.sendBatch([good, good, { ...good, idempotencyKey: "taken" }]);

    expect([invalid.status, Object.keys(invalid.body.error.fields)]).toEqual([422, ["events.1.type", "events.1.data"]]);
    expect([clashing.status, Object.keys(clashing.body.error.fields)]).toEqual([409, ["events.2.idempotencyKey"]]);
    expect(await tenant.stored()).toHaveLength(1);
  });

  test("can be repeated under one Idempotency-Key header", async () => {
    const tenant = await tenantWith({});
    const send = () =>
      tenant.sendBatch(
        [1, 2].map((data) => ({ type: "a", data })),
        { "idempotency-key": "import-1" },
      );
    const first = await send();
    expect(await send()).toMatchObject({ status: 200, body: first.body });
  });

  test("holds 1,000 events and no more", async () => {
    const tenant = await tenantWith({});
    const events = (count) => Array(count).fill({ type: "a", data: null });
    expect((await tenant.sendBatch(events(1000))).body.events).toHaveLength(1000);
    expect((await tenant.sendBatch(events(1001))).body.error.fields).toEqual({ events: "At most 1,000 items." });
  });
});

describe("bad input", () => {
  test.each([
    ["{}", 422, ["type", "data"]],
    ["[]", 422, ["body"]],
    ["null", 422, ["body"]],
    ['{"type":"hookwright.test","data":1}', 422, ["type"]],
    ['{"type":"a..b","data":1,"payload":2}', 422, ["type", "payload"]],
    ['{"type":"a","data":1,"idempotencyKey":"x\\u0000"}', 422, ["idempotencyKey"]],
    ['{"type":"a","data":1,"apiVersion":"\\ud800"}', 422, ["apiVersion"]],
    ['{"type":"a","data":1,"occurredAt":"01/02/2026"}', 422, ["occurredAt"]],
    [`{"type":"a","data":${"[".repeat(100_000)}${"]".repeat(100_000)}}`, 422, ["body"]],
    [`{"type":"a","data":1,"other":[${"0,".repeat(200_000)}0]}`, 422, ["body"]],
    [`{"type":"a","data":[${"0,".repeat(200_000)}]}`, 400, []],
    ['{"type":"a","data":1,}', 400, []],
    [Buffer.from('{"type":"a","data":"\xe9"}', "latin1"), 400, []],
  ])("body %# is refused and stores nothing", async (body, status, fields) => {
    const tenant = await tenantWith({});
    const reply = await tenant.send(body);
    expect([reply.status, Object.keys(reply.body.error.fields ?? {})]).toEqual([status, fields]);
    expect(await tenant.stored()).toEqual([]);
  });

  test("a body of 5 MiB is taken, and one byte more is refused, with a length or chunked", async () => {
    const tenant = await tenantWith();
    const sized = (bytes) => `{"type":"a","data":"${"x".repeat(bytes - 22)}"}`;
    // The body is never finished, so only a refusal made while reading can answer.
    const statusOf = (headers, start) =>
      new Promise((resolve, reject) => {
        const sending = request(`${app.url}/api/v1/events`, {
          method: "POST",
          headers: { ...tenant.api.headers, ...headers },
        });
        sending.on("error", reject).on("response", ({ statusCode }) => {
          resolve(statusCode);
          sending.destroy();
        });
        sending.write(start);
      });

    expect(await statusOf({ "content-length": 5 * MIB + 1 }, "{")).toBe(413);
    expect(await statusOf({}, sized(5 * MIB + 1))).toBe(413);
    expect((await tenant.send(sized(5 * MIB + 1))).status).toBe(413);
    expect(await tenant.stored()).toEqual([]);
    expect((await tenant.send(sized(5 * MIB))).status).toBe(202);
  });
});
