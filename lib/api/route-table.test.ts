import { beforeAll, describe, expect, test } from "vitest";
import { SCOPES } from "@/lib/accounts/access/permissions";
import { publicId } from "@/lib/foundation/ids/public-id";
import { newId } from "@/lib/foundation/ids/ulid";
import { useInstallation } from "@/testing/installation";
import { startReceiver } from "@/testing/receiver";
import { newTenant } from "@/testing/tenant";
import { ROUTES } from "./route-table";

// The routes come from the table, so a new one is walked too. What each may allow is written here, not read from it.
const OPEN_TO_ALL =
  /^(GET \/(setup|health|health\/delivery|branding(\/logo)?)|POST \/(setup|(portal|sign-in)-links\/open|password-resets(\/complete|\/open)?|invitations\/(open|join)))$/;
const ABOUT_THE_CALLER =
  /^(GET \/(me|me\/sign-in|tenants)|POST \/(me\/(password|second-factor.*)|invitations\/accept)|DELETE \/me\/tenants\/\{id\})$/;
const NEVER_FOR_A_TENANT_KEY =
  /reveal|\/platform\b|\/health\/mail|\/portal-links|\/invitations|\/me\b|^(POST|PUT|DELETE) \/tenants|^(?!GET).* \/members/;
const NEVER_FOR_A_VIEWER = /^(?!GET)|\/platform\b|\/health\/mail|\/invitations/;
const PLATFORM_WIDE = /\/platform\b|\/health\/mail|^(POST|PUT|DELETE) \/tenants/;

// A portal reaches these, and what its link allows. So a new route is closed to it until it is named here.
const IN_EVERY_PORTAL = [
  /^\w+ \/(webhooks|deleted-webhooks|inbox-requests|auth-configs|secrets|automation-secret|rotations)\b/,
  /^\w+ \/(deliveries|replays|notifications|filters|transforms)\b/,
  /^GET \/(profiles|egress-addresses|events|event-types|stats|search|tenants|me$)/,
];
const GRANTED = { publish: /^POST \/events/, "api-keys": / \/api-keys/, sources: / \/sources/ };
const ADMIN_LINKS = [[], ["publish"], ["api-keys"], ["sources"], ["publish", "api-keys", "sources"]];

function isInPortal(name, allow) {
  return [...IN_EVERY_PORTAL, ...allow.map((grant) => GRANTED[grant])].some((pattern) => pattern.test(name));
}

function scopeFor(name) {
  return /^POST \/events/.test(name) ? "publish" : name.startsWith("GET") ? "read" : "manage";
}

const app = useInstallation();
const using = ({ key }) => app.anonymous.with({ authorization: `Bearer ${key}` });
// Reading a secret is audited, and changes nothing.
const changes = () => app.sql("select id from hookwright.audit_entry where action not like '%revealed' order by id");
let ids, tenant, viewer, owner, keyWithout, publisher, portals, outsiders, changesBefore;
let refreshSecretId, staffIds, staffOnly;

/** A session of each role and grant, the key that it makes where it may, and that key's own key. */
async function openPortals() {
  const may = (name) => name.startsWith("GET") && isInPortal(name, []);
  const opened = [{ who: "viewer", client: await tenant.openPortal("VIEWER"), may }];
  for (const allow of ADMIN_LINKS) {
    let client = await tenant.openPortal("ADMIN", allow);
    opened.push({ who: `admin with [${allow}]`, client, may: (name) => isInPortal(name, allow) });
    for (const who of allow.includes("api-keys") ? ["key", "key's key"] : []) {
      const made = await client.post("/api-keys", {});
      [ids.apiKey, client] = [made.id, using(made)];
      const may = (name) => isInPortal(name, allow) && !NEVER_FOR_A_TENANT_KEY.test(name);
      opened.push({ who: `${who} with [${allow}]`, client, may });
    }
  }
  return opened;
}

