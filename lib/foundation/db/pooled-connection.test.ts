import pg from "pg";
import { describe, test, vi, type TestContext } from "vitest";
import { openCheckedServices } from "@/cli/open-services";
import { upgradeDatabase } from "@/cli/upgrade-database";
import { createEmptyDatabase, queryOnce } from "@/testing/database";
import { startDatabaseProxy } from "@/testing/database-proxy";
import { startInstallation } from "@/testing/installation";
import { startMailServer } from "@/testing/mail-server";
import { canPool, startPooler } from "@/testing/pooler";
import { startReceiver } from "@/testing/receiver";
import { newTenant, POLLING } from "@/testing/tenant";
import { Connection } from "./connection";
import { connectionOptions } from "./pool";
import { PooledConnection } from "./pooled-connection";
import { isDatabaseUnavailable } from "./unavailable";

async function pooledDatabase({ onTestFinished }: TestContext, settings: Record<string, string | number>) {
  const database = await createEmptyDatabase();
  const pooler = await startPooler(database.url, settings);
  onTestFinished(() => pooler.close().then(database.drop));
  return { direct: database.url, pooled: pooler.url };
}

async function connect<Client extends pg.Client>({ onTestFinished }: TestContext, client: Client) {
  onTestFinished(() => client.end());
  await client.on("error", () => {}).connect();
  return client;
}

const LEFT_BEHIND = `
  select name || '=' || setting as what from pg_settings where source = 'session' and setting <> reset_val and name <> 'transaction_isolation'
  union all select name from pg_prepared_statements
  union all select pg_listening_channels()
  union all select name from pg_cursors where is_holdable
  union all select locktype from pg_locks where pid = pg_backend_pid() and locktype = 'advisory'
  union all select relname from pg_class where relnamespace = pg_my_temp_schema()`;

