import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant, type TestTenant } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });
const url = "https://127.0.0.1:9/hook";

const THINGS: Record<
  string,
  (tenant: TestTenant) => Promise<{ path: string; edits: [object, object]; other: object }>
> = {
  "a webhook's headers": async ({ api }) => ({
    path: `/webhooks/${(await api.post("/webhooks", { url, headers: { "X-Key": "one" } })).id}`,
    edits: [{ headers: { "X-Key": "[masked]", "X-New": "two" } }, { headers: { "X-Key": "three" } }],
    other: { description: "Orders" },
  }),
  "a webhook's URL": async ({ api }) => ({
    path: `/webhooks/${(await api.post("/webhooks", { url, headers: { "X-Key": "one" } })).id}`,
    edits: [{ url: `${url}/1` }, { url: `${url}/2` }],
    other: { headers: {} },
  }),
  "an auth config's value": async ({ api }) => ({
    path: `/auth-configs/${(await api.post("/auth-configs", { type: "BASIC", name: "a", username: "u", password: "p" })).id}`,
    edits: [{ password: "first" }, { password: "second" }],
    other: { name: "Renamed" },
  }),
  "a source's allow-list": async ({ api }) => ({
    path: `/sources/${(await api.post("/sources", { adapter: "twilio", credentials: { authToken: "a".repeat(32) } })).id}`,
    edits: [{ allowedSourceIps: ["192.0.2.1"] }, { allowedSourceIps: [] }],
    other: { credentials: { authToken: "b".repeat(32) } },
  }),
  "an event type's refresh URL": async ({ api }) => ({
    path: `/event-types/${(await api.post("/event-types", { name: "a.b", refreshUrl: url })).id}`,
    edits: [{ refreshUrl: `${url}/1` }, { refreshUrl: null }],
    other: { example: { a: 1 } },
  }),
  "a tenant's name": async ({ id }) => ({
    path: `/tenants/${id}`,
    edits: [{ name: "First" }, { name: "Second" }],
    other: { brand: "Acme" },
  }),
};

test.each(Object.keys(THINGS))("%s isn't overwritten unseen, and other fields don't get in the way", async (thing) => {
  const tenant = await newTenant(app);
  const { api } = tenant;
  const { path, edits, other } = await THINGS[thing]!(tenant);
  const { revision } = await api.get(path);

  await api.patch(path, { ...edits[0], revision });
  // As after a lost reply.
  const first = await api.patch(path, { ...edits[0], revision });
  const refused = await api.request("PATCH", path, { ...edits[1], revision });
  expect([refused.status, refused.body.error.code]).toEqual([409, "edit_conflict"]);
  expect(Object.keys(refused.body.error.fields)).toEqual(Object.keys(edits[1]));
  expect((await api.get(path)).revision).toBe(first.revision);

  await api.patch(path, { ...other, revision });
  await api.patch(path, { ...edits[1], revision: first.revision });
  const audited = (await api.get("/audit-log")).data.filter(({ action }: any) => action.endsWith(".updated"));
  expect(audited).toHaveLength(3);
});

test("a role isn't changed over a change that wasn't seen", async () => {
  const tenant = await newTenant(app);
  const [owner, { email }] = [await tenant.signIn("OWNER"), await tenant.signIn("VIEWER")];
  const { id, revision } = (await owner.get("/members")).data.find((member: any) => member.email === email);
  await owner.patch(`/members/${id}`, { role: "OWNER", revision });
  expect((await owner.request("PATCH", `/members/${id}`, { role: "ADMIN", revision })).status).toBe(409);
});

test("a source's audit entry names only what changed", async () => {
  const { api } = await newTenant(app);
  const { id } = await api.post("/sources", { adapter: "twilio", credentials: { authToken: "a".repeat(32) } });
  await api.patch(`/sources/${id}`, { name: "Renamed", credentials: {}, allowedSourceIps: [] });
  expect((await api.get("/audit-log")).data[0].details).toEqual({ fields: ["name"] });
});
