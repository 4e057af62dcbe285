import { createHmac, createPublicKey, verify as verifyKeyPair } from "node:crypto";
import { expect, test } from "vitest";
import { verify } from "@/sdk/hookwright";
import { useInstallation } from "@/testing/installation";
import { storedText } from "@/testing/stored-text";
import { newTenant } from "@/testing/tenant";

const app = useInstallation();
const DATA = '{"n": 9007199254740993, "2":1.50}';
const SIGNATURE = { algorithm: "hmac-sha1", content: "{timestamp}.{body}", encoding: "hex", key: "text" };
const LEGACY = {
  body: "data",
  headers: {
    "X-Acme-Signature": "t={timestamp},{signatures}",
    "X-Acme-Id": "{idempotencyKey}",
    "User-Agent": "Acme/2",
  },
  signature: { ...SIGNATURE, format: "v1={signature}", separator: "," },
};

let made = 0;
const newProfile = (fields = {}) =>
  app.platform.post("/platform/profiles", { name: `own-${++made}`, ...LEGACY, ...fields });
const mac = (algorithm, key, text, encoding = "hex") => createHmac(algorithm, key).update(text).digest(encoding);
const refusalOf = ({ status, body }) => `${status} ${body.error?.code}`;

async function deliver(tenant, fields = {}) {
  const body = `${JSON.stringify({ type: "order.paid", ...fields }).slice(0, -1)},"data":${DATA}}`;
  const { deliveries } = await tenant.api.post("/events", body);
  return tenant.deliveryWhen(deliveries[0].id, { status: "SUCCESS" });
}

test("a profile signs as it says, with a short secret and through a rotation, and no value leaves its header", async () => {
  const [tenant, profile] = [await newTenant(app), await newProfile()];
  const { webhook, receiver } = await tenant.addWebhook({
    profile: ` ${profile.name.toUpperCase()}`,
    secret: "a secret",
  });
  expect(webhook).toMatchObject({ secretPrefix: "a ", timeoutSeconds: 15, retryPolicy: "STANDARD" });
  const { secret } = await tenant.api.post(`/webhooks/${webhook.id}/rotate-secret`, {});
  await deliver(tenant, { idempotencyKey: "é\r\nX-Evil: {signatures}" });

  const [{ headers, body }] = receiver.requests;
  const [, time] = /^t=(\d+),/.exec(headers["x-acme-signature"]);
  const signatures = [secret, "a secret"].map((key) => `v1=${mac("sha1", key, `${time}.${DATA}`)}`);
  expect(body.toString()).toBe(DATA);
  expect(headers).toMatchObject({
    "x-acme-signature": `t=${time},${signatures}`,
    "x-acme-id": "%C3%A9%0D%0AX-Evil: {signatures}",
    "user-agent": "Acme/2",
  });
  expect(verify({ profile, secret: "a secret", headers, body }).signedAt.getTime()).toBe(time * 1000);
});

test("an envelope keeps its order and the data's bytes, and the history shows each request as it was sent", async () => {
  const tenant = await newTenant(app);
  const envelope = `{ "z": "{eventType}", "1": {"at": "{timestampMs:number}", "n": 1.0, "k": "<{idempotencyKey}>"},
    "p": "{data}", "u": "{url}", "x": ["{nonce}", "{deliveryId}", "{attempt}", "{timestampIso}"] }`;
  const fields = JSON.stringify({
    ...LEGACY,
    body: undefined,
    headers: { Sig: "{signatures}", To: "{url}", At: "{timestampMs}" },
  });
  const path = "/platform/profiles/enveloped";
  const signature = { ...SIGNATURE, content: "{url}{timestampMs}{body}" };
  await app.platform.put(path, `{"body": ${envelope}, ${fields.slice(1)}`);
  await app.platform.patch(path, { signature });
  const { webhook, receiver } = await tenant.addWebhook({ profile: "enveloped" });
  await tenant.api.patch(`/webhooks/${webhook.id}`, { url: `${receiver.url}?token=marked-token` });
  const url = (await tenant.api.get(`/webhooks/${webhook.id}`)).url;

  const deliveries = [await deliver(tenant, { idempotencyKey: 'a"b' })];
  const [first] = receiver.requests;
  const { 1: inner, x } = JSON.parse(first.body);
  expect(first.body.toString()).toBe(
    `{"z":"order.paid","1":{"at":${inner.at},"n":1.0,"k":"<a\\"b>"},"p":${DATA},"u":"${url}","x":${JSON.stringify(x)}}`,
  );
  expect(x).toEqual([expect.stringMatching(/^nonce_/), deliveries[0].id, "1", new Date(inner.at).toISOString()]);
  expect(first.headers.sig).toBe(mac("sha1", webhook.secret, `${url}${inner.at}${first.body}`));
  const profile = await app.platform.get(path);
  expect(verify({ ...first, profile, url, secret: webhook.secret }).id).toBe('a"b');

  await app.platform.patch(path, { body: { thin: "{eventId}" } });
  deliveries.push(await deliver(tenant));
  await tenant.api.patch(`/webhooks/${webhook.id}`, { profile: "github" });
  await app.platform.delete(path);
  deliveries.push(await deliver(tenant));

  const viewer = await tenant.signIn("VIEWER");
  for (const [index, { id }] of deliveries.entries()) {
    const [execution] = (await tenant.api.get(`/deliveries/${id}`)).executions;
    expect(execution.requestBody).toBe(receiver.requests[index].body.toString());
    expect(execution.requestHeaders.To).toBe(receiver.requests[index].headers.to);
    expect((await viewer.request("GET", `/deliveries/${id}`)).text).not.toContain("marked-token");
  }
  expect(new Set(receiver.requests.map(({ body }) => body.length)).size).toBe(3);
  expect(await storedText(app)).not.toContain("marked-token");
});

