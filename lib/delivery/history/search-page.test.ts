import { expect, onTestFinished, test, vi } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant, POLLING, storedId } from "@/testing/tenant";

const app = useInstallation();
const upTo = (count) => Array.from({ length: count }, (_, n) => n);
const ids = (rows) => rows.map(({ id }) => id);

const list = ({ api }, path, query) => api.get(`${path}?${new URLSearchParams(query)}`);

async function everyPage(tenant, path, query) {
  const pages = [await list(tenant, path, query)];
  while (pages.at(-1).nextCursor) pages.push(await list(tenant, path, { ...query, cursor: pages.at(-1).nextCursor }));
  return { pages, rows: pages.flatMap(({ data }) => data) };
}

/** Makes every search run out of time after its first step. */
function hurry() {
  const clock = vi.spyOn(AbortSignal, "timeout").mockImplementation(() => AbortSignal.abort());
  onTestFinished(() => clock.mockRestore());
}

test("a tag is found whole, however it is typed, in its own tenant, and goes with its event", async () => {
  const [tenant, other] = await Promise.all([newTenant(app), newTenant(app)]);
  const tagged = [["Order 1042", "Kunde:MÜLLER"], ["order  1042"], ["order 10420"], undefined];
  const { events } = await tenant.api.post("/events/batch", {
    events: tagged.map((tags) => ({ type: "a", data: 1, tags })),
  });
  const find = async (who, tag) => ids((await list(who, "/events", { tag })).data);

  expect(await find(tenant, " ORDER\u00a01042\n")).toEqual([events[1].id, events[0].id]);
  expect(await find(tenant, "kunde:mu\u0308ller")).toEqual([events[0].id]);
  expect([await find(tenant, "order%"), await find(other, "order 1042")]).toEqual([[], []]);
  expect((await tenant.api.get("/events")).data.map(({ tags }) => tags)).toEqual(tagged.map((t) => t ?? []).reverse());

  const tenantId = storedId("tenant", tenant.id);
  await app.sql("delete from hookwright.webhook_event where tenant_id = $1", tenantId);
  expect(await app.sql("select * from hookwright.event_tag where tenant_id = $1", tenantId)).toEqual([]);
});

test("text is found as text, in data and keys, in any letter case and however the JSON spells it", async () => {
  const [tenant, other] = await Promise.all([newTenant(app), newTenant(app)]);
  const payloads = {
    escaped: String.raw`{"name":"M\u00fcller \ud83d\ude00","url":"a\/b"}`,
    plain: `{"name":"MÜLLER","street":"Straße","city":"İzmir","god":"ΟΔΥΣΣΕΥΣ"}`,
    apart: `"Mu\u0308ller"`,
    signs: String.raw`["50%_off","C:\\dir","say \"hi\"","it's","a\u0000z"]`,
    lookalike: String.raw`["50 to off","\u1042","M\\u00fcller"]`,
    "Order-1042": "{}",
    number: `{"order":1042}`,
    erased: `{"order":1042}`,
  };
  for (const [key, data] of Object.entries(payloads))
    await tenant.api.post("/events", `{"type":"a","idempotencyKey":"${key}","data":${data}}`);
  await app.sql(
    "update hookwright.webhook_event set data = 'null', erased_at = now() where idempotency_key = 'erased'",
  );

  const expected = {
    " müller ": ["apart", "plain", "escaped"],
    "😀": ["escaped"],
    "a/b": ["escaped"],
    "a\\/b": ["escaped"],
    STRASSE: ["plain"],
    izmir: ["plain"],
    οδυσ: ["plain"],
    "50%_": ["signs"],
    "%": ["signs"],
    "\\": ["lookalike", "signs"],
    'say "hi"': ["signs"],
    "'": ["signs"],
    "a\\u0000z": ["signs"],
    1042: ["number", "Order-1042"],
    null: [],
  };
  const found = {};
  for (const q of Object.keys(expected))
    found[q] = (await list(tenant, "/events", { q })).data.map(({ idempotencyKey }) => idempotencyKey);
  expect(found).toEqual(expected);
  expect(await list(other, "/events", { q: "1042" })).toEqual({ data: [], nextCursor: null, searchedBackTo: null });
  expect((await tenant.api.request("GET", "/events?q=a%00z")).body.error.fields.q).toContain("NUL");
});

test("a search that runs out of time says how far it got, and going on misses and repeats nothing", async () => {
  const tenant = await newTenant(app);
  await Promise.all(upTo(2).map(() => tenant.addWebhook({ status: "PAUSED", events: ["rare"] })));
  const isRare = (n) => n % 97 === 0;
  const events = [];
  for (const batch of upTo(6)) {
    const published = await tenant.api.post("/events/batch", {
      events: upTo(200).map((index) => {
        const n = batch * 200 + index;
        const filler = n % 250 === 1 ? "x".repeat(1_100_000) : "";
        return { type: isRare(n) ? "rare" : "common", tags: ["all"], data: [filler, n % 2 ? "odd" : "even"] };
      }),
    });
    events.push(...published.events);
  }
  const newestFirst = (keep) => events.filter((_, n) => keep(n)).reverse();
  const deliveriesOf = (rows) =>
    ids(rows.flatMap(({ deliveries }) => deliveries))
      .sort()
      .reverse();
  hurry();

  const nothing = await everyPage(tenant, "/events", { q: "absent" });
  const reached = nothing.pages.map(({ searchedBackTo }) => searchedBackTo);
  expect(nothing.rows).toEqual([]);
  expect(reached).toEqual([...upTo(5).map(() => expect.any(String)), null]);
  expect(reached.slice(0, -1)).toEqual(reached.slice(0, -1).sort().reverse());
  expect(await list(tenant, "/search", { q: "absent" })).toEqual(nothing.pages[0]);

  const rareAndOdd = newestFirst((n) => isRare(n) && n % 2);
  for (const [path, query, expected] of [
    ["/events", { q: "odd", limit: 70 }, ids(newestFirst((n) => n % 2))],
    ["/events", { tag: "all", limit: 250 }, ids(newestFirst(() => true))],
    ["/events", { tag: "all", type: "rare", q: "odd" }, ids(rareAndOdd)],
    ["/deliveries", { tag: "all", limit: 3 }, deliveriesOf(newestFirst(isRare))],
    ["/deliveries", { q: "odd", limit: 3 }, deliveriesOf(rareAndOdd)],
    ["/deliveries", { tag: "all", status: "FAILED" }, []],
    ["/events", { q: "odd", to: "2020-01-01" }, []],
  ])
    expect(ids((await everyPage(tenant, path, query)).rows), JSON.stringify(query)).toEqual(expected);

  const csv = (await tenant.api.request("GET", "/deliveries/export?tag=all&q=odd")).text;
  expect(csv.match(/dlv_\w+/g)).toEqual(deliveriesOf(rareAndOdd));
});

test("one tenant's searches leave connections and turns to others", async () => {
  const [greedy, other] = await Promise.all([newTenant(app), newTenant(app)]);
  const blocker = await app.services.hotPool.connect();
  onTestFinished(() => blocker.release());
  await blocker.query("begin; lock hookwright.event_tag");
  const searches = Promise.all(upTo(12).map(() => list(greedy, "/events", { tag: "a", q: "b" })));
  const blocked = "select from pg_locks where relation = 'hookwright.event_tag'::regclass and not granted";
  await expect.poll(() => app.sql(blocked), POLLING).toHaveLength(2);
  expect((await list(other, "/events", { q: "b" })).data).toEqual([]);
  await blocker.query("rollback");
  await searches;
});
