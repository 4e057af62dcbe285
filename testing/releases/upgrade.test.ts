import { createHmac } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { upgradeDatabase } from "@/cli/upgrade-database";
import { signIn } from "@/lib/accounts/sessions/sign-in";
import { rekey } from "@/lib/foundation/encryption/rekey";
import { parseSettings } from "@/lib/foundation/settings/parse-settings";
import { openServices } from "@/lib/runtime/services";
import { queryOnce } from "../database";
import { startInstallation, type Installation } from "../installation";
import { storedText } from "../stored-text";
import { openLink, POLLING } from "../tenant";
import { verifiers } from "../verifiers";
import { loadRelease, RELEASES } from "./load-release";
import * as scenario from "./scenario";

const { AUTH_CONFIGS, HOST_ROLE, ODD_PAYLOADS, OPERATOR, PROFILES, URL_SECRET, VIEWER } = scenario;
const { codeOf, inTenant, tokenOf } = scenario;

/** Answers that are worked out as they are read, and that are meant to differ. */
const CHANGED = [
  // A notice describes the webhook as it is now.
  /^\/notifications.*\.(title|message|path|count)$/,
  // An owner has the permissions of later features too.
  /^\/me\..*\.permissions$/,
  // The charts' buckets follow the clock.
  /^\/stats\.series$/,
];

type Release = Awaited<ReturnType<typeof loadRelease>>;

test.each(
  RELEASES.flatMap((version) => [
    [version, "the upgrade", false] as const,
    [version, "the upgrade and a change of key", true] as const,
  ]),
)("a database that %s filled is whole after %s, and sends", async (version, _after, changesKey) => {
  const release = await loadRelease(version);
  const { database } = release;
  const settings = {
    ...parseSettings({ HOOKWRIGHT_LOG_LEVEL: "error" }),
    ...release.settings,
    databaseUrl: database.url,
  };
  await upgradeDatabase(settings);
  const secretKey = changesKey ? await changeKey(settings) : settings.secretKey;
  const app = await startInstallation({ database, settings: { ...release.settings, secretKey }, workers: 0 });
  onTestFinished(app.stop);

  await expectSameAnswers(app, release);
  await expectPublishing(app, release);
  // These would otherwise run or not, by the time of day.
  for (const task of ["purge", "tend-secrets", "watch-failing-webhooks"] as const) await app.runTask(task);
  await app.addWorker();
  await expectSending(app, release);
  await expectAccess(app, release);
  expect(await storedText(app)).not.toContain(URL_SECRET);
});

/** Twice, since the database keeps the key before the current one, which would open whatever was missed. */
async function changeKey(settings): Promise<string> {
  const keys = [settings.secretKey, "b".repeat(32), "c".repeat(32)];
  for (const index of [1, 2]) {
    const services = await openServices(
      { ...settings, secretKey: keys[index], oldSecretKeys: [keys[index - 1]] },
      "cli",
    );
    const rekeying = { ...services, signal: new AbortController().signal, tell: () => {} };
    expect((await rekey(rekeying, () => {}).finally(services.close)).unreadable).toEqual([]);
  }
  return keys[2];
}

/** Where `now` lacks or changes something that was `recorded`. It may have more fields, and a time may have been moved. */
function differences(recorded: any, now: any, path: string, movedMs: number): string[] {
  if (CHANGED.some((pattern) => pattern.test(path))) return [];
  if (Array.isArray(recorded) && recorded.length !== now?.length) {
    return [`${path}: ${recorded.length} items, now ${now?.length}`];
  }
  if (recorded instanceof Object) {
    return Object.keys(recorded).flatMap((key) => differences(recorded[key], now?.[key], `${path}.${key}`, movedMs));
  }
  const isMoved = /^\d{4}-.*Z$/.test(recorded) && Date.parse(now) - Date.parse(recorded) === movedMs;
  const [before, after] = [JSON.stringify(recorded), JSON.stringify(now)];
  return before === after || isMoved ? [] : [`${path}: ${before}, now ${after}`];
}

