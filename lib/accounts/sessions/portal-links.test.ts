import { expect, test } from "vitest";
import { createKeyFromCli } from "@/lib/accounts/api-keys/create-key-from-cli";
import { useInstallation } from "@/testing/installation";
import { newTenant, openLink } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });
const GUEST = { email: "Guest@example.com", role: "ADMIN" };
const platformIn = (tenant) => app.platform.with({ "hookwright-tenant": tenant.slug });
const using = ({ key }) => app.anonymous.with({ authorization: `Bearer ${key}` });
const statusOf = async (client, ...request) => (await client.request(...request)).status;

test("a link opens one tenant once, for 8 hours, audited under its e-mail with what it allows", async () => {
  const [tenant, other] = await Promise.all([newTenant(app), newTenant(app)]);
  const { url } = await platformIn(tenant).post("/portal-links", { ...GUEST, allow: ["Sources", "sources"] });
  const opened = (await Promise.all([openLink(app, url), openLink(app, url)])).filter(Boolean);
  expect(opened).toHaveLength(1);
  const guest = opened[0].with({ "hookwright-tenant": tenant.slug });

  await guest.post("/webhooks", { inbox: true });
  const byGuest = { actorType: "portal", actorName: "guest@example.com" };
  expect((await tenant.api.get("/audit-log?limit=3")).data).toMatchObject([
    { ...byGuest, action: "webhook.created" },
    { ...byGuest, action: "portal_link.opened", details: { allow: ["sources"] } },
    { action: "portal_link.created", details: { allow: ["sources"] } },
  ]);
  expect(await guest.get("/me")).toMatchObject({
    id: null,
    tenants: [{ slug: tenant.slug, role: "ADMIN", permissions: ["read", "manage", "reveal", "sources"] }],
  });
  expect(await statusOf(guest.with({ "hookwright-tenant": other.slug }), "GET", "/webhooks")).toBe(404);
  expect(
    await app.sql("select round(extract(epoch from expires_at - now()) / 3600)::int from hookwright.console_session"),
  ).toEqual([{ round: 8 }]);
});

test("a link is good for 5 minutes", async () => {
  const { url } = await platformIn(await newTenant(app)).post("/portal-links", GUEST);
  await app.sql("update hookwright.portal_link set expires_at = expires_at - interval '5 minutes'");
  expect(await openLink(app, url)).toBeNull();
});

test.each([
  [{ role: "VIEWER", allow: ["sources"] }, { allow: "Only a link for an ADMIN can allow more." }],
  [{ allow: ["staff"] }, { "allow.0": "Expected one of: publish, api-keys, sources." }],
  [{ allow: "publish" }, { allow: "Expected a list." }],
])("a link with %j is refused", async (given, fields) => {
  const reply = await platformIn(await newTenant(app)).request("POST", "/portal-links", { ...GUEST, ...given });
  expect(reply).toMatchObject({ status: 422, body: { error: { fields } } });
});

test("revoking a platform key ends its links and their sessions, and nobody else's", async () => {
  const tenant = await newTenant(app);
  const inTenant = { "hookwright-tenant": tenant.slug };
  const leaked = using({ key: await createKeyFromCli(app.services, { tenantName: null, name: "Leaked" }) });
  const newLink = async () => (await leaked.with(inTenant).post("/portal-links", GUEST)).url;
  const [unopened, session] = [await newLink(), (await openLink(app, await newLink())).with(inTenant)];
  const [another, operator] = [await tenant.openPortal(), await tenant.signIn("OWNER", { isOperator: true })];
  expect(await statusOf(session, "GET", "/webhooks")).toBe(200);

  const [{ id }] = (await operator.get("/platform-keys")).data;
  await operator.delete(`/platform-keys/${id}`);
  expect(await openLink(app, unopened)).toBeNull();
  expect([await statusOf(session, "GET", "/webhooks"), await statusOf(another, "GET", "/webhooks")]).toEqual([
    401, 200,
  ]);
});

test("a key made in a portal, and each key that it makes, has no scope that the session lacks", async () => {
  const guest = await (await newTenant(app)).openPortal("ADMIN", ["api-keys"]);
  const key = await guest.post("/api-keys", {});
  for (const maker of [guest, using(key)]) {
    expect(await maker.post("/api-keys", {})).toMatchObject({ scopes: ["read", "manage"], madeInPortal: true });
    expect(await statusOf(maker, "POST", "/api-keys", { scopes: ["publish"] })).toBe(403);
  }
});

test("a portal can't see or revoke the platform's own keys, and the platform can a portal's", async () => {
  const tenant = await newTenant(app);
  const guest = await tenant.openPortal("ADMIN", ["api-keys"]);
  const [own, spare] = [await guest.post("/api-keys", {}), await guest.post("/api-keys", {})];
  for (const client of [guest, using(own)]) {
    expect((await client.get("/api-keys")).data).toMatchObject([{ id: spare.id }, { id: own.id }]);
    expect((await client.get(`/search?q=${own.id}`)).data).toHaveLength(1);
    expect(await statusOf(client, "GET", `/api-keys/${tenant.apiKey.id}`)).toBe(404);
    expect(await statusOf(client, "DELETE", `/api-keys/${tenant.apiKey.id}`)).toBe(404);
  }

  await guest.delete(`/api-keys/${spare.id}`);
  await tenant.api.delete(`/api-keys/${own.id}`);
  expect((await tenant.api.get("/api-keys")).data).toMatchObject([
    { madeInPortal: true, revokedAt: expect.any(String) },
    { madeInPortal: true, revokedAt: expect.any(String) },
    { madeInPortal: false, revokedAt: null },
  ]);
});
