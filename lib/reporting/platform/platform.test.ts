import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant, POLLING, storedId } from "@/testing/tenant";
import { summarizeWhenDue } from "./summarize";

const app = useInstallation();
const NO_RETRY = { retryPolicy: "CUSTOM", retryDelays: [] };
const HOURLY = { retryPolicy: "CUSTOM", retryDelays: [3600] };

async function summarize() {
  await app.sql("update hookwright.installation_summary set due_at = now()");
  await summarizeWhenDue(app.services);
  // The worker may have taken that turn.
  await app.sql("select from hookwright.installation_summary for share");
}

/** Follows the cursors, two rows at a time. */
async function readAll(path, query = {}) {
  const rows = [];
  for (let cursor; cursor !== null;) {
    const page = await app.platform.get(
      `${path}?${new URLSearchParams({ ...query, limit: 2, ...(cursor && { cursor }) })}`,
    );
    rows.push(...page.data);
    cursor = page.nextCursor;
  }
  return rows;
}

const namesOf = async (query) => (await readAll("/platform/tenants", query)).map(({ name }) => name);
const search = (q) => app.platform.get(`/platform/search?${new URLSearchParams({ q })}`);
const markErasing = ({ id }) =>
  app.sql("update hookwright.tenant set status = 'ERASING' where id = $1", storedId("tenant", id));

test("the overview and the lists sum up the customers, in every order", async () => {
  const own = await app.platform.post("/platform/own-tenant");
  const [busy, broken, dead, erased] = [
    await newTenant(app, { name: "busy" }),
    await newTenant(app, { name: "Broken", externalId: "cus_1" }),
    await newTenant(app, { name: "Dead" }),
    await newTenant(app, { name: "Erased" }),
  ];
  await newTenant(app, { name: "Asleep", status: "SUSPENDED" });
  await app.platform.with({ "hookwright-tenant": own.id }).post("/webhooks", { inbox: true });
  await busy.addWebhook();
  const { webhook: deleted } = await broken.addWebhook({ code: "deleted", ...HOURLY }, 500);
  for (const code of ["first", "second"]) await broken.addWebhook({ code, ...HOURLY }, 503);
  await dead.addWebhook({ code: "third", ...NO_RETRY }, 500);
  await erased.addWebhook(HOURLY, 500);
  for (const [tenant, events, attempts] of [
    [busy, 5, 5],
    [broken, 1, 3],
    [dead, 2, 2],
    [erased, 1, 1],
  ]) {
    for (let n = 0; n < events; n++) await tenant.publish();
    const made = ({ totals }) => totals.delivered + totals.failedAttempts;
    await expect.poll(async () => made(await tenant.api.get("/stats")), POLLING).toBe(attempts);
  }
  await broken.api.delete(`/webhooks/${deleted.id}`);
  await expect.poll(async () => (await broken.api.get("/stats")).deadLetters, POLLING).toBe(1);
  await markErasing(erased);
  // As after an upgrade: history from before the first turn.
  await app.sql(
    "insert into hookwright.attempt_rollup values ($1, date_trunc('hour', now() - interval '3 days'), 'a', '', 100, 0, 5, 5)",
    storedId("tenant", dead.id),
  );
  await app.sql("update hookwright.installation_summary set summarized_at = null");
  await summarize();
  await summarize();

  expect(await app.platform.get("/platform/overview")).toMatchObject({
    ...{ tenants: 4, suspendedTenants: 1, failingTenants: 2, webhooks: 4, failingWebhooks: 3 },
    ...{ waiting: 2, deadLetters: 3, successRate: 0.5, totals: { delivered: 5, failedAttempts: 5, deadLettered: 3 } },
    byError: [
      { error: "http_500", attempts: 3 },
      { error: "http_503", attempts: 2 },
    ],
  });
  expect((await app.platform.get("/platform/overview?period=7d")).totals.delivered).toBe(105);

  expect(await namesOf()).toEqual(["Asleep", "Dead", "Broken", "busy"]);
  expect(await namesOf({ sort: "NAME" })).toEqual(["Asleep", "Broken", "busy", "Dead"]);
  expect(await namesOf({ sort: "busiest" })).toEqual(["busy", "Broken", "Dead", "Asleep"]);
  expect(await namesOf({ sort: "deadLetters" })).toEqual(["Dead", "Broken", "Asleep", "busy"]);
  expect(await namesOf({ sort: "busiest", search: "b" })).toEqual(expect.arrayContaining(["busy", "Broken"]));
  expect(await namesOf({ status: "suspended" })).toEqual(["Asleep"]);
  expect(await readAll("/platform/tenants", { sort: "failing" })).toMatchObject([
    {
      id: broken.id,
      health: { state: "failing", webhooks: 2, failingWebhooks: 2, waiting: 2, deadLetters: 1 },
      volume: { delivered: 0, failedAttempts: 3 },
    },
    { id: dead.id },
    { status: "SUSPENDED", health: { state: "idle" } },
    { health: { state: "healthy" }, volume: { delivered: 5 } },
  ]);

  const failing = await readAll("/platform/webhooks", { health: "failing" });
  expect(failing.map(({ code }) => code).toSorted()).toEqual(["first", "second", "third"]);
  expect(failing[0]).toMatchObject({ code: "third", health: { lastError: "http_500", deadLetters: 2 } });
  expect(failing[1].tenant).toEqual({ id: broken.id, slug: broken.slug, name: "Broken", externalId: "cus_1" });
  expect(JSON.stringify(failing)).not.toContain("127.0.0.1");
  expect(await readAll("/platform/webhooks")).toHaveLength(4);

  const { nextCursor } = await app.platform.get("/platform/tenants?sort=name&limit=1");
  for (const cursor of [nextCursor, "nonsense"]) {
    const { body } = await app.platform.request("GET", `/platform/tenants?sort=busiest&cursor=${cursor}`);
    expect(body.error.fields.cursor).toContain("nextCursor");
  }
});