test("a request from before requests named their profile keeps its body through changes of profile", async () => {
  const tenant = await newTenant(app);
  const { webhook, receiver } = await tenant.addWebhook({ profile: "callback" });
  const { id } = await deliver(tenant);
  await app.sql("update hookwright.webhook_execution set profile_ref = null where profile_ref = 'callback'");
  for (const profile of ["github", "standard"]) await tenant.api.patch(`/webhooks/${webhook.id}`, { profile });
  const [{ requestBody }] = (await tenant.api.get(`/deliveries/${id}`)).executions;
  expect(requestBody).toBe(receiver.requests[0].body.toString());
});

test("with room for one signature, a refusal during an overlap is followed by the older secret's", async () => {
  const tenant = await newTenant(app);
  const signature = { algorithm: "hmac-sha512", content: "{body}", encoding: "base64", key: "hex" };
  const { name } = await newProfile({ headers: { Sig: "{signatures}" }, signature, olderSecretStatuses: [400] });
  const expected = mac("sha512", Buffer.from("0a0b0c0d", "hex"), DATA, "base64");
  const answer = ({ headers }, response) => response.writeHead(headers.sig === expected ? 200 : 400).end();
  const { webhook } = await tenant.addWebhook({ profile: name, secret: "0A0B0C0D" }, answer);
  expect((await tenant.api.post(`/webhooks/${webhook.id}/rotate-secret`, {})).secret).toMatch(/^[0-9a-f]{64}$/);
  expect((await deliver(tenant)).executions).toMatchObject([
    { statusCode: 400, requestHeaders: { Sig: "[masked]" } },
    { statusCode: 200 },
  ]);
});

test("v1a signs with a key pair, whose private half nothing shows, under any profile", async () => {
  const tenant = await newTenant(app);
  const owner = await tenant.signIn("OWNER");
  const { webhook, receiver } = await tenant.addWebhook({ profile: "v1a" });
  const path = `/webhooks/${webhook.id}`;
  expect(webhook.secret).toBe(webhook.publicKey);
  const rotated = await tenant.api.post(`${path}/rotate-secret`, {});
  expect((await owner.post(`${path}/reveal-secret`)).secret).toBe(rotated.secret);
  await deliver(tenant);

  const [{ headers, body }] = receiver.requests;
  const signed = Buffer.from(`${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`);
  const signatures = headers["webhook-signature"].split(" ");
  for (const [index, secret] of [rotated.secret, webhook.secret].entries()) {
    const x = Buffer.from(secret.replace(/^whpk_/, ""), "base64").toString("base64url");
    const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
    expect(verifyKeyPair(null, signed, key, Buffer.from(signatures[index].replace(/^v1a,/, ""), "base64"))).toBe(true);
    expect(verify({ profile: "v1a", secret, headers, body }).id).toBe(headers["webhook-id"]);
  }
  expect(refusalOf(await owner.request("PATCH", path, { profile: "github" }))).toBe("409 secret_mismatch");
  const moved = await owner.patch(path, { profile: "github", replaceSecret: true });
  expect(moved).toMatchObject({ publicKey: null, secret: expect.stringMatching(/^[0-9a-f]{64}$/) });
});

