import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant } from "@/testing/tenant";
import { createClient, HookwrightError, rawJson } from "./hookwright";
import { waitAfter } from "./retry";

const app = useInstallation();
const EVENT = { type: "order.created", data: { n: 1 } };

/** Stands before the API. Each request meets the next fault; those after the last pass through. */
async function startProxy(faults) {
  const arrivals = [];
  const server = createServer(async (request, response) => {
    const fault = faults[arrivals.push(Date.now()) - 1];
    const body = await buffer(request);
    async function forward() {
      const { authorization, "idempotency-key": key = "" } = request.headers;
      const answer = await fetch(app.url + request.url, {
        method: request.method,
        headers: { authorization, "idempotency-key": key },
        body: body.length > 0 ? body : undefined,
      });
      return { status: answer.status, text: await answer.text() };
    }
    if (fault) return fault(response, forward);
    const { status, text } = await forward();
    response.writeHead(status).end(text);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, arrivals };
}

const loseAnswer = (response, forward) => forward().then(() => response.destroy());
const withholdAnswer = (_response, forward) => forward();
const cutAnswerShort = async (response, forward) => {
  const { status, text } = await forward();
  response.writeHead(status, { "content-length": text.length }).write(text.slice(0, 9), () => response.destroy());
};
const answer =
  (status, headers = {}, body = "<h1>A proxy's page</h1>") =>
  (response) =>
    response.writeHead(status, headers).end(body);

async function setUp(faults, options = {}) {
  const tenant = await newTenant(app);
  const proxy = faults && (await startProxy(faults));
  const client = createClient({ url: proxy?.url ?? app.url, apiKey: tenant.apiKey.key, ...options });
  const storedIds = async () => (await tenant.api.get("/events")).data.map(({ id }) => id).reverse();
  return { tenant, client, storedIds, arrivals: proxy?.arrivals };
}

const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable("It succeeded."),
    (error) => error,
  );