test("a summary isn't made again before it is due", async () => {
  const summarizedAt = async () => (await app.platform.get("/platform/overview")).summarizedAt;
  await app.sql("update hookwright.installation_summary set due_at = now() + interval '1 hour'");
  const before = await summarizedAt();
  await summarizeWhenDue(app.services);
  expect(await summarizedAt()).toBe(before);
});

test("a tenant is found from the start of any word of its names, as people type them", async () => {
  const { id } = await newTenant(app, { name: "Über Zoë & Zoltan", slug: "uz-works", externalId: "Org_77:Q" });
  await newTenant(app, { name: "Zoe" });
  await newTenant(app, { name: "Zoo 100%" });
  for (const search of [
    "ÜBER",
    "u\u0308ber  zoe\u00a0",
    "\ufeffzolt",
    "works",
    "org_77",
    "77:q",
    "external:Org_77:Q",
    id.toLowerCase(),
  ]) {
    expect(await namesOf({ search }), search).toEqual(["Über Zoë & Zoltan"]);
  }
  expect(await namesOf({ search: "zo" })).toEqual(["Zoe", "Über Zoë & Zoltan", "Zoo 100%"]);
  expect(await namesOf({ search: "zo", sort: "name" })).toHaveLength(3);
  for (const search of ["%", "oltan", "external:"]) expect(await namesOf({ search }), search).toEqual([]);

  await app.platform.patch(`/tenants/${id}`, { name: "Renamed" });
  expect([await namesOf({ search: "zolt" }), await namesOf({ search: "renamed" })]).toEqual([[], ["Renamed"]]);
});

test("search finds any id, key or tag, and names its tenant", async () => {
  const [one, two, erased] = [await newTenant(app), await newTenant(app), await newTenant(app)];
  const { webhook } = await one.addWebhook();
  const publish = (tenant, fields) => tenant.api.post("/events", { type: "order.paid", data: "secret", ...fields });
  const keyed = await publish(one, { idempotencyKey: "order-1042", tags: ["order-1042"] });
  const tagged = await publish(two, { tags: ["Order-1042"] });
  const gone = await publish(erased, { idempotencyKey: "order-1042", tags: ["order-1042"] });
  await markErasing(erased);

  const found = await search(" order-1042 ");
  expect(found).toMatchObject({
    data: [
      { kind: "event", id: keyed.id, label: "order.paid", tenant: { id: one.id, slug: one.slug } },
      { id: tagged.id, tenant: { id: two.id } },
    ],
    hasMore: false,
  });
  expect(JSON.stringify(found)).not.toContain("secret");

  const delivery = await one.deliveryWhen(keyed.deliveries[0].id, { status: "SUCCESS" });
  const authConfig = await one.api.post("/auth-configs", {
    type: "BASIC",
    name: "Login",
    username: "a",
    password: "b",
  });
  const source = await one.api.post("/sources", {
    name: "Stripe",
    adapter: "stripe",
    credentials: { signingSecret: "whsec_0123456789abcdef0123456789abcdef" },
  });
  const firstOf = async (path) => (await one.api.get(path)).data[0];
  await one.signIn("ADMIN");
  const listed = await Promise.all(["/secrets", "/audit-log", "/members", "/event-types"].map(firstOf));
  for (const { id } of [
    one,
    keyed,
    delivery,
    delivery.executions[0],
    webhook,
    one.apiKey,
    authConfig,
    source,
    ...listed,
  ]) {
    expect((await search(`"${id.toLowerCase()}",`)).data, id).toMatchObject([{ id, tenant: { id: one.id } }]);
  }
  const unknown = ["rpl_", "inv_"].map((prefix) => prefix + gone.id.slice(4));
  for (const q of [gone.id, erased.id, ...unknown]) expect((await search(q)).data).toEqual([]);

  const events = Array.from({ length: 30 }, () => ({ type: "order.paid", data: 1, tags: ["common"] }));
  const { events: stored } = await two.api.post("/events/batch", { events });
  const common = await search("common");
  expect([common.data.length, common.data[0].id, common.hasMore]).toEqual([25, stored[29].id, true]);
});
