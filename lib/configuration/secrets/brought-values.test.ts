import { randomBytes } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { storedText } from "@/testing/stored-text";
import { newTenant, storedId } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });
const location = { in: "HEADER", name: "X-Key" };
const revoked = expect.stringContaining("was revoked");

async function refusal(api, path, body, method = "POST") {
  const reply = await api.request(method, path, body);
  expect(reply.status, `${path} ${JSON.stringify(body)}`).toBe(422);
  return reply.body.error.fields;
}

test("no secret that was live at a revocation comes back, in any spelling, for any holder in the tenant", async () => {
  const [{ api }, other] = await Promise.all([newTenant(app), newTenant(app)]);
  const { id, secret: older } = await api.post("/webhooks", { inbox: true });
  const { secret: newer } = await api.post(`/webhooks/${id}/rotate-secret`);
  const config = await api.post("/auth-configs", { name: "H", type: "HMAC", location });
  await api.post(`/webhooks/${id}/revoke-secret`);

  for (const secret of [older, newer, newer.slice(0, -1), newer.slice("whsec_".length)]) {
    for (const path of [
      `/webhooks/${id}/rotate-secret`,
      `/webhooks/${id}/revoke-secret`,
      "/automation-secret/rotate",
    ]) {
      expect(await refusal(api, path, { secret })).toEqual({ secret: revoked });
    }
    expect(await refusal(api, "/webhooks", { inbox: true, secret })).toEqual({ secret: revoked });
    expect(await refusal(api, `/auth-configs/${config.id}`, { value: secret }, "PATCH")).toEqual({ value: revoked });
  }
  expect(await storedText(app)).not.toContain(newer.slice(6, -1));
  await other.api.post("/webhooks", { inbox: true, secret: newer });
});

test("a revoked text doesn't come back as the base64 of its bytes, but one that was only rotated does", async () => {
  const { api } = await newTenant(app);
  const plugin = await api.post("/webhooks", { inbox: true, profile: "plugin", secret: "first-secret-of-the-plugin" });
  const standard = await api.post("/webhooks", { inbox: true });
  await api.post(`/webhooks/${plugin.id}/revoke-secret`);
  const secret = `whsec_${btoa(plugin.secret)}`;
  expect(await refusal(api, `/webhooks/${standard.id}/rotate-secret`, { secret })).toEqual({ secret: revoked });

  for (const end of ["1", "2", "1"])
    await api.post("/automation-secret/rotate", { secret: `automation-secret-${end}` });
});

test("revoking a BASIC auth config takes a new password, or a new user name where it has none", async () => {
  const { api } = await newTenant(app);
  const basic = (username, password) => ({ name: "B", type: "BASIC", username, password });
  const { id } = await api.post("/auth-configs", basic("admin", "admin"));
  const twin = await api.post("/auth-configs", basic("erp", "admin"));
  for (const body of [{ username: "new" }, { username: "new", password: "admin" }, {}]) {
    expect(await refusal(api, `/auth-configs/${id}/revoke`, body)).toEqual({
      password: expect.stringContaining("leaked one would still be used"),
    });
  }
  expect((await api.get("/notifications")).data).toEqual([]);
  await api.post(`/auth-configs/${id}/revoke`, { password: "second" });
  expect(await refusal(api, `/auth-configs/${id}/rotate`, { password: "admin" })).toEqual({ password: revoked });
  expect(await refusal(api, "/auth-configs", basic("x", "admin"))).toEqual({ password: revoked });
  await api.patch(`/auth-configs/${twin.id}`, { name: "Renamed" });
  await api.post("/auth-configs", basic("admin", "third"));

  const key = "key-that-goes-in-the-user-name";
  const keyed = await api.post("/auth-configs", basic(key, ""));
  expect(Object.keys(await refusal(api, `/auth-configs/${keyed.id}/revoke`, { password: "x" }))).toEqual(["username"]);
  await api.post(`/auth-configs/${keyed.id}/revoke`, { username: "another-key" });
  expect(await refusal(api, "/auth-configs", basic(key, "x"))).toEqual({ username: revoked });
});

test("a revoked API key doesn't come back with its prefix moved", async () => {
  const { api } = await newTenant(app);
  const config = { name: "K", type: "API_KEY", value: "token-1", location: { ...location, prefix: "Bearer " } };
  const { id } = await api.post("/auth-configs", config);
  await api.post(`/auth-configs/${id}/revoke`, { value: "token-2" });
  for (const value of [" token-1 ", "Bearer token-1"]) {
    expect(await refusal(api, "/auth-configs", { ...config, value, location })).toEqual({ value: revoked });
  }
});

test("a standard secret is refused as bare hex, taken up to 75 bytes, and always handed out padded", async () => {
  const admin = await (await newTenant(app)).signIn("ADMIN");
  const padded = (bytes) => `whsec_${randomBytes(bytes).toString("base64")}`;
  const [first, second, stored] = [padded(74), padded(73), padded(32)];
  const { id, secret } = await admin.post("/webhooks", { inbox: true, secret: first.slice(0, -1) });
  expect(secret).toBe(first);
  expect((await admin.post(`/webhooks/${id}/rotate-secret`, { secret: second.slice(0, -2) })).secret).toBe(second);

  const hex = { secret: randomBytes(16).toString("hex") };
  const problem = { secret: expect.stringMatching(/no whsec_ and looks like hex/) };
  expect(await refusal(admin, "/webhooks", { inbox: true, ...hex })).toEqual(problem);
  expect(await refusal(admin, `/webhooks/${id}/rotate-secret`, hex)).toEqual(problem);

  // The first release stored a secret as it was brought.
  const [row] = await app.sql(
    "select id from hookwright.signing_secret where webhook_id = $1 and expires_at is null",
    storedId("webhook", id),
  );
  const sealed = app.services.keyring.seal(`signing_secret:${row.id}`, stored.slice(0, -1));
  await app.sql("update hookwright.signing_secret set sealed_value = $2 where id = $1", row.id, sealed);
  const revealed = await admin.post(`/webhooks/${id}/reveal-secret`);
  expect(revealed.secret).toBe(stored);
  expect(() => new Webhook(revealed.secret)).not.toThrow();
});
