import { expect, onTestFinished, test } from "vitest";
import { createTestDatabase } from "@/testing/database";
import { startInstallation } from "@/testing/installation";
import { startMailServer } from "@/testing/mail-server";
import { post, signedBy } from "@/testing/providers";
import { newTenant, POLLING, storedId } from "@/testing/tenant";
import { verifiers } from "@/testing/verifiers";
import { headerOf } from "./cipher";
import { readKeyState } from "./installation-keys";
import { Keyring } from "./keyring";
import { rekey } from "./rekey";
import { findPlaces } from "./sealed-places";

const [A, B] = ["a", "b"].map((letter) => letter.repeat(32));
const publicUrl = "http://hooks.example.com";

/** Installations on one database, each standing for a process with its own keys. */
async function newFleet(settings = {}) {
  const { url, drop } = await createTestDatabase();
  const running = new Set<() => Promise<void>>();
  onTestFinished(async () => void (await Promise.all([...running].map((stop) => stop())), await drop()));
  return async function start([secretKey, ...oldSecretKeys]: string[], workers = 0) {
    const database = { url, drop: async () => {} };
    const app = await startInstallation({
      database,
      workers,
      settings: { ...settings, publicUrl, secretKey, oldSecretKeys },
    });
    const stop = async () => void (running.delete(stop) && (await app.stop()));
    running.add(stop);
    return { ...app, stop, as: (client) => app.anonymous.with(client.headers) };
  };
}

function runRekey({ services }, onProgress = (_progress) => {}, signal = new AbortController().signal) {
  return rekey({ ...services, signal, tell: () => {} }, onProgress);
}

/** The tables with a value under that key anywhere in them, in hex or base64. It asks nothing of what `rekey` knows. */
async function tablesUnder(app, secretKey: string): Promise<string[]> {
  const header = headerOf(new Keyring(secretKey).keyId);
  const marks = `${header.toString("hex")}|${header.toString("base64").slice(0, 6).replaceAll("+", "\\+")}`;
  const found = [];
  for (const { schemaname, tablename } of await app.sql(
    "select * from pg_tables where schemaname like 'hookwright%' order by 2",
  )) {
    const rows = await app.sql(`select from only ${schemaname}.${tablename} t where t::text ~ $1 limit 1`, marks);
    if (rows.length > 0) found.push(tablename);
  }
  return found;
}