async function expectSameAnswers(app: Installation, { answers, known, movedMs }: Release) {
  const found: string[] = [];
  for (const { tenant, path, body } of answers) {
    const now = await inTenant(app.anonymous, known.cookie, tenant).get(path);
    // The test's installation has made a platform key of its own.
    if (path.startsWith("/platform-")) now.data = now.data.filter((item) => (item.name ?? item.targetName) !== "Tests");
    // The overview's rows that rank equally come in any order.
    for (const stats of path === "/stats" ? [body, now] : []) {
      stats.byEventType.sort((a, b) => a.eventType.localeCompare(b.eventType));
      stats.failingWebhooks.sort((a, b) => a.id.localeCompare(b.id));
    }
    found.push(...differences(body, now, path, movedMs));
  }
  expect(found).toEqual([]);

  const api = inTenant(app.anonymous, known.cookie, "acme");
  const statuses = (await api.get("/deliveries?limit=250")).data.map(({ status }) => status);
  expect(new Set(statuses)).toEqual(new Set(["PENDING", "RETRY_FAILED", "RETRYING", "SUCCESS", "FAILED"]));
  expect((await api.get("/deliveries?failedWith=http_503&status=SUCCESS")).data).toMatchObject([
    { eventType: "dead.replayed" },
  ]);
  await app.runTask("summarize-platform");
  const { delivered } = answers.find(({ path }) => path === "/stats")!.body.totals;
  expect((await api.get("/platform/tenants?search=robot")).data).toMatchObject([{ volume: { delivered } }]);
  expect((await api.get("/platform/search?q=paid-1")).data).toMatchObject([{ tenant: { slug: "acme" } }]);
}

/** Keys, sources and the host application's role publish, and each knows what it has published before. */
async function expectPublishing(app: Installation, { known, database }: Release) {
  const withKey = (key: string) => app.anonymous.with({ authorization: `Bearer ${key}`, "hookwright-tenant": "acme" });
  const [publisher, platform] = [withKey(known.keys.publish), withKey(known.keys.platform)];
  const repeat = await publisher.post("/events", { type: "order.paid", data: { n: 1 }, idempotencyKey: "paid-1" });
  expect(repeat.id).toBe(known.firstEventId);
  expect((await publisher.request("GET", "/webhooks")).status).toBe(403);
  expect((await withKey(known.keys.revoked).request("GET", "/webhooks")).status).toBe(401);
  await publisher.post("/events", { type: "order.new", data: { n: 2 } });
  await publisher.post("/events", { type: "report.ready", data: { link: "stale" } });

  const countEvents = async () => (await platform.get("/events?limit=250")).data.length;
  const before = await countEvents();
  const asHost = (sql: string) => queryOnce(`${database.url}?options=-c%20role%3D${HOST_ROLE}`, sql);
  await asHost(`select hookwright.publish('acme', 'order.committed', '{"order": 7}', 'order-7')`);
  expect(await scenario.sendFromProviders(app.url, known, "first")).toEqual(Array(6).fill(200));
  expect(await countEvents()).toBe(before);
  await asHost("select hookwright.publish('acme', 'stock.low', '1'), hookwright.try_publish('acme', 'stock.low', '2')");
  await scenario.sendFromProviders(app.url, known, "second");
  expect(await countEvents()).toBe(before + 8);
  const everybody = "select has_function_privilege('public', 'hookwright.try_publish'::regproc, 'execute') as may";
  expect(await app.sql(everybody)).toEqual([{ may: false }]);
}

