import pg from "pg";
import { afterAll, beforeAll, describe, expect, test, type TestContext } from "vitest";
import { createLog } from "@/lib/foundation/log";
import { migrate } from "@/lib/foundation/migrations/migrate";
import { MIGRATION_LOCK } from "@/lib/foundation/migrations/schema-version";
import { checkDatabase } from "@/lib/reporting/monitoring/check-database";
import { createEmptyDatabase, createTestDatabase, queryOnce, type TestDatabase } from "@/testing/database";
import { startDatabaseProxy } from "@/testing/database-proxy";
import { startInstallation } from "@/testing/installation";
import { newTenant } from "@/testing/tenant";
import { Connection, type ConnectionConfig } from "./connection";
import { connectionOptions, createGeneralPool, createHotPool } from "./pool";
import { createDatabase } from "./prisma";
import { isDatabaseUnavailable } from "./unavailable";

const log = createLog("silent", "cli");
const POLLING = { timeout: 60_000, interval: 100 };
let database: TestDatabase;
beforeAll(async () => void (database = await createTestDatabase()));
afterAll(() => database.drop());

async function proxyFor({ onTestFinished }: TestContext, url = database.url) {
  const proxy = await startDatabaseProxy(url);
  onTestFinished(() => proxy.close());
  return proxy;
}

async function open({ onTestFinished }: TestContext, url: string, config: ConnectionConfig = {}) {
  const connection = new Connection({ ...connectionOptions(url, "test"), ...config });
  onTestFinished(() => connection.end());
  return connection.connect();
}

const outcomeOf = (work: Promise<unknown>) =>
  work.then(
    () => "done",
    (error) => (isDatabaseUnavailable(error) ? "unavailable" : error),
  );