describe.runIf(canPool).concurrent("behind PgBouncer", () => {
  test("all the work goes through it, with our settings, and leaves nothing in its sessions", async (context) => {
    const { expect, onTestFinished } = context;
    const { direct, pooled } = await pooledDatabase(context, { default_pool_size: 3, server_round_robin: 1 });
    const defaults = [
      "timezone = 'Asia/Kathmandu'",
      "datestyle = German",
      "synchronous_commit = off",
      "default_transaction_isolation = serializable",
    ];
    for (const setting of defaults)
      await queryOnce(direct, `alter database ${new URL(direct).pathname.slice(1)} set ${setting}`);
    const secretKey = "k".repeat(32);
    await expect(upgradeDatabase({ databaseUrl: pooled, secretKey, oldSecretKeys: [] })).rejects.toThrow(
      "Set DATABASE_DIRECT_URL",
    );
    await upgradeDatabase({ databaseUrl: pooled, directDatabaseUrl: direct, secretKey, oldSecretKeys: [] });

    const [smtp, receiver] = await Promise.all([startMailServer(), startReceiver(200)]);
    const failing = await startReceiver(503);
    onTestFinished(async () => void (await Promise.all([smtp.close(), receiver.close(), failing.close()])));
    const app = await startInstallation({
      database: { url: pooled, drop: async () => {} },
      settings: { directDatabaseUrl: direct, secretKey, smtpUrl: smtp.url, mailFrom: "hooks@example.com" },
    });
    onTestFinished(app.stop);
    const alone = { ...app.settings, directDatabaseUrl: null };
    await expect(openCheckedServices(alone, "cli", false)).rejects.toThrow("Set DATABASE_DIRECT_URL");

    const tenant = await newTenant(app);
    await tenant.api.post("/webhooks", { url: receiver.url, events: ["order.*"] });
    await tenant.api.post("/webhooks", { url: failing.url, events: ["refund.*"], profile: "plugin" });
    const event = { type: "order.created", data: {} };
    const [id] = await Promise.all(Array.from({ length: 20 }, () => tenant.publish()));
    await tenant.api.post("/events/batch", { events: [event, event] });
    await queryOnce(pooled, `select hookwright.publish('${tenant.slug}', 'order.paid', '{}')`);
    await receiver.waitFor(23);
    const { createdAt, lastAttemptAt } = await tenant.deliveryWhen(id!, { status: "SUCCESS" });
    for (const time of [createdAt, lastAttemptAt])
      expect(Math.abs(Date.parse(time) - Date.now())).toBeLessThan(600_000);
    const minutes = "select distinct extract(epoch from hour)::bigint % 3600 as past from hookwright.attempt_rollup";
    expect(await app.sql(minutes)).toEqual([{ past: "0" }]);

    const retried = await tenant.publish({ type: "refund.made" });
    await tenant.deliveryWhen(retried, { status: "RETRY_FAILED", attempts: 1 });
    await tenant.skipWait(retried);
    await tenant.deliveryWhen(retried, { attempts: 2 });

    await (await tenant.signIn("OWNER")).post("/members", { email: "ada@example.com", role: "ADMIN" });
    await expect.poll(() => smtp.mailsTo("ada@example.com"), POLLING).toHaveLength(1);
    await app.services.boss.send("purge");
    const purges = "select from hookwright_jobs.job where name = 'purge' and state = 'completed'";
    await expect.poll(() => app.sql(purges), POLLING).not.toEqual([]);
    await app.sql("vacuum hookwright.webhook_delivery_open");
    await app.services.boss.supervise();

    const ours = `select current_setting('synchronous_commit') || ', ' || current_setting('transaction_isolation') || ', ' || current_setting('statement_timeout') as settings`;
    const { db, hotPool } = app.services;
    for (const rows of [(await hotPool.query(ours)).rows, await db.$transaction((tx) => tx.$queryRawUnsafe(ours))]) {
      expect(rows).toEqual([{ settings: "on, read committed, 55s" }]);
    }

    // With all three of its sessions taken, any other is a direct one.
    const hosts = await Promise.all([1, 2, 3].map(() => connect(context, new pg.Client(pooled))));
    const pids: number[] = [];
    for (const host of hosts) {
      await host.query("begin");
      expect((await host.query(LEFT_BEHIND)).rows).toEqual([]);
      pids.push((await host.query("select pg_backend_pid() as pid")).rows[0].pid);
    }
    const others = await queryOnce(
      direct,
      `select application_name as name from pg_stat_activity where datname = current_database()
       and backend_type = 'client backend' and pid not in (pg_backend_pid(), ${pids.join()}) order by 1`,
    );
    await Promise.all(hosts.map((host) => host.query("commit")));
    expect(others).toEqual([{ name: "hookwright-worker-jobs" }, { name: "hookwright-worker-listener" }]);
  });

  test("a slow statement is waited for, and a failed one leaves its connection usable", async (context) => {
    const { pooled } = await pooledDatabase(context, {});
    const connection = await connect(context, new PooledConnection(connectionOptions(pooled, "test")));
    const calls = ["select 1 / 0", "select pg_sleep(6)", "begin", "select 1 / 0", "commit", "rollback", "select 1"];
    const outcomes = await Promise.allSettled(calls.map((text) => connection.query(text)));
    context.expect(outcomes.flatMap(({ status }, at) => (status === "rejected" ? [at] : []))).toEqual([0, 3]);
    context.expect(connection.getTransactionStatus()).toBe("I");
  });

  test.for([
    ["transaction", PooledConnection],
    ["session", Connection],
  ] as const)(
    "in %s mode a silent connection fails, and whoever has its session now keeps it",
    async ([mode, Client], context) => {
      const { pooled } = await pooledDatabase(context, { pool_mode: mode });
      const proxy = await startDatabaseProxy(pooled);
      context.onTestFinished(() => proxy.close());
      const options = connectionOptions(proxy.url, "test");
      const stream = vi.fn(options.stream);
      const connection = await connect(context, new Client({ ...options, stream }));
      const pid = "select pg_backend_pid()";
      const { rows } = await connection.query(pid);
      proxy.abandon();

      const host = await connect(context, new pg.Client(pooled));
      await host.query("begin");
      context.expect((await host.query(pid)).rows).toEqual(rows);
      await context.expect(connection.query("select")).rejects.toSatisfy(isDatabaseUnavailable);
      // The connection that asked about it would end the session afterwards.
      await context.expect.poll(() => stream.mock.results.every(({ value }) => value.destroyed), POLLING).toBe(true);
      context.expect((await host.query(pid)).rows).toEqual(rows);
    },
  );
});