async function expectSending(app: Installation, { known, receiver, mail }: Release) {
  const { webhookIds, secrets, oldSecrets } = known;
  const api = inTenant(app.anonymous, known.cookie, "acme");
  const sentTo = (code: string) => receiver.requests.filter((request) => codeOf(request) === code);
  const unfinished = async () => (await api.get("/deliveries?status=PENDING,RETRY_FAILED,RETRYING")).data;
  await api.patch(`/webhooks/${webhookIds.paused}`, { status: "ENABLED" });
  await api.post("/events", { type: "odd.new", data: 1, webhookCode: "inbox" });
  await expect
    .poll(async () => (await api.get("/replays")).data.map(({ status }) => status), POLLING)
    .toEqual(["COMPLETED", "CANCELLED", "COMPLETED"]);
  await expect.poll(unfinished, POLLING).toMatchObject([{ webhookId: webhookIds["retry-later"], attempts: 1 }]);

  // Each profile gets the two events that waited and the new one. The plugin gets each twice: it refuses the new secret.
  const counts = Object.fromEntries(receiver.requests.map(codeOf).map((code) => [code, sentTo(code).length]));
  expect(counts).toEqual({
    ...{ standard: 3, plugin: 6, automation: 3, callback: 3, partner: 3 },
    ...{ "retry-due": 1, "in-flight": 1, dead: 2, paused: ODD_PAYLOADS.length, refresh: 1, payloads: 1 },
  });
  for (const profile of PROFILES) verifiers[profile](sentTo(profile)[0], secrets[profile], "Acme");
  for (const [code, secret] of Object.entries(oldSecrets)) verifiers[code](sentTo(code).at(-1), secret, "Acme");
  for (const code of ["retry-due", "in-flight", "refresh"]) verifiers.standard(sentTo(code)[0], secrets[code], "Acme");
  expect(JSON.parse(sentTo("payloads")[0].body.toString()).data).toEqual({ link: "fresh" });
  expect(sentTo("paused").map(({ body }) => body.toString())).toEqual(
    ODD_PAYLOADS.map((data) => expect.stringContaining(`"data":${data}}`)),
  );
  const { requests } = await api.get(`/webhooks/${webhookIds.inbox}/inbox`);
  expect(requests.map(({ signature }) => signature)).toEqual(Array(ODD_PAYLOADS.length + 1).fill("valid"));

  const { header, query, basic, hex, base64 } = AUTH_CONFIGS;
  const macOf = (key: string) => createHmac("sha256", key).update(sentTo("partner")[0].body);
  expect(PROFILES.map((profile) => sentTo(profile)[0])).toMatchObject([
    { headers: { "x-key": `Token ${header.value}`, "x-fixed": "a-fixed-header-value" } },
    { url: `/plugin/${URL_SECRET}?own=1` },
    { headers: { authorization: `Basic ${Buffer.from(`${basic.username}:${basic.password}`).toString("base64")}` } },
    { url: `/callback/${URL_SECRET}?own=1&key=${encodeURIComponent(query.value)}` },
    { headers: { "x-hex": macOf(hex.value).digest("hex"), "x-b64": macOf(base64.value).digest("base64") } },
  ]);

  await expect
    .poll(() => mail.mailsTo("ivy@example.com"), POLLING)
    .toMatchObject([{ text: expect.stringContaining(known.links.invitation) }]);
}

async function expectAccess(app: Installation, { known: { links, cookie, webhookIds, secrets } }: Release) {
  const signsIn = async ({ email, password }: typeof OPERATOR) =>
    !("refusal" in (await signIn({ ...app.services, address: "127.0.0.1" }, email, password)));
  const [ivy, vic] = ["ivy@example.com", VIEWER.email].map((email) => ({
    email,
    password: "chosen after the upgrade",
  }));
  expect([await signsIn(OPERATOR), await signsIn(VIEWER), await signsIn(vic)]).toEqual([true, true, false]);
  await app.anonymous.post("/invitations/join", {
    token: tokenOf(links.invitation),
    name: "Ivy",
    password: ivy.password,
  });
  await app.anonymous.post("/password-resets/complete", { token: tokenOf(links.reset), password: vic.password });
  expect([await signsIn(ivy), await signsIn(vic)]).toEqual([true, true]);

  const portal = (await openLink(app, links.portal))!.with({ "hookwright-tenant": "acme" });
  expect((await portal.get(`/webhooks/${webhookIds.standard}`)).code).toBe("standard");
  const reveal = (code: string) =>
    inTenant(app.anonymous, cookie, "acme").request("POST", `/webhooks/${webhookIds[code]}/reveal-secret`);
  expect((await reveal("standard")).body).toEqual({ secret: secrets.standard });
  expect([(await reveal("plugin")).status, (await reveal("callback")).status]).toEqual([409, 409]);
}