test("a secret that couldn't be revealed never becomes revealable, by a change or by an edit", async () => {
  const tenant = await newTenant(app);
  const [owner, { name }] = [await tenant.signIn("OWNER"), await newProfile()];
  const revealing = async (id) => (await owner.request("POST", `/webhooks/${id}/reveal-secret`)).status;
  const [changed, edited] = await Promise.all(
    ["callback", name].map((profile) => owner.post("/webhooks", { inbox: true, profile })),
  );
  expect(await revealing(edited.id)).toBe(200);
  await app.platform.patch(`/platform/profiles/${name}`, { secret: { revealable: false } });
  await app.platform.patch(`/platform/profiles/${name}`, { secret: { revealable: true } });
  expect(await owner.patch(`/webhooks/${changed.id}`, { profile: name })).not.toHaveProperty("secret");
  expect([await revealing(changed.id), await revealing(edited.id)]).toEqual([409, 409]);
  await owner.post(`/webhooks/${changed.id}/rotate-secret`, {});
  expect(await revealing(changed.id)).toBe(200);
});

test("what its users wouldn't fit is 409, and changes nothing", async () => {
  const { name } = await newProfile();
  const path = `/platform/profiles/${name}`;
  const tenant = await newTenant(app, { defaultProfile: name });
  const { webhook } = await tenant.addWebhook({ secret: "not hex!", headers: { "X-Team": "a" } });
  const plugin = await tenant.api.post("/webhooks", { inbox: true, profile: "plugin" });
  await tenant.api.post("/sources", { adapter: "signed", webhookId: plugin.id });
  const before = await app.platform.get(path);

  const edit = async (body) => refusalOf(await app.platform.request("PATCH", path, body));
  const change = async ({ id }, profile) =>
    refusalOf(await tenant.api.request("PATCH", `/webhooks/${id}`, { profile }));
  expect(await edit({ signature: { ...SIGNATURE, key: "hex" } })).toBe("409 secret_mismatch");
  expect(await edit({ signature: null, headers: {} })).toBe("409 profile_in_use");
  expect(await edit({ headers: { ...LEGACY.headers, "x-team": "b" } })).toBe("409 header_clash");
  expect(await change(webhook, "standard")).toBe("409 secret_mismatch");
  expect(await change(plugin, name)).toBe("409 source_needs_profile");
  expect(refusalOf(await app.platform.request("DELETE", path))).toBe("409 profile_in_use");
  await tenant.api.delete(`/webhooks/${webhook.id}`);
  expect(refusalOf(await app.platform.request("DELETE", path))).toBe("409 profile_in_use");
  expect(refusalOf(await app.platform.request("PATCH", "/platform/profiles/standard", {}))).toBe("409 built_in");
  expect(await app.platform.get(path)).toEqual(before);
});

test("a bad definition is refused by its field", async () => {
  const cases = [
    [{ headers: { A: "{signatures}", B: "{eventID}{nope}" } }, "headers.B", "{nope} isn't known"],
    [{ headers: { A: "{{signatures}}" } }, "headers.A", "one pair of braces"],
    [{ headers: { A: "{signatures}\r\nB: c" } }, "headers.A", "line break"],
    [{ headers: { A: "{signatures}", Host: "a" } }, "headers.Host", "Hookwright's to set"],
    [{ headers: { A: "{timestamp}" } }, "headers", "No header has {signatures}"],
    [{ signature: null }, "headers.X-Acme-Signature", "{signatures} isn't known"],
    [{ signature: { ...SIGNATURE, algorithm: "md5" } }, "signature.algorithm", "Expected one of"],
    [{ signature: { ...SIGNATURE, algorithm: "ed25519" } }, "signature.key", "hex or base64"],
    [{ signature: { ...SIGNATURE, format: "v1=" } }, "signature.format", "{signature}"],
    [{ signature: [SIGNATURE, SIGNATURE] }, "signature.1.name", "name of its own"],
    [{ headers: { A: "{signatures}" } }, "headers", "{timestamp} is signed but not sent"],
    [{ body: { payload: "data" } }, "body", "would send the word"],
    [{ body: "payload" }, "body", 'Expected "data"'],
    [{ body: '{"a": {data}}' }, "body", "isn't valid JSON"],
    [{ body: { a: "{data}", b: "{data}" } }, "body", "only once"],
    [{ body: { a: "x{data}" } }, "body", "the whole of a value"],
    [{ body: { a: "{eventId:number}" } }, "body", "can be numbers"],
    [{ body: { a: "{body}" } }, "body", "{body} isn't known"],
  ];
  for (const [fields, field, problem] of cases) {
    const { body } = await app.platform.request("POST", "/platform/profiles", { name: "bad", ...LEGACY, ...fields });
    expect(body.error?.fields, problem).toEqual({ [field]: expect.stringContaining(problem) });
  }
});

