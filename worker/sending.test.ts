import { createHmac } from "node:crypto";
import { describe, expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { storedText } from "@/testing/stored-text";
import { newReceiver, newTenant } from "@/testing/tenant";
import { verifiers } from "@/testing/verifiers";

const app = useInstallation();
const AWKWARD = '{"id":9007199254740993,"zz":1,"10":2,"p":5.0, "a":"x\\u0000y","é":"\\u00e9"}';

describe("profiles", () => {
  test.each(["standard", "plugin", "automation", "callback", "partner"] as const)(
    "a receiver's own code verifies %s, and the history shows what was sent",
    async (profile) => {
      const tenant = await newTenant(app, { brand: "Acme" });
      const { webhook, receiver } = await tenant.addWebhook({ profile });
      const admin = await tenant.signIn("ADMIN");
      const secret = webhook.secret ?? (await admin.post("/automation-secret/reveal")).secret;

      const event = await tenant.api.post("/events", `{"type":"order.created","data":${AWKWARD}}`);
      const [request] = await receiver.waitFor(1);

      expect(() => verifiers[profile](request, secret, "Acme")).not.toThrow();
      expect(request.body.toString()).toContain(AWKWARD);
      const delivery = await tenant.deliveryWhen(event.deliveries[0].id, { status: "SUCCESS", attempts: 1 });
      expect(delivery.executions).toMatchObject([
        { attempt: 1, statusCode: 200, requestBody: request.body.toString() },
      ]);
    },
  );

  test("the envelope has the event's own time and version, and the attempt's number", async () => {
    const tenant = await newTenant(app);
    const { receiver } = await tenant.addWebhook({ profile: "callback" }, 500);
    const id = await tenant.publish({ occurredAt: "2026-03-04 05:06:07.089+02:00", apiVersion: "v7" });
    const { eventId } = await tenant.deliveryWhen(id, { status: "RETRY_FAILED" });
    await tenant.skipWait(id);

    const requests = await receiver.waitFor(2);
    const envelope = { id: eventId, type: "order.created", api_version: "v7", created: 1772593567, data: { n: 1 } };
    expect(requests.map(({ body }) => JSON.parse(body.toString()))).toEqual([
      { ...envelope, attempt: 1 },
      { ...envelope, attempt: 2 },
    ]);
    const { executions } = await tenant.deliveryWhen(id, { attempts: 2 });
    expect(requests.map(({ headers }) => headers["hookwright-delivery"])).toEqual(executions.map(({ id }) => id));
  });
});

test("a payload's bytes are the same on the wire, on retry, on replay and in the API", async () => {
  const tenant = await newTenant(app);
  const { receiver } = await tenant.addWebhook({ profile: "partner", retryPolicy: "CUSTOM", retryDelays: [1] }, 500);
  const event = await tenant.api.post("/events", `\uFEFF{ "data" :\r\n${AWKWARD} , "type":"a.b"}`);
  const { id } = await tenant.deliveryWhen(event.deliveries[0].id, { status: "FAILED" });
  await tenant.api.post(`/deliveries/${id}/replay`);

  const requests = await receiver.waitFor(3);
  expect(requests.slice(0, 3).map(({ body }) => body.toString())).toEqual([AWKWARD, AWKWARD, AWKWARD]);
  expect((await tenant.api.request("GET", `/events/${event.id}`)).text).toContain(`"data":${AWKWARD},`);
});

test("a body of exactly maxBodyBytes is sent, and one byte more is a dead letter", async () => {
  const tenant = await newTenant(app);
  const data = "é".repeat(50_000);
  const { receiver } = await tenant.addWebhook({ profile: "partner", maxBodyBytes: 100_002 });

  await tenant.deliveryWhen(await tenant.publish({ data }), { status: "SUCCESS" });
  const tooLarge = await tenant.deliveryWhen(await tenant.publish({ data: `${data}x` }), { status: "FAILED" });

  expect(tooLarge).toMatchObject({ lastError: "body_too_large", executions: [{ requestBody: null }] });
  expect(receiver.requests.map(({ body }) => body.toString())).toEqual([`"${data}"`]);
});

describe("auth configs", () => {
  test("each kind is added, in header and query, and the URL's own text is left alone", async () => {
    const tenant = await newTenant(app);
    const configs = await Promise.all(
      [
        { type: "API_KEY", value: "header-key\n", location: { in: "HEADER", name: "X-Api-Key", prefix: "Key " } },
        { type: "API_KEY", value: "a b&ü", location: { in: "QUERY", name: "token" } },
        { type: "BASIC", username: "zoë", password: "p:w" },
        { type: "HMAC", location: { in: "HEADER", name: "X-Mac", prefix: "sha256=" } },
        { type: "HMAC", value: "shared", encoding: "base64", location: { in: "QUERY", name: "mac" } },
      ].map((config) => tenant.api.post("/auth-configs", { name: "Partner", ...config })),
    );
    const receiver = await newReceiver();
    const path = "/in/a%2Fb?z=1&p=%2Fx&k=a+b&flag&z=2";
    const authConfigIds = configs.map(({ id }) => id);
    await tenant.api.post("/webhooks", {
      url: ` ${receiver.url}${path}\r\n`,
      authConfigIds,
      headers: { "X-Env": "live" },
    });
    await tenant.publish();

    const [{ url, headers, body }] = await receiver.waitFor(1);
    const mac = (key) => createHmac("sha256", key).update(body);
    expect(url).toBe(`${path}&token=a%20b%26%C3%BC&mac=${encodeURIComponent(mac("shared").digest("base64"))}`);
    expect(headers).toMatchObject({
      "x-api-key": "Key header-key",
      authorization: "Basic em/DqzpwOnc=",
      "x-mac": `sha256=${mac(configs[3].value).digest("hex")}`,
      "x-env": "live",
    });
  });

  test("a changed value holds for the very next event", async () => {
    const tenant = await newTenant(app);
    const location = { in: "HEADER", name: "X-Key" };
    const config = await tenant.api.post("/auth-configs", { name: "Key", type: "API_KEY", value: "first", location });
    const { receiver } = await tenant.addWebhook({ authConfigIds: [config.id] });
    await tenant.publish();
    await receiver.waitFor(1);
    await tenant.api.patch(`/auth-configs/${config.id}`, { value: "second" });
    await tenant.publish();

    expect((await receiver.waitFor(2)).map(({ headers }) => headers["x-key"])).toEqual(["first", "second"]);
  });

  test("nothing that a receiver echoes of them is stored or shown", async () => {
    const tenant = await newTenant(app);
    const configs = await Promise.all(
      [
        { type: "API_KEY", value: "marked-header-key", location: { in: "HEADER", name: "X-Key" } },
        { type: "API_KEY", value: "marked/query+key", location: { in: "QUERY", name: "key" } },
        { type: "BASIC", username: "user", password: "marked-password" },
      ].map((config) => tenant.api.post("/auth-configs", { name: "Partner", ...config })),
    );
    const { receiver } = await tenant.addWebhook(
      { profile: "automation", authConfigIds: configs.map(({ id }) => id), headers: { "X-Fixed": "marked-fixed" } },
      ({ url, headers }, response) =>
        response.writeHead(500, { "x-echo": headers["x-key"], location: url }).end(JSON.stringify({ url, headers })),
    );
    const delivery = await tenant.deliveryWhen(await tenant.publish(), { attempts: 1 });

    const { authorization, "x-hookwright-signature": untimed } = receiver.requests[0].headers;
    const everything = JSON.stringify(delivery) + (await storedText(app));
    expect(delivery.executions[0].responseBody).toContain('"x-key":"[masked]"');
    for (const secret of ["marked", authorization.slice(6), untimed.slice(7)]) expect(everything).not.toContain(secret);
  });
});

test("the part of a credential that a receiver quotes is masked too", async () => {
  const tenant = await newTenant(app);
  const configs = await Promise.all(
    [
      { type: "BASIC", username: "sk_live_as_user_name", password: "X" },
      { type: "API_KEY", value: "Bearer token-after-scheme", location: { in: "HEADER", name: "X-Token" } },
    ].map((config) => tenant.api.post("/auth-configs", { name: "Partner", ...config })),
  );
  await tenant.addWebhook(
    { authConfigIds: configs.map(({ id }) => id), headers: { Cookie: "sid=one-of-the-cookies; a=b" } },
    (_, response) =>
      response.writeHead(401).end("sk_live_as_user_name, token-after-scheme and one-of-the-cookies expired"),
  );
  const { executions } = await tenant.deliveryWhen(await tenant.publish(), { attempts: 1 });
  expect(executions[0].responseBody).toBe("[masked], [masked] and [masked] expired");
});

describe("answers", () => {
  test("bytes that aren't text are a success with a safe preview", async () => {
    const tenant = await newTenant(app);
    const { receiver } = await tenant.addWebhook({}, (_, response) => response.end(Buffer.from([0, 0xff, 0xe2, 0x28])));
    const { executions } = await tenant.deliveryWhen(await tenant.publish(), { status: "SUCCESS" });
    expect(executions[0].responseBody).toBe("\uFFFD\uFFFD\uFFFD(");
    expect(receiver.requests).toHaveLength(1);
  });

  test("of a huge one, the first 8 KiB are kept", async () => {
    const tenant = await newTenant(app);
    await tenant.addWebhook({}, (_, response) => response.end(Buffer.alloc(5_000_000, "x")));
    const { executions } = await tenant.deliveryWhen(await tenant.publish(), { status: "SUCCESS", attempts: 1 });
    expect(executions[0].responseBody).toBe("x".repeat(8192));
  });

  test("a redirect is shown and not followed", async () => {
    const tenant = await newTenant(app);
    const second = await newReceiver();
    await tenant.addWebhook({}, (_, response) => response.writeHead(307, { location: second.url }).end());
    const { executions } = await tenant.deliveryWhen(await tenant.publish(), { lastError: "redirect_refused" });
    expect(executions[0].responseHeaders.location).toBe(second.url);
    expect(second.requests).toEqual([]);
  });

  test("with storeResponse off, no byte of the body is kept", async () => {
    const tenant = await newTenant(app);
    await tenant.addWebhook({ storeResponse: false }, (_, response) => response.writeHead(500).end("private words"));
    const { executions } = await tenant.deliveryWhen(await tenant.publish(), { lastError: "http_500" });
    expect(executions[0].responseBody).toBeNull();
    expect(await storedText(app)).not.toContain("private words");
  });

  test("none within the timeout is a response_timeout", async () => {
    const tenant = await newTenant(app);
    await tenant.addWebhook({ timeoutSeconds: 1 }, () => undefined);
    const delivery = await tenant.deliveryWhen(await tenant.publish(), { attempts: 1 });
    expect(delivery).toMatchObject({ status: "RETRY_FAILED", lastError: "response_timeout", lastStatusCode: null });
  });
});
