import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { storedText } from "@/testing/stored-text";
import { newReceiver, newTenant, POLLING } from "@/testing/tenant";
import { verifiers } from "@/testing/verifiers";

const app = useInstallation();
const doing = (statements: string): string => `function transform(event) {\n${statements}\n}`;

test("what a function returns is signed, sent and shown, with its headers masked; null skips", async () => {
  const { api, addWebhook, publish, deliveryWhen } = await newTenant(app);
  const transform = doing(`if (event.type === "quiet") return null;
    if (event.type === "text") return { body: "n=" + event.data.n + " é", headers: { "content-type": "text/plain" } };
    return { body: event, headers: { "X-Token": "hidden-in-source", "X-Count": 2, "X-None": undefined } };`);
  const { receiver, webhook } = await addWebhook({ transform }, ({ headers }, response) =>
    response.end(headers["x-token"]),
  );
  const event = await api.post("/events", '{"type":"big","data":{"id": 12345678901234567890}}');
  const { executions } = await deliveryWhen(event.deliveries[0].id, { status: "SUCCESS" });
  const [request] = receiver.requests;
  expect(request.body.toString()).toMatch(
    new RegExp(`^{"id":"${event.id}","type":"big","timestamp":"[^"]+Z","data":{"id":12345678901234567890}}$`),
  );
  expect(request.headers).toMatchObject({
    "content-type": "application/json",
    "x-token": "hidden-in-source",
    "x-count": "2",
  });
  expect(() => verifiers.standard(request, webhook.secret, "Hookwright")).not.toThrow();
  expect(executions).toMatchObject([
    { requestBody: request.body.toString(), requestHeaders: { "X-Token": "[masked]" }, responseBody: "[masked]" },
  ]);

  await deliveryWhen(await publish({ type: "quiet" }), {
    status: "SKIPPED",
    skipReason: "The transformation returned null.",
  });
  await deliveryWhen(await publish({ type: "text" }), { status: "SUCCESS" });
  expect(receiver.requests.slice(1).map(({ headers, body }) => [headers["content-type"], body.toString()])).toEqual([
    ["text/plain", "n=1 é"],
  ]);

  const inbox = `/webhooks/${(await api.post("/webhooks", { inbox: true, transform })).id}/inbox`;
  await publish();
  await expect.poll(async () => (await api.get(inbox)).requests, POLLING).toMatchObject([{ signature: "valid" }]);
  const [{ id }] = (await api.get(inbox)).requests;
  expect((await api.get(`/inbox-requests/${id}`)).headers["x-token"]).toBe("[masked]");
  expect(await storedText(app)).not.toContain("hidden-in-source");
});

test("saving checks only the syntax; a throw is a dead letter at once, whose message no viewer reads", async () => {
  const { api, addWebhook, publish, deliveryWhen, signIn } = await newTenant(app);
  const { receiver, webhook } = await addWebhook({ transform: `\uFEFF${doing("return privateName;")}` });
  const path = `/webhooks/${webhook.id}`;
  const { status, body } = await api.request("PATCH", path, { transform: doing("return {;") });
  expect([status, body.error.fields.transform]).toEqual([422, expect.stringMatching(/^SyntaxError: .* \(line 2\)$/)]);

  const id = await publish();
  const { executions } = await deliveryWhen(id, { status: "FAILED", attempts: 1, lastError: "transform_failed" });
  expect(executions[0].errorDetail).toBe("ReferenceError: 'privateName' is not defined (line 2)");
  expect([receiver.requests, (await api.get(path)).health.state]).toEqual([[], "unused"]);

  const viewer = await signIn("VIEWER");
  const seen = [await viewer.get(path), await viewer.get(`/deliveries/${id}`), await api.get("/audit-log")];
  expect(JSON.stringify(seen)).not.toContain("privateName");
});

