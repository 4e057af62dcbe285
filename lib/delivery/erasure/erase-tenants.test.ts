import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { signIn } from "@/lib/accounts/sessions/sign-in";
import { useMailingInstallation } from "@/testing/mailing-installation";
import { post, signedBy } from "@/testing/providers";
import { storedText } from "@/testing/stored-text";
import { newTenant, POLLING, storedId } from "@/testing/tenant";
import { TENANT_ROWS } from "./tenant-rows";

const { app } = useMailingInstallation({ workers: 0, settings: { logLevel: "silent" } });
const password = "a long enough password";
const statusOf = async (client, method, path, body?) => (await client.request(method, path, body)).status;
const isGone = async ({ id }) => (await app.services.db.tenant.count({ where: { id: storedId("tenant", id) } })) === 0;

async function tables(): Promise<string[]> {
  const rows = await app.sql(
    "select relname from pg_class where relnamespace = 'hookwright'::regnamespace and relkind = 'r' order by 1",
  );
  return rows.map(({ relname }) => relname);
}

/** What is encrypted can't be searched, but it can be counted. */
async function rowCounts() {
  const counts = {};
  for (const table of await tables()) {
    counts[table] = (await app.sql(`select count(*)::int from hookwright.${table}`))[0].count;
  }
  const { installation_rollup, installation_summary, tenant_summary, rate_limit, process, ...ofTenants } =
    counts as any;
  return ofTenants;
}

async function addWorker() {
  const worker = await app.addWorker();
  onTestFinished(worker.stop);
  return worker;
}

/** A tenant that has used everything, with the mark in each text. It needs a worker. */
async function fill(mark: string) {
  const body = { name: mark, slug: mark, externalId: mark, metadata: { mark }, contactEmails: [`${mark}@example.com`] };
  const tenant = await newTenant(app, body);
  const { api } = tenant;
  await app.platform.with({ "idempotency-key": mark }).put(`/tenants/external:${mark}`, { name: `${mark} Ltd` });
  const location = { in: "HEADER", name: `x-${mark}` };
  const config = await api
    .with({ "idempotency-key": mark })
    .post("/auth-configs", { type: "API_KEY", name: mark, value: mark, location });
  const echo = ({ body }, response) => response.writeHead(500).end(body);
  const fields = { description: mark, authConfigIds: [config.id], headers: { "x-mark": mark }, retryPolicy: "CUSTOM" };
  await tenant.addWebhook({ ...fields, code: `${mark}-waits`, retryDelays: [3600] }, echo);
  const dead = await tenant.addWebhook({ code: `${mark}-dead`, profile: "plugin" }, 400);
  const inbox = await api.post("/webhooks", { inbox: true, apiKeyId: tenant.apiKey.id });
  await api.post("/event-types", {
    name: `${mark}.unused`,
    example: { mark },
    refreshUrl: `${dead.receiver.url}/${mark}`,
  });
  await api.post("/events", { type: `${mark}.made`, data: { mark }, idempotencyKey: mark, tags: [mark] });
  const source = await api.post("/sources", {
    adapter: "stripe",
    name: mark,
    credentials: { signingSecret: `whsec_${mark}` },
  });
  const inbound = () => post(signedBy.stripe(source.url, `{"id":"evt_${mark}","type":"${mark}"}`, `whsec_${mark}`));
  await inbound();
  await expect
    .poll(async () => (await api.get("/deliveries")).data.map(({ attempts }) => attempts), POLLING)
    .toEqual(Array(5).fill(1));

  await api.post("/rotations", {
    secretId: (await api.get("/secrets")).data.find(({ name }) => name === `${mark}-dead`).id,
    revoke: true,
  });
  await api.post("/replays", { webhookId: dead.webhook.id });
  await expect.poll(async () => (await api.get("/replays")).data[0].replayed, POLLING).toBe(2);
  const owner = await tenant.signIn("OWNER");
  const join = async (email) => {
    const token = /token=([\w-]+)/.exec((await owner.post("/members", { email, role: "VIEWER" })).url)![1];
    await app.anonymous.post("/invitations/join", { token, name: mark, password });
  };
  await join(`left-${mark}@example.com`);
  await owner.delete(`/members/${(await owner.get("/members")).data[0].id}`);
  await signIn({ ...app.services, address: "192.0.2.1" }, `left-${mark}@example.com`, "a wrong password");
  const failures = await app.services.db.mailFailure.count();
  const invitation = await owner.post("/members", { email: `unknown-${mark}@example.com`, role: "VIEWER" });
  await expect.poll(() => app.services.db.mailFailure.count(), POLLING).toBe(failures + 1);
  return { ...tenant, owner, invitation, inbox, inbound, portal: await tenant.openPortal() };
}

test("erasure knows every table", async () => {
  const cascades = await app.sql(
    `select child.relname as child, parent.relname as parent
     from pg_constraint c join pg_class child on child.oid = conrelid join pg_class parent on parent.oid = confrelid
     where confdeltype = 'c' and (select attnotnull from pg_attribute where attrelid = conrelid and attnum = conkey[1])`,
  );
  const erased = new Set(["tenant", "webhook_execution", ...Object.keys(TENANT_ROWS)]);
  for (const table of ["app_user", "console_session", "password_reset", "rate_limit"]) erased.add(table);
  for (const table of erased) for (const { child, parent } of cascades) if (parent === table) erased.add(child);
  const erasedWithEvents = ["event_tag"];
  const ofNoTenant =
    /^(installation.*|.*migration.*|branding|catalogue|former_schema|profile_version|platform_event_type|process|sign_in_policy)$/;
  const known = [...erased, ...erasedWithEvents];
  expect((await tables()).filter((table) => !known.includes(table) && !ofNoTenant.test(table))).toEqual([]);
});