test("the key changes under running processes, and nothing is lost or left under the old one", async () => {
  const smtp = await startMailServer();
  onTestFinished(smtp.close);
  smtp.state.refuse.connect = "421 Later";
  const start = await newFleet({ smtpUrl: smtp.url, mailFrom: "hooks@example.com", logLevel: "fatal" });
  const before = await start([A], 1);
  const tenant = await newTenant(before);
  const { api } = tenant;
  const owner = await tenant.signIn("OWNER");
  const basic = await api.post("/auth-configs", { type: "BASIC", name: "Basic", username: "u", password: "p" });
  const { receiver, webhook } = await tenant.addWebhook(
    {
      authConfigIds: [basic.id],
      headers: { "x-fixed": "fixed-value" },
      transform: "function transform(e) { return { body: e.data } }",
    },
    ({ url }, response) => response.end(url),
  );
  await api.patch(`/webhooks/${webhook.id}`, { url: `${receiver.url}/services/xK93mZpQ7vLb` });
  const inbox = await api.post("/webhooks", { inbox: true });
  const source = await api.post("/sources", { adapter: "stripe", credentials: { signingSecret: "whsec_stripe" } });
  const leaked = await api.post("/webhooks", { inbox: true, events: ["none"] });
  const secretId = (await api.get("/secrets")).data.find(({ name }) => name === leaked.code).id;
  await api.post("/rotations", { secretId, revoke: true });
  const once = api.with({ "idempotency-key": "once" });
  const made = await once.post("/api-keys", {});
  await owner.post("/members", { email: "new@example.com", role: "VIEWER" });
  const { deliveries } = await api.post("/events", { type: "order.paid", data: { n: 1 } });
  for (const { id } of deliveries) await tenant.deliveryWhen(id, { status: "SUCCESS" });
  const [request] = (await api.get(`/webhooks/${inbox.id}/inbox`)).requests;
  const paths = [`/webhooks/${webhook.id}`, "/auth-configs", "/sources", `/inbox-requests/${request.id}`];
  paths.push(...deliveries.map(({ id }) => `/deliveries/${id}`));
  const readAll = (app) => Promise.all(paths.map((path) => app.as(owner).get(path)));
  const answers = await readAll(before);

  // While one process lacks the new key, nobody encrypts with it.
  const during = await start([B, A]);
  await during.as(api).post("/webhooks", { inbox: true, events: ["none"] });
  expect(await tablesUnder(during, B)).toEqual([]);
  await expect(runRekey(during)).rejects.toThrow(/don't have the new key:\n\n {2}web on .*\n {2}worker on /);
  expect(await readKeyState(during.services.pool, during.settings)).toEqual({ state: "waiting" });
  expect(await tablesUnder(during, A)).toEqual([
    "idempotent_request",
    "job_common",
    "signing_secret",
    "stored_url",
    "tenant_auth_config",
    "tenant_webhook",
    "test_inbox_request",
    "webhook_execution",
    "webhook_source",
  ]);
  await before.stop();

  const interrupt = new AbortController();
  const interrupted = runRekey(during, ({ resealed }) => resealed > 0 && interrupt.abort(), interrupt.signal);
  await expect(interrupted).rejects.toThrow(/abort/);
  expect(await tablesUnder(during, A)).toContain("signing_secret");
  await expect(start([A])).rejects.toThrow(/doesn't match this database/);

  // The old key is dropped too early, and a row is locked for two passes.
  const after = await start([B]);
  expect(await readKeyState(after.services.pool, after.settings)).toEqual({ state: "rekeying" });
  expect(await readAll(after)).toEqual(answers);
  const holder = await after.services.pool.connect();
  const passes = [];
  await runRekey(after, ({ place, pass, resealed }) => {
    if (place === "idempotent_request.sealed_reply")
      void holder.query("begin; select from hookwright.webhook_source for share");
    if (place !== "webhook_source.sealed_credentials") return;
    passes.push(resealed);
    if (pass === 2) void holder.query("commit").then(() => holder.release());
  });
  expect(passes).toEqual([0, 0, 1, 0]);
  expect(await tablesUnder(after, A)).toEqual([]);
  expect(await readKeyState(after.services.pool, after.settings)).toEqual({ state: "current" });

  expect(await readAll(after)).toEqual(answers);
  expect(await after.as(once).post("/api-keys", {})).toEqual(made);
  const reused = await after.as(api).request("POST", "/webhooks", { inbox: true, secret: leaked.secret });
  expect(reused.text).toMatch(/revoked/);
  smtp.state.refuse = {};
  await after.sql("update hookwright_jobs.job set start_after = now() where name = 'mail'");
  await after.addWorker();
  await post(signedBy.stripe(source.url.replace(publicUrl, after.url), '{"id":"evt_1","type":"paid"}', "whsec_stripe"));
  const [, sent] = await receiver.waitFor(2);
  verifiers.standard(sent, webhook.secret);
  expect(sent.headers).toMatchObject({ authorization: "Basic dTpw", "x-fixed": "fixed-value" });
  await expect.poll(() => smtp.mailsTo("new@example.com"), POLLING).toHaveLength(1);
}, 60_000);

test("a process that was silent through the change is stopped, and what it wrote late still opens", async () => {
  const start = await newFleet();
  const [silent, current] = [await start([A]), await start([B, A])];
  const admin = await (await newTenant(silent)).signIn("ADMIN");
  const { id, secret } = await admin.post("/webhooks", { inbox: true });
  const [{ id: secretId, sealed_value: underA }] = await current.sql(
    "select * from hookwright.signing_secret where webhook_id = $1",
    storedId("webhook", id),
  );
  const store = (value) =>
    current.sql("update hookwright.signing_secret set sealed_value = $2 where id = $1", secretId, value);
  await current.sql(`
    create function stay_silent() returns trigger language plpgsql as 'begin new.seen_at = now() - interval ''31 s''; return new; end';
    create trigger stay_silent before update on hookwright.process for each row when (cardinality(new.key_ids) = 1) execute function stay_silent();
    update hookwright.process set pid = pid`);

  await store(Buffer.from(underA).fill(underA[20] ^ 1, 20, 21));
  expect((await runRekey(current)).unreadable).toEqual([`signing_secret:${secretId}`]);
  expect(await readKeyState(current.services.pool, current.settings)).toEqual({ state: "rekeying" });
  await expect.poll(() => silent.services.leftBehind.reason?.message, POLLING).toMatch(/doesn't match this database/);
  await store(underA);
  expect(await runRekey(current)).toEqual({ resealed: 1, unreadable: [] });

  await store(underA);
  const later = await start([B]);
  expect((await later.as(admin).post(`/webhooks/${id}/reveal-secret`)).secret).toBe(secret);
}, 60_000);

test("every column of bytes is either found by rekey, or known not to be encrypted", async () => {
  const { services, sql } = await (await newFleet())([A]);
  const columns = await sql(
    `select table_name || '.' || column_name as name from information_schema.columns
     where table_schema = 'hookwright' and udt_name in ('bytea', '_bytea')`,
  );
  const plain =
    /hash(es)?$|\.(fingerprint|logo|schema|example|public_key)$|^(webhook_event\.data|webhook_execution\.request_body|installation\.wrapped_keys)$/;
  const found = (await findPlaces(services.pool)).map(({ name }) => name);
  expect(columns.map(({ name }) => name).filter((name) => !found.includes(name) && !plain.test(name))).toEqual([]);
});
