import { expect, test } from "vitest";
import { createKeyFromCli } from "@/lib/accounts/api-keys/create-key-from-cli";
import { useInstallation } from "@/testing/installation";
import { newTenant, openLink } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });
const GUEST = { email: "Guest@example.com", role: "ADMIN" };
const platformIn = (tenant) => app.platform.with({ "hookwright-tenant": tenant.slug });
const using = ({ key }) => app.anonymous.with({ authorization: `Bearer ${key}` });
const statusOf = async (client, ...request) => (await client.request(...request)).status;
const open = ({ url }) => app.anonymous.post("/portal-links/open", { token: new URL(url).searchParams.get("token") });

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
    await app.sql("select round(extract(epoch from expires_at - now()) / 3600)::int from hookwright.portal_link"),
  ).toEqual([{ round: 8 }]);
});

test("a link is good for 5 minutes, and tells the way back also once it is spent or old", async () => {
  const platform = platformIn(await newTenant(app));
  const given = { ...GUEST, returnUrl: " HTTPS://Example.com/settings?tab=a b ", theme: "Dark", path: "/history" };
  const options = { returnUrl: "https://example.com/settings?tab=a%20b", theme: "dark", path: "/history" };
  const [spent, old] = [await platform.post("/portal-links", given), await platform.post("/portal-links", given)];
  expect(await open(spent)).toEqual({ ...options, session: { token: expect.any(String), expiresInSeconds: 28_800 } });
  expect(await open(spent)).toEqual({ ...options, session: null });
  await app.sql("update hookwright.portal_link set expires_at = expires_at - interval '5 minutes'");
  expect(await open(old)).toEqual({ ...options, session: null });
});

test.each([
  [{ role: "VIEWER", allow: ["sources"] }, { allow: "Only a link for an ADMIN can allow more." }],
  [{ allow: ["staff"] }, { "allow.0": "Expected one of: publish, api-keys, sources." }],
  [{ allow: "publish" }, { allow: "Expected a list." }],
  [{ theme: "sepia" }, { theme: "Expected one of: light, dark, system." }],
  [{ path: "/sources" }, { path: "This page needs a link that allows sources." }],
  [{ returnUrl: "https://me:secret@example.com" }, { returnUrl: "Leave out the user name and password." }],
])("a link with %j is refused", async (given, fields) => {
  const reply = await platformIn(await newTenant(app)).request("POST", "/portal-links", { ...GUEST, ...given });
  expect(reply).toMatchObject({ status: 422, body: { error: { fields } } });
});

test("a link leads only to a page of the portal, and back only to a web address", async () => {
  const platform = platformIn(await newTenant(app));
  const paths = ["//example.com", "/\\example.com", "https://example.com/webhooks", "/../t/acme", "/settings/members"];
  for (const given of [
    ...[...paths, "/webhooks/..", "/webhooks/%2e%2e", "/platform", "/webhooks\n/x"].map((path) => ({ path })),
    ...["javascript:alert(1)", "data:text/html,x", "//example.com", "/back", "http:back"].map((returnUrl) => ({
      returnUrl,
    })),
  ]) {
    const { status, body } = await platform.request("POST", "/portal-links", { ...GUEST, ...given });
    expect([status, Object.keys(body.error?.fields ?? {})], JSON.stringify(given)).toEqual([422, Object.keys(given)]);
  }
  for (const [path, opened] of [
    [null, "/webhooks"],
    ["/", "/webhooks"],
    [" Dead-Letters/ ", "/dead-letters"],
    ["/webhooks/Billing/settings", "/webhooks/Billing/settings"],
    ["/events?type=order created#x", "/events?type=order+created%23x"],
  ]) {
    expect(await open(await platform.post("/portal-links", { ...GUEST, path }))).toMatchObject({ path: opened });
  }
});

test("the operator's link is in their own name, and lasts no longer than their session", async () => {
  const tenant = await newTenant(app);
  const operator = await tenant.signIn("OWNER", { isOperator: true });
  const newLink = async () => (await operator.post("/portal-links", GUEST)).url;
  const [unopened, session] = [await newLink(), await openLink(app, await newLink())];
  // The browser sends the operator's cookie along.
  const portal = operator.with(session.headers);
  await portal.post("/webhooks", { inbox: true });
  expect(await statusOf(portal, "GET", "/audit-log")).toBe(403);
  expect((await tenant.api.get("/audit-log?limit=3")).data).toMatchObject([
    { actorType: "portal", actorName: operator.email, action: "webhook.created" },
    { actorType: "portal", actorName: operator.email, action: "portal_link.opened" },
    { actorType: "user", actorName: operator.email, action: "portal_link.created" },
  ]);

  await app.sql("update hookwright.console_session set expires_at = now() where user_id = $1", operator.userId);
  expect([await statusOf(session, "GET", "/me"), await openLink(app, unopened)]).toEqual([401, null]);
  await app.sql("delete from hookwright.console_session where user_id = $1", operator.userId);
});

test("the staff's cookie doesn't stand in for a portal's session, nor does a link's token", async () => {
  const tenant = await newTenant(app);
  const [owner, portal] = [await tenant.signIn("OWNER"), await tenant.openPortal()];
  const { url } = await platformIn(tenant).post("/portal-links", GUEST);
  const asPortal = (token) => statusOf(owner.with({ "hookwright-portal-session": token }), "GET", "/me");
  expect([await asPortal(""), await asPortal(new URL(url).searchParams.get("token"))]).toEqual([401, 401]);
  await app.sql("update hookwright.portal_link set expires_at = now() - interval '1 s'");
  expect(await statusOf(owner.with(portal.headers), "GET", "/me")).toBe(401);
});

test("a suspended tenant's portal learns only that, a deleted one's ends, and the platform's own has none", async () => {
  const tenant = await newTenant(app);
  const portal = await tenant.openPortal();
  const change = (set) => app.sql(`update hookwright.tenant set ${set} where slug = $1`, tenant.slug);
  await change("status = 'SUSPENDED'");
  expect(await portal.get("/me")).toMatchObject({ tenants: [{ status: "SUSPENDED" }] });
  expect(await statusOf(portal, "GET", "/webhooks")).toBe(403);
  await change("status = 'ERASING'");
  expect(await statusOf(portal, "GET", "/me")).toBe(401);

  const own = await newTenant(app);
  await app.sql("update hookwright.tenant set is_platform = true where slug = $1", own.slug);
  expect(await statusOf(app.platform.with({ "hookwright-tenant": own.id }), "POST", "/portal-links", GUEST)).toBe(403);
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

test("revoking ends one person's sessions or all, in that tenant alone", async () => {
  const [tenant, other] = [await newTenant(app), await newTenant(app)];
  const portals = [await tenant.openPortal(), await other.openPortal()];
  async function statusesAfter(body) {
    await app.platform.with({ "hookwright-tenant": tenant.slug }).post("/portal-links/revoke", body);
    return Promise.all(portals.map(async (portal) => (await portal.request("GET", "/webhooks")).status));
  }
  expect(await statusesAfter({ email: "else@example.com" })).toEqual([200, 200]);
  expect(await statusesAfter({ email: " Guest@Example.com" })).toEqual([401, 200]);
  portals[0] = await tenant.openPortal();
  expect(await statusesAfter({})).toEqual([401, 200]);
});