test("a deleted tenant stops at once and leaves nothing behind, and its neighbour is whole", async () => {
  const platformTenant = await app.platform.post("/platform/own-tenant");
  const platform = app.platform.with({ "hookwright-tenant": platformTenant.id });
  const copies = await platform.post("/webhooks", { inbox: true, events: ["hookwright.delivery.failed"] });
  const copiesArrive = (count) =>
    expect.poll(async () => (await platform.get("/deliveries?status=SUCCESS")).data, POLLING).toHaveLength(count);
  const worker = await addWorker();
  const neighbour = await fill("neighbour");
  const operator = await neighbour.signIn("VIEWER", { isOperator: true });
  await app.services.db.member.deleteMany({ where: { userId: operator.userId } });
  await copiesArrive(2);
  const before = await rowCounts();

  const doomed = await fill("doomed");
  const tenantId = storedId("tenant", doomed.id);
  for (const { userId } of [neighbour.owner, operator]) {
    await app.services.db.member.create({ data: { id: userId, tenantId, userId, role: "VIEWER" } });
  }
  await copiesArrive(4);
  await worker.stop();
  await doomed.owner.post("/members", { email: "queued-doomed@example.com", role: "VIEWER" });

  expect(await statusOf(doomed.owner, "DELETE", "/tenants/doomed")).toBe(403);
  expect(await statusOf(app.platform, "DELETE", `/tenants/${platformTenant.id}`)).toBe(409);
  await app.platform.delete("/tenants/external:doomed");
  expect((await platform.get("/events")).data).toHaveLength(2);
  expect([
    await statusOf(doomed.api, "POST", "/events", { type: "a", data: 1 }),
    await statusOf(doomed.portal, "GET", "/webhooks"),
    await statusOf(doomed.owner, "GET", "/me"),
    await statusOf(app.anonymous, "POST", "/invitations/open", { token: doomed.invitation.url.split("=")[1] }),
    (await doomed.inbound()).status,
    (await post({ url: doomed.inbox.url, body: "{}" })).status,
    await statusOf(app.platform, "GET", `/tenants/${doomed.id}`),
    await statusOf(app.platform, "DELETE", "/tenants/doomed"),
  ]).toEqual([401, 401, 401, 422, 404, 404, 404, 404]);
  expect(await app.sql("select from hookwright_jobs.job where name = 'mail' and group_id = $1", tenantId)).toEqual([]);

  await expect.poll(() => app.runTask("erase-tenants").then(() => isGone(doomed)), POLLING).toBe(true);
  await app.platform.delete(`/tenants/${doomed.id}`);

  const dump = await storedText(app);
  expect(
    dump.split("\n").filter((row) => row.includes("doomed") || row.includes(tenantId) || row.includes(doomed.id)),
  ).toEqual([expect.stringContaining("tenant.deleted")]);
  expect(await rowCounts()).toEqual({ ...before, audit_entry: before.audit_entry + 1 });
  expect(await app.sql("select from hookwright.rate_limit where key like 'guess:password:%:192.0.2.1'")).toHaveLength(
    1,
  );
  expect((await platform.get(`/webhooks/${copies.id}/inbox`)).requests).toHaveLength(2);
  expect((await neighbour.owner.get("/events")).data).toHaveLength(2);
});

test("two workers erase a tenant that is sending, and wait for a publisher's open transaction", async () => {
  const logs = (await Promise.all([addWorker(), addWorker()])).flatMap(({ services: { log } }) => [
    vi.spyOn(log, "error"),
    vi.spyOn(log, "warn"),
  ]);
  const tenant = await newTenant(app, { externalId: "busy" });
  const tenantId = storedId("tenant", tenant.id);
  const { receiver } = await tenant.addWebhook({ rateLimitPerSecond: 50 });
  const publisher = new pg.Client(app.settings.databaseUrl);
  await publisher.connect();
  onTestFinished(() => publisher.end());
  await publisher.query("select hookwright.publish('external:busy', 'a', '1') from generate_series(1, 1500)");
  await publisher.query(`begin; select hookwright.publish('external:busy', 'a', '"latecomer"')`);
  await receiver.waitFor(3);

  await app.platform.delete("/tenants/external:busy");
  const sent = receiver.requests.length;
  const successor = await newTenant(app, { slug: tenant.slug, externalId: "busy" });
  await expect.poll(() => app.services.db.storedUrl.count({ where: { tenantId } }), POLLING).toBe(0);
  for (let run = 0; run < 3; run++) await app.runTask("erase-tenants");
  expect(await isGone(tenant)).toBe(false);

  await publisher.query("commit");
  await expect.poll(() => app.runTask("erase-tenants").then(() => isGone(tenant)), POLLING).toBe(true);
  expect(await storedText(app)).not.toMatch(new RegExp(`latecomer|${tenantId}`));
  expect(receiver.requests).toHaveLength(sent);
  expect(await isGone(successor)).toBe(false);
  expect(logs.flatMap(({ mock }) => mock.calls)).toEqual([]);
});
