import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newReceiver, newTenant } from "@/testing/tenant";
import { verifiers } from "@/testing/verifiers";

const app = useInstallation();

async function setUp() {
  const tenant = await newTenant(app);
  const { api } = tenant;
  const { url } = await newReceiver();
  const secretNamed = async (name) => (await api.get("/secrets")).data.find((secret) => secret.name === name);
  return {
    tenant,
    api,
    secretNamed,
    addKey: (name) =>
      api.post("/auth-configs", { name, type: "API_KEY", value: "first", location: { in: "HEADER", name } }),
    add: (code, configs = [], fields = {}) =>
      api.post("/webhooks", { url, code, authConfigIds: configs.map(({ id }) => id), ...fields }),
    start: async (name, body = {}, client = api) =>
      client.post("/rotations", { secretId: (await secretNamed(name)).id, ...body }),
    finish: ({ id }, body = {}) => api.post(`/rotations/${id}/finish`, body),
    underWay: async () => (await api.get("/rotations")).data,
    statuses: async () =>
      Object.fromEntries((await api.get("/webhooks")).data.map(({ code, status }) => [code, status])),
  };
}

test("another admin picks up a revocation whose reply was lost, and nothing becomes a dead letter", async () => {
  const { tenant, api, start, underWay } = await setUp();
  const [first, second] = await Promise.all([tenant.signIn("ADMIN"), tenant.signIn("ADMIN")]);
  const { webhook, receiver } = await tenant.addWebhook({ code: "crm", profile: "plugin" });
  let installed = webhook.secret;
  receiver.answerWith((request, response) => {
    try {
      verifiers.plugin(request, installed, "Hookwright");
    } catch {
      response.statusCode = 401;
    }
    response.end();
  });
  await start("crm", { revoke: true }, first);
  const published = await tenant.publish();

  const [rotation] = (await second.get("/rotations")).data;
  const path = `/rotations/${rotation.id}`;
  expect(rotation).toMatchObject({
    secret: { webhookId: webhook.id },
    revoked: true,
    steps: ["install", "test", "resume"],
    step: "install",
    startedBy: first.email,
    webhooks: [{ code: "crm", held: true, lastTest: null }],
  });
  await second.patch(path, { step: "test" });
  await second.post(`${path}/test-signature`, { webhookId: webhook.id });
  expect(await underWay()).toMatchObject([{ step: "test", webhooks: [{ lastTest: { statusCode: 401 } }] }]);

  installed = (await second.post(`${path}/reveal`)).secret;
  expect((await api.get("/audit-log")).data[0]).toMatchObject({
    action: "webhook.secret_revealed",
    actorName: second.email,
  });
  const tested = await second.post(`${path}/test-signature`, { webhookId: webhook.id });
  expect(tested.webhooks[0].lastTest).toMatchObject({ statusCode: 200, error: null });
  expect(await second.post(`${path}/finish`)).toEqual({ resumed: [webhook.id] });

  expect((await tenant.deliveryWhen(published, { status: "SUCCESS" })).executions).toHaveLength(1);
  expect(await underWay()).toEqual([]);
  expect((await second.request("POST", `${path}/reveal`)).status).toBe(404);
  expect((await second.request("POST", `/webhooks/${webhook.id}/reveal-secret`)).status).toBe(409);
});

test("a refused value pauses nothing and stores nothing", async () => {
  const { api, addKey, add, secretNamed, underWay, statuses } = await setUp();
  await add("crm", [await addKey("A")]);
  for (const [name, body] of [
    ["A", { value: "first" }],
    ["A", { secret: "for-a-signing-secret" }],
    ["crm", { revoke: true, value: "for-an-auth-config" }],
  ]) {
    const { id } = await secretNamed(name);
    expect((await api.request("POST", "/rotations", { secretId: id, ...body })).status).toBe(422);
  }
  expect([await underWay(), await statuses()]).toEqual([[], { crm: "ENABLED" }]);
});

test("it pauses the webhooks that come to carry the secret, and resumes only those that it holds", async () => {
  const { api, addKey, add, start, finish, underWay, statuses } = await setUp();
  const key = await addKey("A");
  const ids = {};
  for (const code of ["plain", "by-hand", "detached", "deleted"]) ids[code] = (await add(code, [key])).id;
  for (const [code, status] of Object.entries({ before: "PAUSED", recovered: "DISABLED", disabled: "DISABLED" })) {
    ids[code] = (await add(code, [key], { status })).id;
  }
  ids.given = (await add("given")).id;
  const change = (code, body) => api.patch(`/webhooks/${ids[code]}`, body);
  const { rotation } = await start("A", { value: "second" });

  expect((await add("made", [key])).status).toBe("PAUSED");
  expect((await add("unconcerned")).status).toBe("ENABLED");
  expect((await change("given", { authConfigIds: [key.id] })).status).toBe("PAUSED");
  expect((await change("detached", { authConfigIds: [] })).status).toBe("ENABLED");
  expect((await change("plain", { description: "Edited" })).status).toBe("PAUSED");
  expect((await change("by-hand", { status: "ENABLED" })).status).toBe("ENABLED");
  expect((await change("by-hand", { description: "Edited" })).status).toBe("ENABLED");
  await change("by-hand", { status: "PAUSED" });
  await api.post(`/webhooks/${ids.recovered}/recover`);
  await api.delete(`/webhooks/${ids.deleted}`);

  const [{ webhooks }] = await underWay();
  expect(Object.fromEntries(webhooks.map(({ code, held }) => [code, held]))).toEqual({
    ...{ plain: true, made: true, given: true, recovered: true },
    ...{ "by-hand": false, before: false },
  });
  await finish(rotation);
  expect(await statuses()).toEqual({
    ...{ plain: "ENABLED", made: "ENABLED", given: "ENABLED", recovered: "ENABLED" },
    ...{ detached: "ENABLED", unconcerned: "ENABLED", "by-hand": "PAUSED", before: "PAUSED", disabled: "DISABLED" },
  });
});