describe("publishing", () => {
  test("a platform names its tenant in any form, for the client or for each event", async () => {
    const options = { url: app.url, apiKey: app.platform.headers.authorization.replace("Bearer ", "") };
    const platform = createClient(options);
    // Its last byte, read as Latin-1, is a space.
    const name = "external:Łódź/città";
    const { id, slug } = await platform.PUT("/tenants/{id}", { params: { path: { id: name } }, body: { name: "A" } });
    for (const tenant of [name, id, slug]) await createClient({ ...options, tenant }).publish(EVENT);
    await platform.publishBatch([{ ...EVENT, tenant: name, tags: ["order:7"] }]);
    expect((await createClient({ ...options, tenant: name }).GET("/events")).data).toHaveLength(4);
  });

  test("a call's tenant comes before the client's, and an event's before both", async () => {
    const tenants = await Promise.all([setUp(), setUp(), setUp()]);
    const [own, called, named] = tenants.map(({ tenant }) => tenant.slug);
    const apiKey = app.platform.headers.authorization.replace("Bearer ", "");
    const platform = createClient({ url: app.url, apiKey, tenant: own });
    const tenant = ` ${called}\n`;
    const single = await platform.publish(EVENT, { tenant });
    const batch = await platform.publishBatch([EVENT, { ...EVENT, tenant: named }], { tenant });
    const last = await platform.publish(EVENT, { tenant: undefined });
    for (const blank of ["", " ", null])
      await expect(platform.publish(EVENT, { tenant: blank })).rejects.toThrow(/`tenant` must/);
    const stored = await Promise.all(tenants.map(({ storedIds }) => storedIds()));
    expect(stored).toEqual([[last.id], [single.id, batch[0].id], [batch[1].id]]);

    const { data } = await platform.GET("/events", { tenant, headers: new Headers({ "Hookwright-Tenant": own }) });
    expect(data).toHaveLength(2);
    expect(await Array.fromAsync(platform.list("/events", { tenant, params: { query: { limit: 1 } } }))).toEqual(data);
  });

  test("values are sent as JSON, and ready JSON keeps its bytes", async () => {
    const { tenant, client } = await setUp();
    const { receiver } = await tenant.addWebhook({ profile: "partner", ordered: true });
    const exact = '{"id":9007199254740993, "10":2,"p":5.0,"s":"$& \\u0041 Łódź"}';
    await client.publish({ type: "a", data: rawJson(exact), occurredAt: new Date(0) });
    await client.publishBatch([
      { type: "a", data: rawJson(Buffer.from(`\uFEFF${exact}\r\n`)) },
      { type: "a", data: exact },
      { type: "a", data: null },
    ]);
    const bodies = (await receiver.waitFor(4)).map(({ body }) => body.toString());
    expect(bodies).toEqual([exact, exact, JSON.stringify(exact), "null"]);
  });

  test("ready JSON must be one whole value, and the whole of the data", async () => {
    const { client } = await setUp();
    expect(() => rawJson('1,"type":"other"')).toThrow(SyntaxError);
    expect(() => rawJson('"\uD83D"')).toThrow(/surrogate/);
    await expect(client.publish({ type: "a", data: [rawJson("1")] })).rejects.toThrow(/whole `data`/);
  });

  test.each([
    ["lost", loseAnswer],
    ["cut short", cutAnswerShort],
    ["too late", withholdAnswer],
  ])("an event whose first answer is %s is stored and delivered once", async (_, fault) => {
    const { tenant, client, storedIds, arrivals } = await setUp([fault], { timeoutMs: 3000 });
    const { receiver } = await tenant.addWebhook();
    const { id, deliveries } = await client.publish(EVENT);
    await tenant.deliveryWhen(deliveries[0].id, { status: "SUCCESS" });
    expect(arrivals).toHaveLength(2);
    expect(await storedIds()).toEqual([id]);
    expect(receiver.requests).toHaveLength(1);
  });

  test("so is a batch, whether or not its events have keys", async () => {
    const { client, storedIds } = await setUp([loseAnswer]);
    const events = await client.publishBatch([EVENT, { ...EVENT, idempotencyKey: "own" }, EVENT]);
    expect(events).toHaveLength(3);
    expect(await storedIds()).toEqual(events.map(({ id }) => id));
  });

  test("two calls are two events, unless they share a key", async () => {
    const { client, storedIds } = await setUp();
    await Promise.all([client.publish(EVENT), client.publish(EVENT)]);
    expect(await storedIds()).toHaveLength(2);
    const [first] = await client.publishBatch([EVENT], { idempotencyKey: "Łódź" });
    expect(await client.publish({ ...EVENT, idempotencyKey: "Łódź:0" })).toEqual(first);
    expect(await client.publishBatch([])).toEqual([]);
  });

  test("a 5xx and a 429 are retried, no sooner than Retry-After says", async () => {
    const { client, storedIds, arrivals } = await setUp([answer(429, { "retry-after": "1" }), answer(502)]);
    const { id } = await client.publish(EVENT);
    expect(await storedIds()).toEqual([id]);
    expect(arrivals[1] - arrivals[0]).toBeGreaterThanOrEqual(1000);
  });

  test("waits double up to a limit, with some spread", () => {
    const error = new HookwrightError("", { status: 503, code: "unavailable" });
    [500, 1000, 2000, 4000, 8000, 8000].forEach((least, index) => {
      expect(waitAfter(index + 1, error)).toSatisfy((wait) => wait >= least && wait <= least * 1.25);
    });
  });

  test("when the retries run out, the error has the key under which to try again", async () => {
    const { client, storedIds } = await setUp([loseAnswer, loseAnswer], { maxRetries: 1 });
    const error = await failureOf(client.publish(EVENT));
    expect(error).toMatchObject({ name: "HookwrightError", status: 0, code: "connection_failed" });
    const { id } = await client.publish({ ...EVENT, idempotencyKey: error.idempotencyKey });
    expect(await storedIds()).toEqual([id]);
  });

  test.each([
    ["a refusal", undefined, { status: 422, code: "invalid", fields: { data: expect.any(String) } }],
    ["a long Retry-After", answer(503, { "retry-after": "3600" }), { status: 503, retryAfterSeconds: 3600 }],
    ["one with a fraction", answer(503, { "retry-after": "90.5" }), { status: 503, retryAfterSeconds: 91 }],
    ["a distant date", answer(503, { "retry-after": "Fri, 01 Jan 2100 00:00:00 GMT" }), { status: 503 }],
    ["a redirect", answer(301, { location: "/moved" }), { status: 301, message: expect.stringContaining("/moved") }],
    ["a web page", answer(200), { status: 200, code: "unexpected_answer" }],
    ["an empty 200", answer(200, {}, ""), { status: 200, code: "unexpected_answer" }],
  ])("%s is thrown at once", async (_, fault, expected) => {
    const { client, arrivals } = await setUp([fault]);
    const error = await failureOf(client.publish({ type: "a", data: undefined }));
    expect(error).toBeInstanceOf(HookwrightError);
    expect(error).toMatchObject(expected);
    expect(arrivals).toHaveLength(1);
  });

  test.each([
    ["a request", () => {}],
    ["a wait", answer(503, { "retry-after": "60" })],
  ])("the caller's signal ends %s", async (_, fault) => {
    const { client } = await setUp([fault]);
    const signal = AbortSignal.timeout(300);
    expect(await failureOf(client.publish(EVENT, { signal }))).toBe(signal.reason);
  });
});