test("a copy of each built-in profile is taken, and verifies in the inbox", async () => {
  const tenant = await newTenant(app);
  const builtIn = (await tenant.api.get("/profiles")).data.filter((profile) => profile.builtIn);
  expect(builtIn).toHaveLength(11);
  for (const { name, builtIn: _, revision, secret, ...fields } of builtIn) {
    await newProfile({ ...fields, name: `${name}-copy`, secret: secret && { ...secret, owner: "webhook" } });
    const { id } = await tenant.api.post("/webhooks", { inbox: true, profile: `${name}-copy` });
    await tenant.api.post("/webhooks/test-signature", { webhookId: id });
    const [request] = (await tenant.api.get(`/webhooks/${id}/inbox`)).requests;
    expect(request.signature, name).toBe(secret ? "valid" : "unsigned");
  }
});

test("a check of a captured request stores nothing, even under an idempotency key", async () => {
  const request = `X-Acme-Signature: t=1500000000,v1=${mac("sha1", "marked-secret", `1500000000.${DATA}`)}\n\n${DATA}`;
  const check = (capture) =>
    app.platform.request("POST", "/platform/profiles/check", { ...LEGACY, capture }, { "Idempotency-Key": "check" });
  expect((await check({ request, secret: " marked-secret\n" })).body.matches).toBe(true);
  expect((await check({ request, secret: "marked-other" })).body).toMatchObject({ signedText: `1500000000.${DATA}` });
  expect((await check({ request: DATA, secret: "a" })).body.error.fields).toHaveProperty(["capture.request"]);
  expect(await app.sql("select from hookwright.idempotent_request")).toEqual([]);
  expect(await storedText(app)).not.toMatch(/marked-(secret|other)/);
});

test("an inbox keeps a profile's Authorization for relaying, hides its own URL, and is erased without an id", async () => {
  const tenant = await newTenant(app);
  const headers = { Authorization: "HMAC {signatures}", To: "{url}" };
  const { name } = await newProfile({ headers, signature: { ...SIGNATURE, content: "{url}{body}" } });
  const { id, url, secret } = await tenant.api.post("/webhooks", { inbox: true, profile: name });
  const svix = await tenant.api.post("/webhooks", { inbox: true, profile: "svix" });
  const { id: eventId, deliveries } = await tenant.api.post("/events", { type: "a.b", data: 1 });
  for (const delivery of deliveries) await tenant.deliveryWhen(delivery.id, { status: "SUCCESS" });
  const received = async (webhookId) => (await tenant.api.get(`/webhooks/${webhookId}/inbox`)).requests;

  const [request] = await received(id);
  const original = await tenant.api.post(`/inbox-requests/${request.id}/original`);
  expect(request.signature).toBe("valid");
  expect(original.headers.authorization).toBe(`HMAC ${mac("sha1", secret, `${original.headers.to}1`)}`);
  const viewer = await tenant.signIn("VIEWER");
  const shown = await viewer.get(`/inbox-requests/${request.id}`);
  expect(shown.headers.authorization).toBe("HMAC [masked]");
  expect(JSON.stringify(shown)).not.toContain(url.split("/").at(-1));

  await tenant.api.post("/webhooks/test-signature", { webhookId: svix.id });
  await tenant.api.delete(`/events/${eventId}/data`);
  expect([(await received(id)).length, (await received(svix.id)).length]).toEqual([0, 1]);
});

test("a check-up tries only what the profile lets a receiver check, and its advice names the profile's parts", async () => {
  const tenant = await newTenant(app);
  const thin = await newProfile({ body: { at: "{occurredAt}" }, headers: { Sig: "{timestamp} {signatures}" } });
  async function checkUp(profile) {
    const { webhook } = await tenant.addWebhook({ profile });
    const { checks } = await tenant.api.post(`/webhooks/${webhook.id}/check-up`);
    return Object.fromEntries(checks.map(({ name, fix }) => [name, fix]));
  }
  const [github, v1a, own] = [await checkUp("github"), await checkUp("v1a"), await checkUp(thin.name)];
  expect(github).not.toHaveProperty("stale_timestamp");
  expect(github.wrong_signature).toContain("X-Hub-Signature-256 in constant time");
  expect(v1a.wrong_signature).toContain("webhook-signature with the webhook's public key");
  expect(Object.keys(own).join()).toBe("good_request,wrong_signature,stale_timestamp,repeated_event,response_time");
});