beforeAll(async () => {
  tenant = await newTenant(app);
  const { api } = tenant;
  [viewer, owner] = [await tenant.signIn("VIEWER"), await tenant.signIn("OWNER")];
  const webhook = await api.post("/webhooks", { inbox: true });
  const delivery = await tenant.deliveryWhen(await tenant.publish(), { status: "SUCCESS" });
  const firstOf = async (path) => (await api.get(path)).data[0].id;
  ids = {
    tenant: tenant.id,
    profile: "standard",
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
  const refresher = await startReceiver();
  await owner.patch(`/event-types/${ids.eventType}`, { refreshUrl: refresher.url });
  await Promise.all([
    owner.post(`/event-types/${ids.eventType}/revoke-secret`),
    owner.post(`/webhooks/${webhook.id}/revoke-secret`),
  ]);
  ids.rotation = (await owner.post("/rotations", { secretId: await firstOf("/secrets?kind=webhook") })).rotation.id;
  refreshSecretId = await firstOf("/secrets?kind=refresh");
  staffIds = [tenant.apiKey.id, ids.member, ids.invitation, await firstOf("/audit-log"), refreshSecretId];
  staffOnly = [
    ...staffIds,
    owner.email,
    viewer.email,
    "new@example.com",
    new URL(refresher.url).origin,
    "refresh secret",
  ];
  portals = await openPortals();
  keyWithout = {};
  for (const scope of SCOPES) {
    keyWithout[scope] = using(await api.post("/api-keys", { scopes: SCOPES.filter((each) => each !== scope) }));
  }
  publisher = using(await api.post("/api-keys", { scopes: ["publish"] }));
  const other = await newTenant(app);
  outsiders = { key: other.api, owner: await other.signIn("OWNER") };
  changesBefore = await changes();
  return () => refresher.close();
});

// Enough for any route to get past validation, so that it is the id which is refused.
const BODIES = {
  startBackfill: { since: "2026-01-01" },
  previewBackfill: { since: "2026-01-01" },
  updateInbox: { answerStatus: 200 },
  changeRole: { role: "VIEWER" },
  updateRotation: { step: "test" },
  testRotation: { webhookId: publicId("webhook", newId()) },
};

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

  test("serves a portal, and its keys, only if the link allows it, and shows them nothing of the staff's", async () => {
    for (const { who, client, may } of portals) {
      if (!may(name)) {
        expect(await statusFor(client), who).toBe(403);
      } else if (route.method === "GET") {
        const { status, text } = await client.request("GET", route.path.replace("{id}", ids[route.id]));
        expect([200, 422], who).toContain(status);
        expect(
          staffOnly.filter((each) => text.includes(each)),
          who,
        ).toEqual([]);
      } else {
        // An unknown id and an unreadable body are refused only after the access check, and change nothing.
        const { status } = await client.request(route.method, route.path.replace("{id}", "unknown"), "{");
        expect(route.id || route.body ? [400, 404] : [200], who).toContain(status);
      }
    }
  });

  if (scopeFor(name) !== "publish")
    test("refuses a key that may only publish", async () => expect(await statusFor(publisher)).toBe(403));

  if (ABOUT_THE_CALLER.test(name)) return;
  const isPlatformWide = PLATFORM_WIDE.test(name);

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

test("search finds for a portal only what it may read", async () => {
  const found = async (client, id) => (await client.get(`/search?q=${id}`)).data.length > 0;
  for (const id of staffIds) expect(await found(owner, id), id).toBe(true);
  for (const { who, client, may } of portals) {
    for (const id of staffIds) expect(await found(client, id), `${who}: ${id}`).toBe(false);
    expect(
      [await found(client, ids.source), await found(client, ids.apiKey), await found(client, ids.webhook)],
      who,
    ).toEqual([may("GET /sources"), may("GET /api-keys"), true]);
  }
});

test("a portal can't reach a refresh secret through the routes that serve every secret", async () => {
  for (const { who, client } of portals) {
    expect((await client.get("/secrets?kind=refresh")).data, who).toEqual([]);
    expect([403, 404], who).toContain(
      (await client.request("POST", "/rotations", { secretId: refreshSecretId })).status,
    );
  }
});

test("none of those requests changed anything", async () => {
  expect(await changes()).toEqual(changesBefore);
  expect((await tenant.api.get("/events")).data).toHaveLength(1);
});
