import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { storedText } from "@/testing/stored-text";
import { newTenant } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });
const using = (key) => app.anonymous.with({ authorization: `bearer  ${key} ` });

test("a key is shown once, stored hashed, and dead from the moment it is revoked", async () => {
  const { api } = await newTenant(app);
  const { id, key, scopes } = await api.post("/api-keys", { name: "Billing" });
  expect([key, scopes]).toEqual([expect.stringMatching(/^hw_sk_[\w-]{32}$/), ["publish", "read", "manage"]]);
  expect(JSON.stringify(await using(key).get("/api-keys")) + (await storedText(app))).not.toContain(key);

  await api.delete(`/api-keys/${id}`);
  expect((await using(key).request("GET", "/webhooks")).status).toBe(401);
});

test("a key can't make one with more scopes than its own", async () => {
  const { api } = await newTenant(app);
  const manager = using((await api.post("/api-keys", { scopes: ["manage"] })).key);
  expect((await manager.request("POST", "/api-keys", { scopes: ["manage", "read"] })).status).toBe(403);
  expect((await manager.request("POST", "/api-keys", { scopes: ["manage"] })).status).toBe(201);
});

test("a platform key must name a tenant, and a tenant key can't name another", async () => {
  const [own, other] = await Promise.all([newTenant(app), newTenant(app)]);
  expect((await app.platform.request("GET", "/webhooks")).body.error.code).toBe("tenant_required");
  expect((await own.api.request("GET", "/webhooks", undefined, { "hookwright-tenant": other.slug })).status).toBe(404);
  expect((await own.api.get("/tenants")).data).toMatchObject([{ slug: own.slug }]);
});

test("a key without the read scope can't list its own tenant", async () => {
  const { api } = await newTenant(app);
  const { key } = await api.post("/api-keys", { scopes: ["publish"] });
  expect((await using(key).request("GET", "/tenants")).status).toBe(403);
});
