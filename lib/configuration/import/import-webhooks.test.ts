import { afterAll, expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { startNameServer } from "@/testing/name-server";
import { newTenant, storedId } from "@/testing/tenant";

// These names are looked up, and nothing is sent to them. Only 127.0.0.1 is allowed.
const names = await startNameServer({ "once.example": ["127.0.0.1"], "inside.example": ["127.0.0.2"] });
afterAll(() => names.close());
const app = useInstallation({ workers: 0, nameServers: [names.address] });

const url = "https://127.0.0.1/t0k3n";
const send = async (rows, flags = {}) => (await app.platform.post("/platform/import", { rows, ...flags })).rows;
const inTenant = (name: string) => app.platform.with({ "hookwright-tenant": name });

test("a row becomes what the API makes of the same fields, once, however many ask", async () => {
  const fields = {
    code: "Jobs",
    url,
    events: ["a.b", "c.*"],
    profile: "callback",
    status: "paused",
    secret: "whsec_0123456789abcdef",
  };
  await app.platform.put("/tenants/external:by-api", { name: "Twin" });
  await inTenant("external:by-api").post("/webhooks", fields);
  const row = { tenant: "external:by-import", tenantName: "Twin", ...fields };
  const [one, other] = await Promise.all([
    send([row]),
    send([row]),
    app.platform.put(`/tenants/${row.tenant}`, { name: "Twin" }),
  ]);
  expect([one[0].exists, other[0].exists].sort()).toEqual([false, true]);

  async function view(name: string) {
    const api = inTenant(name);
    const { id, revision, createdAt, updatedAt, ...webhook } = await api.get("/webhooks/jobs");
    const secrets = (await api.get("/secrets")).data.map(({ kind, type, revealable }) => [kind, type, revealable]);
    const log = (await api.get("/audit-log")).data.map(({ action, details }) => [action, details]);
    const version = await app.sql(
      "select configuration_version from hookwright.tenant where id = hookwright.tenant_named($1)",
      name,
    );
    return { webhook, secrets, log, version };
  }
  expect(await view(row.tenant)).toEqual(await view("external:by-api"));
});

test("what exists is compared and left alone, and no credential is shown", async () => {
  const { slug, api, id } = await newTenant(app, { name: "Stored" });
  const secret = `whsec_${Buffer.alloc(25, 7).toString("base64")}`;
  const before = await api.post("/webhooks", { code: "a", url, events: ["a.b", "c.d"], secret });
  const same = { tenant: slug, code: "A", url, events: ["C.d", "a.b"], secret: secret.replace(/=+$/, "") };
  expect(await send([same])).toEqual([{ problems: {}, tenantId: id, exists: true, differences: [], notes: [] }]);

  const other = {
    url: `${url}2`,
    events: ["*"],
    profile: "svix",
    secret: "other",
    status: "PAUSED",
    description: "x",
    tenantName: "New",
  };
  expect((await send([{ ...same, ...other }]))[0].differences).toEqual([
    { field: "tenantName", stored: "Stored", given: "New" },
    { field: "url" },
    { field: "events", stored: "a.b c.d", given: "*" },
    { field: "profile", stored: "standard", given: "svix" },
    { field: "status", stored: "ENABLED", given: "PAUSED" },
    { field: "secret" },
    { field: "description" },
  ]);
  expect((await api.get("/webhooks/a")).revision).toBe(before.revision);
});

test("the API's rules hold for each row, each host is looked up once, and one bad row refuses all", async () => {
  const { slug: tenant, api } = await newTenant(app);
  await api.post("/webhooks", { code: "leaked", url, profile: "github", secret: "leaked-value" });
  await api.post("/webhooks/leaked/revoke-secret");
  const rows = [
    { url: "https://once.example/1", secret: "a-sound-value" },
    { url: "https://ONCE.example:8443/2", secret: "leaked-value" },
    { url: "https://inside.example", secret: "short" },
    { url, profile: "partner", secret: "a-sound-value" },
    { url, profile: "automation", secret: "not-the-tenants-own" },
    { url, profile: "standard", secret: "a".repeat(64), tenant: "unmade" },
    { url, profile: "partner", tenant: "external:", code: undefined },
  ].map((row, n) => ({ tenant, code: `c${n}`, profile: "github", ...row }));
  const saying = (text: string) => expect.stringContaining(text);
  expect((await send(rows, { dryRun: true })).map(({ problems }) => problems)).toEqual([
    {},
    { secret: saying("revoked") },
    { url: saying("isn't public"), secret: saying("8 to 256") },
    { secret: saying("partner profile has no") },
    { secret: saying("automation secret") },
    { secret: saying("looks like hex") },
    { tenant: "Can't be empty.", code: "Required." },
  ]);
  const { status, body } = await app.platform.request("POST", "/platform/import", { rows });
  expect([status, body.error.fields["rows.1.secret"]]).toEqual([422, saying("revoked")]);
  expect((await api.get("/webhooks")).data).toHaveLength(1);
  // For its IPv4 and its IPv6 addresses.
  expect(names.queries.filter((name) => name === "once.example")).toHaveLength(2);
});

test("a webhook joins a rotation that is under way, and a suspended tenant gets its own with a note", async () => {
  const { slug: tenant, api, id } = await newTenant(app);
  const { generated: secret, rotation } = await api.post("/rotations", {
    secretId: (await api.get("/secrets?kind=automation")).data[0].id,
  });
  await app.platform.patch(`/tenants/${id}`, { status: "SUSPENDED" });
  const [{ notes }] = await send([{ tenant, code: "rule", url, profile: "automation", secret }]);
  expect(notes).toEqual([expect.stringContaining("suspended")]);
  expect((await inTenant(tenant).get("/webhooks/rule")).status).toBe("PAUSED");
  expect(
    await app.sql(
      "select held from hookwright.rotation_webhook where rotation_id = $1",
      storedId("rotation", rotation.id),
    ),
  ).toEqual([{ held: true }]);
});
