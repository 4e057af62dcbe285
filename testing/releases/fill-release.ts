import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { post, telnyxKeys } from "../providers";
import type { Receiver } from "../receiver";
import * as scenario from "./scenario";
import type { Client } from "./scenario";

const { AUTH_CONFIGS, HOST_ROLE, ODD_PAYLOADS, OPERATOR, PROFILES, PUBLIC_URL, URL_SECRET, VIEWER } = scenario;
const { inTenant, tokenOf } = scenario;

export interface RunningRelease {
  url: string;
  api: Client;
  setupToken: string;
  receiver: Receiver;
  sql: pg.Client;
  cli(...args: string[]): string;
  signIn(account: typeof OPERATOR): Promise<string>;
  startWorker(): { stop(signal: NodeJS.Signals): Promise<unknown> };
}

export interface RecordedAnswer {
  tenant: string;
  path: string;
  body: any;
}

/** The secrets, links and ids that a release gave out. */
export type Known = Awaited<ReturnType<typeof fillRelease>>;

export async function until<T>(look: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (let tries = 0; tries < 300; tries++, await sleep(100)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Waited in vain for ${look}`);
}

/** Uses all that the release offers, and leaves it with work under way and no worker. */
export async function fillRelease(release: RunningRelease) {
  const tenant = { slug: "acme", name: "Acme Robotics", brand: "Acme", defaultProfile: "callback" };
  await release.api.post("/setup", { token: release.setupToken, name: "Ada", ...OPERATOR, tenant });
  const cookie = await release.signIn(OPERATOR);
  const api = inTenant(release.api, cookie, "acme");
  const keys = await makeKeys(release, api);
  const { url: invitation } = await api.post("/members", { email: VIEWER.email, role: "VIEWER" });
  await release.api.post("/invitations/join", { token: tokenOf(invitation), name: "Vic", password: VIEWER.password });
  const configured = await configure(release, api);
  const history = await makeHistory(release, api, configured);

  // From here on nothing is sent, so it all waits in the database.
  await api.post("/events", { type: "order.unsent", data: { n: 1 } });
  await release.sql.query(`
    create role "${HOST_ROLE}";
    grant usage on schema hookwright to "${HOST_ROLE}";
    grant execute on function hookwright.publish to "${HOST_ROLE}";
    set role "${HOST_ROLE}";
    select hookwright.publish('acme', 'order.committed', '{"order": 7}', 'order-7');
    reset role`);
  await api.post(`/replays/${(await api.post("/replays", { eventType: "dead.kept" })).id}/cancel`);
  await api.post("/replays", { eventType: "dead.replaying" });
  const platform = release.api.with({ authorization: `Bearer ${keys.platform}`, "hookwright-tenant": "acme" });
  const links = {
    invitation: (await api.post("/members", { email: "ivy@example.com", role: "ADMIN" })).url,
    reset: release.cli("user", "reset-password", VIEWER.email),
    portal: (await platform.post("/portal-links", { email: "guest@example.com", role: "ADMIN" })).url,
  };
  return { cookie, keys, links, ...configured, ...history };
}

async function makeKeys({ cli }: RunningRelease, api: Client) {
  const revoked = await api.post("/api-keys", { name: "Leaked" });
  await api.delete(`/api-keys/${revoked.id}`);
  return {
    platform: cli("key", "create", "--platform"),
    publish: (await api.post("/api-keys", { name: "Shop", scopes: ["publish"] })).key,
    revoked: revoked.key,
  };
}

async function configure({ receiver }: RunningRelease, api: Client) {
  const urlOf = (code: string) => `${receiver.url}/${code}/${URL_SECRET}?own=1`;
  const authIds: Record<string, string> = {};
  for (const [name, config] of Object.entries(AUTH_CONFIGS)) {
    authIds[name] = (await api.post("/auth-configs", { name, ...config })).id;
  }

  const webhookIds: Record<string, string> = {};
  const secrets: Record<string, string> = {};
  async function add(code: string, events: string[], fields = {}) {
    const destination = "inbox" in fields ? {} : { url: urlOf(code) };
    const made = await api.post("/webhooks", { code, events, profile: "standard", ...destination, ...fields });
    [webhookIds[code], secrets[code]] = [made.id, made.secret];
  }
  const credentials = {
    standard: { authConfigIds: [authIds.header], headers: { "X-Fixed": "a-fixed-header-value" } },
    automation: { authConfigIds: [authIds.basic] },
    callback: { authConfigIds: [authIds.query] },
    partner: { authConfigIds: [authIds.hex, authIds.base64] },
  };
  for (const profile of PROFILES) await add(profile, ["Order.*"], { profile, ...credentials[profile] });
  const waits = (...retryDelays: number[]) => ({ retryPolicy: "CUSTOM", retryDelays });
  await add("retry-due", ["job.*"], waits(90));
  await add("retry-later", ["job.*"], { ...waits(86_400), maxConcurrency: 3, rateLimitPerSecond: 50 });
  await add("in-flight", ["job.*"], { ...waits(86_400), timeoutSeconds: 60 });
  await add("dead", ["dead.*"], waits());
  await add("gone", ["job.*"]);
  await add("disabled", ["job.*"], { status: "DISABLED" });
  await add("deleted", ["job.*"], { ...waits(), storeResponse: false });
  await add("paused", ["odd.*"], { status: "PAUSED", ordered: true, description: "Zoë's <b>" });
  await add("payloads", ["odd.*", "report.ready", "hookwright.webhook.disabled"], { profile: "callback" });
  await add("inbox", ["odd.*"], { inbox: true });
  const { refreshSecret } = await api.post("/event-types", {
    name: "report.ready",
    description: "A report can be fetched.",
    example: { link: "https://example.com/1" },
    refreshUrl: urlOf("refresh"),
  });

  const { publicKey, privateKey } = telnyxKeys();
  const sourceUrls: Record<string, string> = {};
  for (const [adapter, credentials] of Object.entries({ ...scenario.SOURCE_CREDENTIALS, telnyx: { publicKey } })) {
    sourceUrls[adapter] = (await api.post("/sources", { adapter, credentials })).url;
  }
  const signed = { adapter: "signed", webhookId: webhookIds.plugin, allowedSourceIps: ["127.0.0.0/8"] };
  sourceUrls.signed = (await api.post("/sources", signed)).url;

  const oldSecrets: Record<string, string> = {};
  for (const code of ["standard", "plugin", "callback"]) {
    oldSecrets[code] = secrets[code];
    secrets[code] = (await api.post(`/webhooks/${webhookIds[code]}/rotate-secret`, {})).secret;
  }
  secrets.automation = (await api.post("/automation-secret/rotate", {})).secret;
  secrets.refresh = refreshSecret;

  // A slug that looks like an id, which later releases don't give out.
  const { slug } = await api.post("/tenants", { slug: `ten_${"0".repeat(26)}` });
  await api.with({ "hookwright-tenant": slug }).post("/webhooks", { url: urlOf("other-tenant") });
  return { webhookIds, secrets, oldSecrets, sourceUrls, telnyxKey: privateKey.export({ format: "jwk" }) };
}

async function makeHistory(release: RunningRelease, api: Client, configured: Awaited<ReturnType<typeof configure>>) {
  const { receiver } = release;
  const { webhookIds, sourceUrls } = configured;
  const healthy = scenario.healthyAnswer(configured.oldSecrets.plugin);
  const failures = { "retry-due": 503, "retry-later": 500, "in-flight": 500, dead: 503, gone: 410, deleted: 404 };
  receiver.answerWith((request, response) => {
    const status = failures[scenario.codeOf(request)];
    if (status) response.writeHead(status, { "x-path": request.url }).end(`No route ${request.url}`);
    else healthy(request, response);
  });
  const deliveries = async (query: string) => (await api.get(`/deliveries?${query}`)).data;
  const settled = () =>
    until(async () => (await deliveries("status=PENDING")).every(({ webhookId }) => webhookId === webhookIds.paused));

  let worker = release.startWorker();
  const firstEvent = await api.post("/events", { type: "order.paid", data: { n: 1 }, idempotencyKey: "paid-1" });
  for (const data of ODD_PAYLOADS) {
    await api.post("/events", `{"type":"odd.payload","occurredAt":"2001-02-03T04:05:06.789Z","data":${data}}`);
  }
  const types = ["report.ready", "dead.kept", "dead.replayed", "dead.replaying", "dead.replaying", "job.done"];
  await api.post("/events/batch", { events: types.map((type) => ({ type, data: { link: "stale" } })) });
  assert.deepEqual(await scenario.sendFromProviders(release.url, configured, "first"), Array(6).fill(200));
  await post({ url: sourceUrls.stripe.replace(PUBLIC_URL, release.url), body: "{}" });
  await settled();
  await api.delete(`/webhooks/${webhookIds.deleted}`);
  await api.post(`/webhooks/${webhookIds.dead}/revoke-secret`, {});

  receiver.answerWith(healthy);
  const replay = await api.post("/replays", { eventType: "dead.replayed" });
  await until(async () => (await api.get(`/replays/${replay.id}`)).status === "COMPLETED");
  await until(async () => (await deliveries("eventType=dead.replayed&status=SUCCESS")).length);
  await settled();
  await worker.stop("SIGTERM");

  // This worker dies with a retry in flight.
  receiver.answerWith(() => undefined);
  worker = release.startWorker();
  await api.post(`/deliveries/${(await deliveries(`webhookId=${webhookIds["in-flight"]}`))[0].id}/replay`, {});
  await until(async () => (await deliveries("status=RETRYING")).length);
  await worker.stop("SIGKILL");
  return { firstEventId: firstEvent.id as string };
}

/** What the operator is answered about everything: each list, and each item that has more to show. */
export async function readRelease(release: RunningRelease, { cookie, webhookIds }: Known) {
  const answers: RecordedAnswer[] = [];
  async function read(path: string, tenant = "acme") {
    const body = await inTenant(release.api, cookie, tenant).get(path);
    answers.push({ tenant, path, body });
    return body;
  }
  const list = async (name: string, tenant?: string) => (await read(`/${name}?limit=250`, tenant)).data;

  for (const { slug } of await list("tenants")) await list("webhooks", slug);
  const lists = "members invitations api-keys platform-keys auth-configs secrets event-types replays notifications";
  for (const name of [...lists.split(" "), "audit-log", "platform-audit-log"]) await list(name);
  for (const name of ["events", "deliveries"]) for (const { id } of await list(name)) await read(`/${name}/${id}`);
  for (const { id } of await list("sources")) await list(`sources/${id}/requests`);
  for (const { id } of (await read(`/webhooks/${webhookIds.inbox}/inbox`)).requests)
    await read(`/inbox-requests/${id}`);
  for (const path of ["/me", "/stats", "/deliveries?error=http_503", "/events?type=ORDER.PAID"]) await read(path);
  return answers;
}