test("after fresh fields, neither the output nor an error's text is stored", async () => {
  const { api, addWebhook, publish, deliveryWhen } = await newTenant(app);
  const service = await newReceiver((_, response) => response.end('{"link":"https://files.test/one-time"}'));
  await api.post("/event-types", { name: "order.created", refreshUrl: service.url });
  const transform = doing(`const name = event.data.link.slice(-8).toUpperCase();
    if (event.data.n === 2) throw new Error(name);
    return { body: JSON.stringify({ name }), contentType: "text/plain; a=" + name, headers: { [name]: "1" } };`);
  const { receiver } = await addWebhook({ transform }, ({ body }, response) => response.end(body));
  await deliveryWhen(await publish(), { status: "SUCCESS", executions: [{ requestBody: null }] });
  await deliveryWhen(await publish({ data: { n: 2 } }), { lastError: "transform_failed" });
  expect(receiver.requests[0].body.toString()).toBe('{"name":"ONE-TIME"}');
  expect(await storedText(app)).not.toContain("ONE-TIME");
});

test("test events and the check-up are transformed too", async () => {
  const { api, addWebhook } = await newTenant(app);
  const { receiver, webhook } = await addWebhook({ transform: doing("return { body: { text: event.type } };") });
  const sendTest = () => api.post("/webhooks/test-signature", { webhookId: webhook.id });
  const body = '{"text":"hookwright.test"}';
  expect(await sendTest()).toMatchObject({ statusCode: 200, requestBody: body });
  await api.post(`/webhooks/${webhook.id}/check-up`);
  expect(new Set(receiver.requests.map((request) => request.body.toString()))).toEqual(new Set([body, ` ${body}\n`]));

  await api.patch(`/webhooks/${webhook.id}`, { transform: doing("return null;") });
  await expect(sendTest()).rejects.toThrow(/409.*test_event_skipped/);
});

test("a preview runs on the tenant's own event or an example, and names what can't be sent", async () => {
  const { api, addWebhook } = await newTenant(app);
  await api.post("/event-types", { name: "paid", example: { amount: 5 } });
  const event = await api.post("/events", { type: "paid", data: { amount: 7 } });
  const preview = (statements: string, fields = {}) =>
    api.post("/transforms/preview", { transform: doing(statements), ...fields });
  const logging = 'console.log("got", event.data); return { body: event.data.amount };';
  expect(await preview(logging, { eventId: event.id })).toMatchObject({
    output: { body: "7" },
    error: null,
    logs: ['got {"amount":7}'],
  });
  expect(await preview(logging, { eventType: " PAID " })).toMatchObject({ output: { body: "5" } });
  expect(
    (await preview('return { body: "a=1", contentType: " text/plain; charset=utf-8 ", headers: { " A ": " b " } };'))
      .output,
  ).toEqual({
    body: "a=1",
    contentType: "text/plain; charset=utf-8",
    headers: { A: "b" },
  });
  const stranger = await newTenant(app);
  await expect(stranger.api.post("/transforms/preview", { transform: "", eventId: event.id })).rejects.toThrow(
    "answered 404",
  );

  const basic = await api.post("/auth-configs", { name: "basic", type: "BASIC", username: "u", password: "p" });
  const { webhook } = await addWebhook({ headers: { "X-Fixed": "1" }, authConfigIds: [basic.id] });
  const withHeaders = (headers: string): string => `{ body: 1, headers: ${headers} }`;
  for (const [returned, message] of [
    ["", "returned nothing"],
    ["Promise.resolve(null)", "can't be async"],
    ["event.data", "no body"],
    ['{ body: 1, url: "https://other.test" }', 'can\'t set "url"'],
    ['{ body: {}, contentType: "text/plain" }', "body must be text"],
    ['{ body: "", contentType: "text/plain\\r\\nA: b" }', "one content type"],
    [withHeaders("[]"), "must be an object"],
    [withHeaders('{ Host: "a" }'), "Hookwright's to set"],
    [withHeaders('{ ["__proto__"]: "a" }'), "Hookwright's to set"],
    [withHeaders('{ A: "a\\nb" }'), "line break"],
    [withHeaders("{ A: null }"), "must be text"],
    [withHeaders('{ A: "1", a: "2" }'), "twice"],
    [withHeaders('{ "Webhook-Signature": "a" }'), "the standard profile"],
    [withHeaders('{ "x-fixed": "a" }'), "a fixed header"],
    [withHeaders('{ authorization: "a" }'), "an auth config"],
    [withHeaders('{ ...[..."x".repeat(21)] }'), "At most 20"],
  ]) {
    const { output, error } = await preview(`return ${returned};`, { webhookId: webhook.id });
    expect([output, error?.message], returned).toEqual([null, expect.stringContaining(message)]);
  }
});
