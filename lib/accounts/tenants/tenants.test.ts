import { expect, test } from "vitest";
import { createKeyFromCli } from "@/lib/accounts/api-keys/create-key-from-cli";
import { useMailingInstallation } from "@/testing/mailing-installation";
import { newTenant, POLLING, storedId } from "@/testing/tenant";

const { app, smtp } = useMailingInstallation();
const put = (name, body) => app.platform.request("PUT", `/tenants/${encodeURIComponent(name)}`, body);
const refusal = (status, error) => ({ status, body: { error } });

test("eight PUTs at once make one tenant, and a later one keeps what it omits", async () => {
  const body = { name: "Ünï & Sons", metadata: { plan: { tier: "pro" } }, limits: { maxWebhooks: 5 } };
  const replies = await Promise.all(Array.from({ length: 8 }, () => put("external:Cus/1", body)));
  expect(replies.map(({ status }) => status).sort()).toEqual([...Array(7).fill(200), 201]);
  expect(new Set(replies.map((reply) => reply.body.id)).size).toBe(1);

  const changed = await put("external:Cus/1", { limits: { maxEventsPerSecond: 9 }, contactEmails: [" A@Example.com"] });
  expect(changed.body).toMatchObject({
    ...body,
    externalId: "Cus/1",
    slug: expect.stringMatching(/^uni-sons-\w{8}$/),
    contactEmails: ["a@example.com"],
    limits: { maxWebhooks: 5, maxEventsPerSecond: 9, maxBytesPerDay: null },
  });
  const edit = (limits) =>
    app.platform.request("PATCH", "/tenants/external:Cus%2F1", { limits, revision: replies[0].body.revision });
  expect([(await edit({ maxEventsPerSecond: 1 })).status, (await edit({ maxBytesPerDay: 1 })).status]).toEqual([
    409, 200,
  ]);
  const reset = await put(changed.body.id, { limits: { maxWebhooks: null }, metadata: null });
  expect([reset.body.effectiveLimits.maxWebhooks, reset.body.metadata]).toEqual([1000, {}]);
  expect((await put("external:cus/1", body)).status).toBe(201);
});

test("what a tenant can't be given is refused by its field", async () => {
  const { id } = await newTenant(app, { externalId: "taken" });
  const cases = [
    ["external:new", {}, "name"],
    ["external: ", { name: "A" }, "externalId"],
    ["external:new", { name: "A", externalId: "other" }, "externalId"],
    ["external:new", { name: "A", slug: id.toLowerCase() }, "slug"],
    ["external:taken", { slug: "another" }, "slug"],
    ["external:taken", '{"metadata": {"id": 12345678901234567890}}', "metadata"],
    ["external:taken", { metadata: { a: [[[{ "\0": 1 }]]] } }, "metadata"],
    ["external:taken", { metadata: { a: "é".repeat(4096) } }, "metadata"],
  ];
  for (const [name, body, field] of cases) {
    expect(Object.keys((await put(name, body)).body.error.fields), `${name} ${field}`).toEqual([field]);
  }
  expect(await put("fresh", { name: "A", externalId: "taken" })).toMatchObject(
    refusal(409, { code: "external_id_taken" }),
  );
});

test("a slug, an id and an external id name the same tenant in a header, a path, a filter and the command line", async () => {
  const { id, slug, api } = await newTenant(app, { externalId: "Kö 7%" });
  const other = await newTenant(app, { externalId: "kö 7%" });
  const owner = await other.signIn("OWNER");
  const webhook = await api.post("/webhooks", { inbox: true, code: "Billing" });
  for (const name of [slug, id, id.toLowerCase(), "external:Kö 7%", " External: Kö 7% "]) {
    const header = { "hookwright-tenant": Buffer.from(name).toString("latin1") };
    const path = encodeURIComponent(name);
    for (const client of [app.platform, api]) {
      expect((await client.with(header).get("/webhooks/billing")).id, name).toBe(webhook.id);
      expect((await client.get(`/tenants/${path}`)).id, name).toBe(id);
      expect((await client.get(`/tenants?slug=${path}`)).data, name).toMatchObject([{ id }]);
    }
    for (const outsider of [other.api, owner]) {
      expect((await outsider.with(header).request("GET", "/webhooks")).status, name).toBe(404);
      expect((await outsider.get(`/tenants?slug=${path}`)).data, name).toEqual([]);
    }
    const key = await createKeyFromCli(app.services, { tenantName: name, name: "CLI" });
    expect((await api.with({ authorization: `Bearer ${key}` }).get("/tenants")).data, name).toMatchObject([{ id }]);
  }
  expect((await app.platform.request("GET", "/tenants/external:%00")).status).toBe(404);
  expect((await other.api.request("GET", "/webhooks/billing")).status).toBe(404);
});

