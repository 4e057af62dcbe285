import { beforeAll, describe, expect, test } from "vitest";
import { SCOPES } from "@/lib/access/permissions";
import { publicId } from "@/lib/ids/public-id";
import { newId } from "@/lib/ids/ulid";
import { useInstallation } from "@/testing/installation";
import { newTenant } from "@/testing/tenant";
import { ROUTES } from "./route-table";

// The routes come from the table, so a new one is walked too. What each may allow is written here, not read from it.
const OPEN_TO_ALL =
  /^(GET \/(setup|health|health\/delivery)|POST \/(setup|password-resets(\/complete)?|invitations\/(open|join)))$/;
const ABOUT_THE_CALLER =
  /^(GET \/(me|tenants)|POST \/(me\/password|invitations\/accept)|DELETE \/me\/tenants\/\{id\})$/;
const NEVER_FOR_A_TENANT_KEY =
  /reveal|\/platform-|\/portal-links|\/invitations|\/me\b|^POST \/tenants$|^(?!GET).* \/members/;
const NEVER_FOR_A_VIEWER = /^(?!GET)|\/platform-|\/invitations/;

function scopeFor(name) {
  return /^POST \/events/.test(name) ? "publish" : name.startsWith("GET") ? "read" : "manage";
}

const app = useInstallation();
let ids, tenant, viewer, owner, keyWithout, outsiders, auditBefore;

beforeAll(async () => {
  tenant = await newTenant(app);
  const { api } = tenant;
  [viewer, owner] = [await tenant.signIn("VIEWER"), await tenant.signIn("OWNER")];
  const webhook = await api.post("/webhooks", { inbox: true });
  const delivery = await tenant.deliveryWhen(await tenant.publish(), { status: "SUCCESS" });
  const firstOf = async (path) => (await api.get(path)).data[0].id;
  ids = {
    tenant: tenant.id,
    apiKey: tenant.apiKey.id,
    webhook: webhook.id,
    delivery: delivery.id,
    event: delivery.eventId,
    request: (await api.get(`/webhooks/${webhook.id}/inbox`)).requests[0].id,
    authConfig: (await api.post("/auth-configs", { name: "B", type: "BASIC", username: "a", password: "b" })).id,
    source: (await api.post("/sources", { adapter: "twilio", credentials: { authToken: "made-up" } })).id,
    invitation: (await owner.post("/members", { email: "new@example.com", role: "ADMIN" })).id,
    replay: (await api.post("/replays", {})).id,
    member: await firstOf("/members"),
    eventType: await firstOf("/event-types"),
  };
  keyWithout = {};
  for (const scope of SCOPES) {
    const { key } = await api.post("/api-keys", { scopes: SCOPES.filter((each) => each !== scope) });
    keyWithout[scope] = app.anonymous.with({ authorization: `Bearer ${key}` });
  }
  const other = await newTenant(app);
  outsiders = { key: other.api, owner: await other.signIn("OWNER") };
  auditBefore = await app.sql("select id from hookwright.audit_entry order by id");
});

// Enough for any route to get past validation, so that it is the id which is refused.
const BODIES = { updateInbox: { answerStatus: 200 }, changeRole: { role: "VIEWER" } };

describe.each(ROUTES.map((route) => [`${route.method} ${route.path}`, route]))("%s", (name, route) => {
  async function statusFor(client, id = ids[route.id]) {
    if (route.id) expect(id, `Make a ${route.id} in this file's set-up`).toBeDefined();
    const body = route.method === "GET" ? undefined : (BODIES[route.name] ?? {});
    return (await client.request(route.method, route.path.replace("{id}", id), body)).status;
  }

  if (OPEN_TO_ALL.test(name)) {
    test("needs no credentials", async () => expect([200, 422]).toContain(await statusFor(app.anonymous)));
    return;
  }

  test("refuses no credentials and wrong ones", async () => {
    expect(await statusFor(app.anonymous)).toBe(401);
    expect(await statusFor(app.anonymous.with({ authorization: "Bearer hw_sk_wrong" }))).toBe(401);
  });

  if (route.method !== "GET")
    test("refuses a session request from another origin, or from none", async () => {
      expect(await statusFor(owner.with({ origin: "https://elsewhere.example" }))).toBe(403);
      expect(
        await statusFor(app.anonymous.with({ cookie: owner.headers.cookie, "hookwright-tenant": tenant.slug })),
      ).toBe(403);
    });

  if (ABOUT_THE_CALLER.test(name)) return;
  const isPlatformWide = /\/platform-|^POST \/tenants$/.test(name);

  test("shows another tenant nothing", async () => {
    for (const outsider of Object.values(outsiders)) {
      expect(await statusFor(outsider.with({ "hookwright-tenant": tenant.slug }))).toBe(isPlatformWide ? 403 : 404);
    }
    if (!route.id || isPlatformWide) return;
    expect(await statusFor(outsiders.owner)).toBe(404);
    expect(await statusFor(outsiders.owner, publicId(route.id, newId()))).toBe(404);
    expect(await statusFor(outsiders.owner, "not-an-id")).toBe(404);
  });

  test(NEVER_FOR_A_VIEWER.test(name) ? "refuses a viewer" : "lets a viewer read", async () => {
    expect(NEVER_FOR_A_VIEWER.test(name) ? [403] : [200, 422]).toContain(await statusFor(viewer));
  });

  test("refuses a key without the scope", async () => {
    expect(await statusFor(NEVER_FOR_A_TENANT_KEY.test(name) ? tenant.api : keyWithout[scopeFor(name)])).toBe(403);
  });

  if (/reveal|^(?!GET).* \/members/.test(name))
    test("refuses a platform key", async () => {
      expect(await statusFor(app.platform.with({ "hookwright-tenant": tenant.slug }))).toBe(403);
    });
});

test("none of those requests changed anything", async () => {
  expect(await app.sql("select id from hookwright.audit_entry order by id")).toEqual(auditBefore);
  expect((await tenant.api.get("/events")).data).toHaveLength(1);
});
