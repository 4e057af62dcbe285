import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { storedText } from "@/testing/stored-text";
import { newTenant } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });
const url = "https://127.0.0.1/hook";
const apiKey = (place, name) => ({
  name: "Key",
  type: "API_KEY",
  value: "marked-value-of-a-key",
  location: { in: place, name },
});

test("values are in no reply and nowhere in the database, but a generated one is returned once", async () => {
  const { api } = await newTenant(app);
  const key = await api.post("/auth-configs", { ...apiKey("header", "X-Key"), type: "api_key" });
  const basic = await api.post("/auth-configs", {
    name: "B",
    type: "BASIC",
    username: "marked-user",
    password: "marked-pw",
  });
  const hmac = await api.post("/auth-configs", { name: "H", type: "HMAC", location: { in: "HEADER", name: "X-Mac" } });

  expect(key).toMatchObject({ type: "API_KEY", hint: "••••-key", location: { in: "HEADER" } });
  expect(hmac).toMatchObject({ encoding: "hex", value: expect.stringMatching(/^[0-9a-f]{64}$/) });
  const later = JSON.stringify([key, basic, await api.get("/auth-configs"), await api.get(`/auth-configs/${hmac.id}`)]);
  expect(later + (await storedText(app))).not.toMatch(new RegExp(`marked|${hmac.value}`));
});

test.each([
  [{ ...apiKey("HEADER", "X-Key"), value: "Łódź" }, "value"],
  [{ ...apiKey("HEADER", "X-Key"), value: "a\nb" }, "value"],
  [apiKey("HEADER", "Host"), "location.name"],
  [apiKey("COOKIE", "a"), "location.in"],
  [{ name: "B", type: "BASIC", username: "a:b", password: "c" }, "username"],
  [{ name: "B", type: "BASIC", username: "a ", password: "c" }, "username"],
  [{ name: "B", type: "BASIC", username: "a", password: "c\n" }, "password"],
  [{ ...apiKey("HEADER", "X-Mac"), type: "HMAC", value: " key" }, "value"],
  [{ ...apiKey("HEADER", "X-Key"), value: " " }, "value"],
  [{ name: "O", type: "OAUTH" }, "type"],
])("%j is refused, naming %s", async (config, field) => {
  const { api } = await newTenant(app);
  const { status, body } = await api.request("POST", "/auth-configs", config);
  expect([status, Object.keys(body.error.fields)]).toEqual([422, [field]]);
});

test("a password is kept as typed by every route, and a pasted API key is trimmed", async () => {
  const admin = await (await newTenant(app)).signIn("ADMIN");
  const reveal = ({ id }) => admin.post(`/auth-configs/${id}/reveal`);
  const basic = await admin.post("/auth-configs", { name: "B", type: "BASIC", username: "u", password: " pa:ss " });
  expect(await reveal(basic)).toEqual({ username: "u", password: " pa:ss " });
  await admin.patch(`/auth-configs/${basic.id}`, { password: "pa:ss " });
  expect((await reveal(basic)).password).toBe("pa:ss ");
  await admin.post(`/auth-configs/${basic.id}/rotate`, { password: " " });
  expect((await reveal(basic)).password).toBe(" ");

  const key = await admin.post("/auth-configs", { ...apiKey("HEADER", "X-Key"), value: " first\n" });
  expect(await reveal(key)).toEqual({ value: "first" });
  await admin.post(`/auth-configs/${key.id}/rotate`, { value: "second\n" });
  expect(await reveal(key)).toEqual({ value: "second" });
});

test("two things that would write the same place are refused, whichever is saved last", async () => {
  const { api } = await newTenant(app);
  const basic = await api.post("/auth-configs", { name: "B", type: "BASIC", username: "a", password: "" });
  const bearer = await api.post("/auth-configs", apiKey("HEADER", "authorization"));
  const query = await api.post("/auth-configs", apiKey("QUERY", "token"));
  const save = async (fields) => (await api.request("POST", "/webhooks", { url, ...fields })).status;

  expect(await save({ authConfigIds: [basic.id, bearer.id] })).toBe(422);
  expect(await save({ authConfigIds: [basic.id], headers: { Authorization: "x" } })).toBe(422);
  expect(await save({ authConfigIds: [query.id], url: `${url}?token=1` })).toBe(422);
  expect(await save({ authConfigIds: [basic.id, query.id], code: "crm" })).toBe(201);

  const moved = await api.request("PATCH", `/auth-configs/${query.id}`, {
    location: { in: "HEADER", name: "Authorization" },
  });
  expect([moved.status, moved.body.error.message]).toEqual([422, expect.stringContaining("crm")]);
  expect((await api.get(`/auth-configs/${query.id}`)).location.in).toBe("QUERY");
});

test("one in use can't be deleted, and the error names its webhooks", async () => {
  const { api } = await newTenant(app);
  const { id } = await api.post("/auth-configs", apiKey("HEADER", "X-Key"));
  const webhook = await api.post("/webhooks", { url, code: "crm", authConfigIds: [id] });

  const refused = await api.request("DELETE", `/auth-configs/${id}`);
  expect([refused.status, refused.body.error.message]).toEqual([409, expect.stringContaining("crm")]);
  await api.delete(`/webhooks/${webhook.id}`);
  expect((await api.request("DELETE", `/auth-configs/${id}`)).status).toBe(204);
});

test("another tenant's can't be attached", async () => {
  const [own, other] = await Promise.all([newTenant(app), newTenant(app)]);
  const { id } = await other.api.post("/auth-configs", apiKey("HEADER", "X-Key"));
  expect((await own.api.request("POST", "/webhooks", { url, authConfigIds: [id] })).status).toBe(422);
});
