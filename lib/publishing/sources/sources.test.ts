import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { post, signedBy } from "@/testing/providers";
import { storedText } from "@/testing/stored-text";
import { newTenant, storedId } from "@/testing/tenant";
import { openCredentials } from "./stored-source";

const app = useInstallation({ workers: 0 });
const BANDWIDTH = { adapter: "bandwidth", credentials: { username: "hidden-name", password: "hidden-word" } };

test("a source is made, found, changed and deleted, on the record and without showing its credentials", async () => {
  const { api } = await newTenant(app);
  const allowedSourceIps = [" 127.0.0.1 ", "::FFFF:127.0.0.1", "2001:db8::/32"];
  const source = await api.post("/sources", { ...BANDWIDTH, adapter: " Messaging/Bandwidth", allowedSourceIps });
  expect(source).toMatchObject({
    name: "Bandwidth",
    category: "messaging",
    adapter: "bandwidth",
    url: `${app.url}/api/v1/webhooks/messaging/bandwidth/${source.id}`,
    allowedSourceIps: ["127.0.0.1", "2001:db8::/32"],
    lastAcceptedAt: null,
  });
  expect((await api.get(`/search?q=${source.id}`)).data).toEqual([
    { kind: "source", id: source.id, label: "Bandwidth" },
  ]);

  const path = `/sources/${source.id}`;
  const changed = await api.patch(path, { name: "Texts", credentials: { password: "hidden-anew\n" } });
  expect(changed).toMatchObject({ name: "Texts", allowedSourceIps: source.allowedSourceIps });
  const statusWith = async (pair) => (await post(signedBy.bandwidth(source.url, "{}", pair))).status;
  expect([await statusWith("hidden-name:hidden-word"), await statusWith("hidden-name:hidden-anew")]).toEqual([
    401, 200,
  ]);

  const { data: listed } = await api.get("/sources");
  expect(listed).toMatchObject([{ lastAcceptedAt: expect.any(String), lastRefusedAt: expect.any(String) }]);
  expect((await api.get(`${path}/requests?accepted=false`)).data).toMatchObject([{ statusCode: 401 }]);
  expect(JSON.stringify([source, changed, listed]) + (await storedText(app))).not.toContain("hidden-");

  await api.delete(path);
  const actions = (await api.get("/audit-log")).data.map(({ action }) => action);
  expect(actions.slice(0, 3)).toEqual(["source.deleted", "source.updated", "source.created"]);
});

test("credentials open only in their own row", async () => {
  const { api } = await newTenant(app);
  const [one, other] = [await api.post("/sources", BANDWIDTH), await api.post("/sources", BANDWIDTH)];
  const row = await app.services.db.source.findUniqueOrThrow({ where: { id: storedId("source", one.id) } });
  expect(openCredentials(app.services.keyring, row)).toEqual(BANDWIDTH.credentials);
  expect(() => openCredentials(app.services.keyring, { ...row, id: storedId("source", other.id) })).toThrow();
});

test("spaces are part of a password or verify token, and not of a key that a provider issues", async () => {
  const { api } = await newTenant(app);
  const bandwidth = await api.post("/sources", {
    adapter: "bandwidth",
    credentials: { username: "a ", password: " pa:ss " },
  });
  const statusWith = async (pair) => (await post(signedBy.bandwidth(bandwidth.url, "{}", pair))).status;
  expect([await statusWith("a : pa:ss "), await statusWith("a:pa:ss")]).toEqual([200, 401]);

  const credentials = { appSecret: " secret\n", verifyToken: " token \r\n" };
  const { url } = await api.post("/sources", { adapter: "whatsapp", credentials });
  expect((await post({ url: `${url}?hub.mode=subscribe&hub.verify_token=+token+`, method: "GET" })).status).toBe(200);
  expect((await post(signedBy.whatsapp(url, "{}", "secret"))).status).toBe(200);
});

test("a shared key can be added and removed, and only a real change is audited as one", async () => {
  const { api } = await newTenant(app);
  const { id } = await api.post("/sources", { adapter: "twilio", credentials: { authToken: "token" } });
  const namesAfter = async (credentials, name?) =>
    (await api.patch(`/sources/${id}`, { name, credentials })).credentialNames;
  expect(await namesAfter({ authToken: " token", sharedKey: null }, "Calls")).toEqual(["authToken"]);
  expect(await namesAfter({ sharedKey: "shared" })).toEqual(["authToken", "sharedKey"]);
  expect(await namesAfter({ sharedKey: null })).toEqual(["authToken"]);
  expect((await api.request("PATCH", `/sources/${id}`, { credentials: { authToken: null } })).status).toBe(422);
  const edits = (await api.get("/audit-log")).data.filter(({ action }) => action === "source.updated");
  expect(edits.map(({ details }) => details.fields)).toEqual([["credentials"], ["credentials"], ["name"]]);
});

test("what could never work is refused when it is saved, with every bad field named", async () => {
  const [{ api }, stranger] = [await newTenant(app), await newTenant(app)];
  const standard = await api.post("/webhooks", { inbox: true });
  const foreign = await stranger.api.post("/webhooks", { inbox: true, profile: "plugin" });
  const source = await api.post("/sources", BANDWIDTH);
  async function refused(body, method = "POST", path = "/sources") {
    const reply = await api.request(method, path, body);
    expect(reply.status).toBe(422);
    return Object.keys(reply.body.error.fields).sort();
  }

  for (const [adapter, field, value] of [
    ["telnyx", "publicKey", Buffer.alloc(31, 1).toString("base64")],
    ["telnyx", "publicKey", Buffer.alloc(33, 1).toString("base64")],
    ["stripe", "signingSecret", "sk_test_1"],
    ["twilio", "authToken", `AC${"0".repeat(32)}`],
    ["twilio", "authToken", "a\u0000b"],
  ]) {
    expect(await refused({ adapter, credentials: { [field]: value } })).toEqual([`credentials.${field}`]);
  }
  expect(
    await refused({ adapter: "twilio", credentials: { authToken: "a", sharedKey: "webhooks_sharedkey_01" } }),
  ).toEqual(["credentials.sharedKey"]);
  expect(await refused({ adapter: "bandwidth", credentials: { username: " ", password: "a\tb" } })).toEqual([
    "credentials.password",
    "credentials.username",
  ]);
  expect(await refused({ adapter: "payments/twilio" })).toEqual(["adapter"]);
  expect(
    await refused({ adapter: "whatsapp", credentials: { appSecret: " " }, allowedSourceIps: ["10.1", ""] }),
  ).toEqual(["allowedSourceIps.0", "allowedSourceIps.1", "credentials.appSecret", "credentials.verifyToken"]);
  for (const webhookId of [undefined, standard.id, foreign.id]) {
    expect(await refused({ adapter: "signed", webhookId })).toEqual(["webhookId"]);
  }
  const changes = { name: "", adapter: "stripe", webhookId: standard.id, credentials: { username: "a:b", key: "k" } };
  expect(await refused(changes, "PATCH", `/sources/${source.id}`)).toEqual([
    "adapter",
    "credentials.key",
    "credentials.username",
    "name",
    "webhookId",
  ]);
  expect((await api.get("/sources")).data).toEqual([source]);
});