test("a webhook that two rotations hold waits for both, and stays paused if either leaves it so", async () => {
  const { addKey, add, start, finish, statuses } = await setUp();
  const [a, b] = [await addKey("A"), await addKey("B")];
  await add("both", [a], { profile: "automation" });
  await add("left", [a, b]);
  const ofA = await start("A", { value: "second" });
  const ofB = await start("B", { value: "second" });
  const shared = await start("Automation secret");
  expect((await add("made", [], { profile: "automation" })).status).toBe("PAUSED");

  await finish(ofB.rotation, { resume: false });
  expect(await finish(ofA.rotation)).toEqual({ resumed: [] });
  await finish(shared.rotation);
  expect(await statuses()).toEqual({ both: "ENABLED", made: "ENABLED", left: "PAUSED" });
});

test("a newer value, by any route, keeps the webhooks held and has to be installed anew", async () => {
  const { api, addKey, add, start, finish, secretNamed, underWay, statuses } = await setUp();
  const key = await addKey("A");
  const webhook = await add("crm", [key]);
  let { rotation } = await start("A", { value: "second" });
  const unaware = await api.request("POST", "/rotations", { secretId: (await secretNamed("A")).id, value: "third" });
  expect([unaware.status, unaware.body.error.code]).toEqual([409, "rotation_under_way"]);

  for (const replace of [
    () => start("A", { value: "third", replaces: rotation.id, pause: false }),
    () => api.patch(`/auth-configs/${key.id}`, { value: "fourth" }),
    () => api.post(`/auth-configs/${key.id}/rotate`, { value: "fifth" }),
    () => start("A", { value: "sixth", revoke: true }),
  ]) {
    await api.post(`/rotations/${rotation.id}/test-signature`, { webhookId: webhook.id });
    await api.patch(`/rotations/${rotation.id}`, { step: "resume" });
    await replace();
    expect((await api.request("POST", `/rotations/${rotation.id}/finish`)).status).toBe(404);
    expect(await underWay()).toMatchObject([{ step: "install", webhooks: [{ held: true, lastTest: null }] }]);
    [rotation] = await underWay();
  }
  await finish(rotation);
  expect(await statuses()).toEqual({ crm: "ENABLED" });
});

test("a signing secret's rotation outlives the secret that it made, and a double request makes one", async () => {
  const { api, add, finish, secretNamed, underWay, statuses } = await setUp();
  await add("rules", [], { profile: "automation" });
  const body = { secretId: (await secretNamed("Automation secret")).id };
  const replies = await Promise.all([1, 2].map(() => api.request("POST", "/rotations", body)));
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 404]);

  const { secretPrefix } = await api.post("/automation-secret/rotate");
  const [rotation] = await underWay();
  expect(rotation).toMatchObject({ secret: { hint: secretPrefix }, webhooks: [{ held: true }] });
  await finish(rotation);
  expect(await statuses()).toEqual({ rules: "ENABLED" });
});

test("with an overlap nothing is paused, and only a generated value is left to install", async () => {
  const { add, start, finish, statuses } = await setUp();
  await add("crm", [], { profile: "callback" });
  const { rotation, generated } = await start("crm");
  expect([rotation.steps, generated.slice(0, 12)]).toEqual([["install"], rotation.secret.hint]);
  expect(await statuses()).toEqual({ crm: "ENABLED" });
  await finish(rotation);
  expect(await start("crm", { secret: "one-that-the-receiver-has" })).toEqual({ rotation: null });
});

test("it ends with its webhook, auth config or refresh URL, and a portal sees none of the last", async () => {
  const { tenant, api, addKey, add, start, secretNamed, underWay } = await setUp();
  const key = await addKey("A");
  const webhook = await add("crm", [key]);
  const type = await api.post("/event-types", { name: "file.ready", refreshUrl: "https://127.0.0.1/refresh" });
  await start("A", { value: "second" });
  await start("crm");
  const { rotation } = await start("file.ready");

  const guest = await tenant.openPortal("ADMIN");
  expect((await guest.get("/rotations")).data).toMatchObject([
    { secret: { name: "crm" }, startedBy: null },
    { secret: { name: "A" }, startedBy: null },
  ]);
  expect((await guest.get("/secrets")).data.map(({ kind }) => kind)).not.toContain("refresh");
  expect((await guest.get("/secrets?kind=refresh")).data).toEqual([]);
  for (const [method, path, body] of [
    ["POST", "/rotations", { secretId: (await secretNamed("file.ready")).id, revoke: true }],
    ["PATCH", `/rotations/${rotation.id}`, { step: "test" }],
    ["POST", `/rotations/${rotation.id}/reveal`],
    ["POST", `/rotations/${rotation.id}/finish`],
  ]) {
    expect((await guest.request(method, path, body)).status).toBe(404);
  }

  await api.delete(`/webhooks/${webhook.id}`);
  await api.delete(`/auth-configs/${key.id}`);
  await api.patch(`/event-types/${type.id}`, { refreshUrl: null });
  expect(await underWay()).toEqual([]);
});