// Each waits for a deadline, so they wait together.
describe.concurrent("deadlines", () => {
  test("after a failover, web says that it is unwell, then it and the worker go on by themselves", async (context) => {
    const own = await createTestDatabase();
    const proxy = await startDatabaseProxy(own.url);
    const drop = () => proxy.close().then(own.drop);
    const app = await startInstallation({ database: { url: proxy.url, drop }, settings: { logLevel: "silent" } });
    context.onTestFinished(app.stop);
    const { api, publish } = await newTenant(app);
    await api.post("/webhooks", { inbox: true });
    const delivered = async () => (await api.get("/deliveries?status=SUCCESS")).data.length;
    const health = () => outcomeOf(checkDatabase(app.services));
    const sessions = (which: string) =>
      queryOnce(
        own.url,
        `select from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid() and ${which}`,
      );
    await publish();
    await context.expect.poll(delivered, POLLING).toBe(1);

    // Only the pool that publishes is left with dead connections to hand out.
    const { pool } = app.services;
    for (const client of await Promise.all(Array.from({ length: pool.totalCount }, () => pool.connect())))
      client.release(true);
    const [{ failover }] = await queryOnce(own.url, "select now()::text as failover");
    proxy.silence();
    expect(await health()).toBe("unavailable");

    await context.expect.poll(() => publish().then(() => true), POLLING).toBe(true);
    await context.expect.poll(delivered, POLLING).toBe(2);
    expect(await health()).toBe("done");
    const listeners = `backend_start > '${failover}' and (application_name like '%-listener' or query ~* '^listen "|pg_listening_channels')`;
    await context.expect.poll(() => sessions(listeners), POLLING).toHaveLength(2);
    // Nor does stopping hang.
    proxy.silence();
  });

  test("a silent connection fails all that waits on it, and its session gives up its locks", async (context) => {
    const proxy = await proxyFor(context);
    const connection = await open(context, proxy.url, { pipeline: true });
    await connection.query("select pg_advisory_lock(1)");
    proxy.silence();
    const queued = [connection.query("select 1"), connection.query("select 2")];
    expect(await Promise.all(queued.map(outcomeOf))).toEqual(["unavailable", "unavailable"]);
    expect(await outcomeOf(connection.query("select 3"))).toBe("unavailable");
    await queryOnce(database.url, "select pg_advisory_lock(1)");
  });

  test("a silent connection also fails when no new one can be opened to ask about it", async (context) => {
    const [proxy, gone] = [await proxyFor(context), await startDatabaseProxy(database.url)];
    await gone.close();
    const urls = [proxy.url];
    const stream = () => connectionOptions(urls.pop() ?? gone.url, "test").stream();
    const connection = await open(context, proxy.url, { stream });
    proxy.silence();
    expect(await outcomeOf(connection.query("select"))).toBe("unavailable");
  });

  test("a pool loses all its silent connections without handing one out", async (context) => {
    const proxy = await proxyFor(context);
    const pool = createGeneralPool(connectionOptions(proxy.url, "test"), log);
    context.onTestFinished(() => pool.end());
    await Promise.all([1, 2, 3].map(() => pool.query("select pg_advisory_lock_shared(2)")));
    proxy.silence();
    await context.expect.poll(() => pool.totalCount, { ...POLLING, timeout: 30_000 }).toBe(0);
    await pool.query("select pg_advisory_lock(2)");
  });

  test("a statement may be silent for long, up to its connection's limit", async (context) => {
    const outcomes = [undefined, 1000].map(async (maxStatementMs) =>
      outcomeOf((await open(context, database.url, { maxStatementMs })).query("select pg_sleep(7)")),
    );
    expect(await Promise.all(outcomes)).toEqual(["done", "unavailable"]);
  });

  test("a migration whose connection goes silent as it waits for its turn fails, and the next one runs", async (context) => {
    const empty = await createEmptyDatabase();
    context.onTestFinished(empty.drop);
    const [proxy, other] = [await proxyFor(context, empty.url), await open(context, empty.url)];
    await other.query("select pg_advisory_lock($1)", [MIGRATION_LOCK]);
    const migration = outcomeOf(migrate(proxy.url));
    const waiting =
      "select from pg_stat_activity where datname = current_database() and query like '%advisory%' and application_name like '%migrate'";
    await context.expect.poll(() => queryOnce(empty.url, waiting), POLLING).toHaveLength(1);
    proxy.silence();
    await other.end();
    expect(await migration).toBe("unavailable");
    await migrate(proxy.url);
  });

  test("a client of another library's making has a deadline too, and closing doesn't wait for a dead socket", async (context) => {
    const proxy = await proxyFor(context);
    const foreign = await new pg.Client(connectionOptions(proxy.url, "test")).on("error", () => {}).connect();
    const own = await open(context, proxy.url);
    proxy.silence();
    expect(await Promise.all([foreign.query("select"), own.end()].map(outcomeOf))).toEqual(["unavailable", "done"]);
  });

  test("the wait for a busy pool ends, but not that for a connection with a 950 ms round trip", async (context) => {
    const proxy = await proxyFor(context);
    proxy.roundTripMs = 950;
    const pool = createGeneralPool(connectionOptions(proxy.url.replace("=disable", "=prefer"), "test"), log);
    context.onTestFinished(() => pool.end());
    const db = createDatabase(pool);
    const calls = Array.from({ length: 9 }, () => outcomeOf(db.$transaction((tx) => tx.tenant.count())));
    expect((await Promise.all(calls)).sort()).toEqual([...Array(8).fill("done"), "unavailable"]);
  });

  test("the hot pool keeps its plans while it is idle, and drops them after a second of work", async (context) => {
    const pool = createHotPool(connectionOptions(database.url, "test"), log);
    context.onTestFinished(() => pool.end());
    // It claims to be immutable, so it runs when the statement is planned.
    await pool.query(
      "create function planned_at() returns text immutable language plpgsql as 'begin return clock_timestamp(); end'",
    );
    const plannedAt = async () => (await pool.query({ name: "planned", text: "select planned_at()" })).rows;
    const first = await plannedAt();
    await queryOnce(database.url, "select pg_sleep(1.1)");
    expect(await plannedAt()).toEqual(first);
    await pool.query("select pg_sleep(1.1)");
    expect(await plannedAt()).not.toEqual(first);
  });
});