describe("lists", () => {
  test("are followed to their end with their filters, past an empty page and a failed one", async () => {
    const faults = [];
    const { client, tenant, arrivals } = await setUp(faults);
    const { events } = await tenant.api.post("/events/batch", {
      events: ["a", "b", "a", "a", "b", "a"].map((type) => ({ type, data: 1 })),
    });
    const options = { params: { query: { type: "a", limit: 1 } } };
    // What a search by text answers when its time is up before it finds anything.
    const withoutMatches = async (response, forward) =>
      response.end(JSON.stringify({ ...JSON.parse((await forward()).text), data: [] }));
    faults.push(undefined, withoutMatches, answer(502));
    const found = await Array.fromAsync(client.list("/events", options), ({ id }) => id);
    expect(found).toEqual([5, 2, 0].map((index) => events[index].id));
    expect(arrivals).toHaveLength(5);

    // A loop that is left asks for no more, and another goes on from its cursor.
    let cursor;
    for await ({ nextCursor: cursor } of client.pages("/events", options)) break;
    expect(arrivals).toHaveLength(6);
    const rest = await Array.fromAsync(client.pages("/events", { params: { query: { cursor, limit: 3 } } }));
    expect(rest.map(({ data }) => data.length)).toEqual([3, 2]);
  });

  test("may have no cursor, and anything else is refused", async () => {
    const { client } = await setUp();
    expect(await Array.fromAsync(client.list("/profiles"))).toEqual((await client.GET("/profiles")).data);
    await expect(client.list("/branding").next()).rejects.toThrow("/branding is no list");
    const signal = AbortSignal.abort();
    expect(await failureOf(client.list("/events", { signal }).next())).toBe(signal.reason);
  });
});

describe("other calls", () => {
  test("give the answer's body, and throw a refusal", async () => {
    const { client } = await setUp();
    const { id } = await client.POST("/webhooks", { body: { inbox: true, code: "billing" } });
    const params = { path: { id } };
    expect(await client.PATCH("/webhooks/{id}", { params, body: { status: "PAUSED" } })).toMatchObject({ id });
    await client.publish(EVENT);
    const waiting = await client.GET("/deliveries", { params: { query: { status: ["PENDING", "FAILED"] } } });
    expect(waiting.data).toMatchObject([{ webhookId: id }]);
    expect(await client.GET("/deliveries/export", { parseAs: "text" })).toContain(waiting.data[0].id);
    expect(await client.DELETE("/webhooks/{id}", { params })).toBeUndefined();
    const error = await failureOf(client.GET("/events/{id}", { params }));
    expect(error).toMatchObject({ status: 404, code: "not_found", message: "No such event." });
  });

  test("are never repeated", async () => {
    const { tenant, client } = await setUp([loseAnswer]);
    expect(await failureOf(client.POST("/webhooks", { body: { inbox: true } }))).toMatchObject({ status: 0 });
    expect((await tenant.api.get("/webhooks")).data).toHaveLength(1);
  });

  test("a platform key names its tenant, and pasted settings work", async () => {
    const { tenant, storedIds } = await setUp();
    const apiKey = `${app.platform.headers.authorization.replace("Bearer", "")}\n`;
    const client = createClient({ url: ` ${app.url}/api/v1/ `, apiKey, tenant: tenant.slug });
    const { id } = await client.publish(EVENT);
    expect(await storedIds()).toEqual([id]);
  });

  test("a missing key or address is named before anything is sent", () => {
    expect(() => createClient({ url: app.url, apiKey: undefined })).toThrow(/`apiKey`/);
    expect(() => createClient({ url: "localhost:3000", apiKey: "hw_sk_x" })).toThrow(/`url`/);
  });
});