test("a slug that an earlier version let look like an id still names its tenant, unless it is another's id", async () => {
  const [first, second] = [await newTenant(app), await newTenant(app)];
  for (const [slug, named] of [
    [`ten_${"0".repeat(26)}`, first],
    [second.id.toLowerCase(), second],
  ]) {
    await app.sql("update hookwright.tenant set slug = $2 where id = $1", storedId("tenant", first.id), slug);
    expect((await app.platform.get(`/tenants/${slug}`)).id).toBe(named.id);
  }
});

test("a tenant's own callers write its contacts, but none of the platform's fields, and never see its metadata", async () => {
  const tenant = await newTenant(app, { metadata: { risk: "marked-1" } });
  const path = `/tenants/${tenant.id}`;
  const [owner, portal] = [await tenant.signIn("OWNER"), await tenant.openPortal()];
  const { revision } = await owner.get(path);
  await app.platform.patch(path, { metadata: { risk: "marked-2" } });
  expect((await owner.get(path)).revision).toBe(revision);

  const fields = { externalId: "x", metadata: {}, retentionDays: 1, status: "ACTIVE", limits: {} };
  for (const client of [owner, tenant.api]) {
    for (const [field, value] of Object.entries(fields)) {
      expect((await client.request("PATCH", path, { [field]: value })).status, field).toBe(403);
    }
    expect(await client.patch(path, { contactEmails: ["ops@example.com"] })).not.toHaveProperty("metadata");
  }
  for (const client of [owner, tenant.api, portal]) {
    for (const each of [path, "/tenants", "/me", "/audit-log"]) {
      expect((await client.request("GET", each)).text, each).not.toContain("marked");
    }
  }
});

test("a suspended tenant's own people, portals and keys are refused, and the platform isn't", async () => {
  const tenant = await newTenant(app);
  const own = [await tenant.signIn("OWNER"), await tenant.openPortal(), tenant.api];
  const platform = [await tenant.signIn("VIEWER", { isOperator: true }), app.platform.with(own[0].headers)];
  const statuses = (clients) => Promise.all(clients.map(async (each) => (await each.request("GET", "/events")).status));

  const { url } = await own[0].post("/members", { email: "late@example.com", role: "ADMIN" });
  const joining = { token: new URL(url).searchParams.get("token"), name: "Late", password: "0123456789" };

  await put(tenant.slug, { status: "suspended", limits: null });
  expect((await app.anonymous.request("POST", "/invitations/join", joining)).status).toBe(403);
  expect(await statuses([...own, ...platform])).toEqual([403, 403, 403, 200, 200]);
  expect(await tenant.api.request("GET", "/tenants")).toMatchObject(refusal(403, { code: "tenant_suspended" }));
  await put(tenant.slug, { status: "ACTIVE" });
  expect(await statuses(own)).toEqual([200, 200, 200]);
});

test("maxWebhooks binds the tenant alone, also at the same moment, and its contacts are told once", async () => {
  const contact = "contact-limits@example.com";
  const tenant = await newTenant(app, { name: "Acme", limits: { maxWebhooks: 2 }, contactEmails: [contact] });
  const replies = await Promise.all([1, 2, 3, 4].map(() => tenant.api.request("POST", "/webhooks", { inbox: true })));
  expect(
    replies
      .map(({ body }) => body.error?.code ?? "made")
      .sort()
      .join(),
  ).toBe("limit_reached,limit_reached,made,made");

  await app.platform.with({ "hookwright-tenant": tenant.slug }).post("/webhooks", { inbox: true });
  expect((await tenant.api.post("/events", { type: "a", data: 1 })).deliveries).toHaveLength(3);
  await expect.poll(async () => (await tenant.api.get("/notifications")).data, POLLING).toHaveLength(1);
  await app.runTask("mail-notifications");
  await expect
    .poll(() => smtp.mailsTo(contact), POLLING)
    .toMatchObject([
      { subject: "[Acme] The limit of webhooks was reached", text: expect.not.stringContaining("http") },
    ]);
});
