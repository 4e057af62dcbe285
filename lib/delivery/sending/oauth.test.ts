import { afterAll, beforeAll, expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { storedText } from "@/testing/stored-text";
import { newReceiver, newTenant, POLLING } from "@/testing/tenant";
import { CLIENT_SECRET, startTokenServer } from "@/testing/token-server";

const app = useInstallation();
let provider: Awaited<ReturnType<typeof startTokenServer>>;
beforeAll(async () => void (provider = await startTokenServer()));
afterAll(() => provider.close());

/** Verifies the token with the provider, and echoes it. */
async function verifying({ headers }, response) {
  response.writeHead((await provider.find(headers.authorization)) ? 200 : 401).end(`Got ${headers.authorization}`);
}

async function setUp(fields = {}, answer: Parameters<typeof newReceiver>[0] = verifying) {
  const tenant = await newTenant(app);
  const body = {
    type: "oauth2",
    name: "Login",
    tokenUrl: provider.tokenUrl,
    clientId: "in:header",
    clientSecret: CLIENT_SECRET,
    ...fields,
  };
  const config = await tenant.api.post("/auth-configs", body);
  const added = await tenant.addWebhook({ authConfigIds: [config.id], storeResponse: true }, answer);
  const deliver = async (status = "SUCCESS") => tenant.deliveryWhen(await tenant.publish(), { status });
  const burst = (length: number) => Promise.all(Array.from({ length }, () => tenant.publish()));
  return { ...tenant, ...added, body, config, path: `/auth-configs/${config.id}`, deliver, burst };
}

const statusesOf = ({ executions }) => executions.map(({ statusCode }) => statusCode).sort();

test("one token serves an auth config's requests and no other's, is renewed after a 401 or an edit, and is stored nowhere", async () => {
  const { api, receiver, path, deliver, burst } = await setUp({ scope: " hooks\n" });
  const before = provider.issued.length;
  await burst(10);
  const sent = new Set((await receiver.waitFor(10)).map(({ headers }) => headers.authorization));
  expect([...sent]).toEqual(provider.issued.slice(before).map((token) => `Bearer ${token}`));
  expect(await provider.find([...sent][0])).toMatchObject({ clientId: "in:header", scope: "hooks" });

  await (await setUp({ scope: "hooks" })).deliver();
  expect(provider.issued).toHaveLength(before + 2);

  await provider.revoke(provider.issued[before]);
  const renewed = await deliver();
  expect([renewed.attempts, statusesOf(renewed)]).toEqual([1, [200, 401]]);
  expect(renewed.executions[0]).toMatchObject({
    requestHeaders: { Authorization: "Bearer [masked]" },
    responseBody: "Got Bearer [masked]",
  });

  await api.patch(path, { clientId: "in:body", credentialsIn: "body", scope: "" });
  await deliver();
  expect(await provider.find(receiver.requests.at(-1).headers.authorization)).toMatchObject({ clientId: "in:body" });
  expect((await storedText(app)) + JSON.stringify(await api.get(path))).not.toMatch(
    new RegExp(["marked", ...provider.issued].join("|")),
  );
});

test("a receiver that always answers 401 costs one renewal, not one for each delivery", async () => {
  const { deliver } = await setUp({}, 401);
  const before = provider.issued.length;
  const statuses = [];
  for (let turn = 0; turn < 3; turn++) statuses.push(statusesOf(await deliver("RETRY_FAILED")));
  expect([statuses, provider.issued.length - before]).toEqual([[[401, 401], [401], [401]], 2]);
});

test("a refusal has its own error, a rotation mends it, and a check-up tries a forged token", async () => {
  const { api, webhook, receiver, path, deliver, signIn } = await setUp({ clientSecret: "marked-wrong" });
  expect((await deliver("RETRY_FAILED")).executions).toMatchObject([
    { error: "token_refused", errorDetail: expect.stringContaining("401 (invalid_client"), requestHeaders: null },
  ]);
  expect(receiver.requests).toEqual([]);
  await api.post(`${path}/rotate`, { clientSecret: ` ${CLIENT_SECRET}\r\n` });
  expect(await (await signIn("ADMIN")).post(`${path}/reveal`)).toEqual({ clientSecret: CLIENT_SECRET });

  const before = provider.issued.length;
  expect(await api.post("/webhooks/test-signature", { webhookId: webhook.id })).toMatchObject({ statusCode: 200 });
  const { checks } = await api.post(`/webhooks/${webhook.id}/check-up`);
  expect(checks.find(({ name }) => name === "wrong_credential")).toMatchObject({
    title: "Wrong access token",
    result: "passed",
    execution: { statusCode: 401 },
  });
  expect(provider.issued).toHaveLength(before + 1);
});

test("a backlog doesn't hammer a token server that is down, and opens the breaker", async () => {
  const down = await newReceiver(503);
  const { api, webhook, deliver } = await setUp({ tokenUrl: down.url });
  expect((await deliver("RETRY_FAILED")).executions).toMatchObject([{ error: "token_unavailable" }]);
  await api.post("/events/batch", { events: Array(55).fill({ type: "order.created", data: {} }) });
  const health = async () => (await api.get(`/webhooks/${webhook.id}`)).health;
  await expect.poll(health, POLLING).toMatchObject({ lastError: "token_unavailable", nextProbeAt: expect.any(String) });
  expect(down.requests.length).toBeLessThan(7);
});

test("what changed while the token was fetched holds for the request", async () => {
  const waiting = [];
  const slow = await newReceiver((_, response) => waiting.push(response));
  const { api, webhook, receiver, path, publish, deliveryWhen } = await setUp({ tokenUrl: slow.url }, 200);
  const id = await publish();
  await slow.waitFor(1);
  await api.patch(`/webhooks/${webhook.id}`, { url: `${receiver.url}/moved` });
  await api.post(`${path}/revoke`, { clientSecret: "the-next-secret" });
  slow.answerWith((_, response) => response.end('{"access_token":"of-the-next"}'));
  waiting[0].end('{"access_token":"of-the-leaked"}');
  await deliveryWhen(id, { status: "SUCCESS" });
  expect(receiver.requests).toMatchObject([{ url: "/moved", headers: { authorization: "Bearer of-the-next" } }]);
  expect((await api.request("PATCH", path, { clientSecret: CLIENT_SECRET })).text).toContain("revoked");
});

test("the token URL follows the rules of destinations, and a change needs the secret again", async () => {
  const { api, body, config, path, receiver, signIn } = await setUp();
  const refusal = async (...call: [string, string, object]) => (await api.request(...call)).body.error.fields;
  // Of loopback, this installation allows 127.0.0.1 alone.
  for (const tokenUrl of ["http://127.0.0.1/token", "https://id:secret@127.0.0.1/token", "https://127.0.0.2/token"]) {
    expect(Object.keys(await refusal("POST", "/auth-configs", { ...body, tokenUrl }))).toEqual(["tokenUrl"]);
    expect(Object.keys(await refusal("PATCH", path, { tokenUrl, clientSecret: "s" }))).toEqual(["tokenUrl"]);
  }
  const tokenUrl = `${receiver.url}/token`;
  expect(await refusal("PATCH", path, { tokenUrl })).toEqual({ clientSecret: expect.stringContaining("again") });
  expect(await api.patch(path, { tokenUrl, clientSecret: CLIENT_SECRET, revision: config.revision })).toMatchObject({
    tokenUrl,
  });
  expect(await (await signIn("VIEWER")).get(path)).toMatchObject({ tokenUrl: receiver.url, clientId: "in:header" });
  const clashing = { url: receiver.url, authConfigIds: [config.id], headers: { authorization: "x" } };
  expect((await refusal("POST", "/webhooks", clashing)).authConfigIds).toContain("header authorization");
});
