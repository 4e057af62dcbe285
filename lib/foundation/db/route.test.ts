import pg from "pg";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { explainDatabaseFailure } from "@/cli/database-failure";
import { createTestDatabase, queryOnce, type TestDatabase } from "@/testing/database";
import { startDatabaseProxy } from "@/testing/database-proxy";
import { canPool, startPooler } from "@/testing/pooler";
import { findRoute } from "./route";

let database: TestDatabase;
beforeAll(async () => void (database = await createTestDatabase()));
afterAll(() => database.drop());

async function pooler(settings = {}) {
  const { url, close } = await startPooler(database.url, settings);
  onTestFinished(close);
  return url;
}

/** The host application: clients that each run this over and over, until the test ends. */
async function keepBusy(url: string, clients: number, sql: string) {
  const pool = new pg.Pool({ connectionString: url, max: clients });
  const round = () => Promise.all(Array.from({ length: clients }, () => pool.query(sql)));
  await round();
  let isOver = false;
  const loops = Array.from({ length: clients }, async () => {
    while (!isOver) await pool.query(sql);
  });
  onTestFinished(async () => {
    isOver = true;
    await Promise.all(loops);
    await pool.end();
  });
}

/** The pool mode, or what the operator is told. */
const verdict = (databaseUrl: string, directDatabaseUrl?: string) =>
  findRoute({ databaseUrl, directDatabaseUrl }).then(
    ({ poolMode }) => poolMode,
    (error) => (explainDatabaseFailure(error, databaseUrl) as Error).message,
  );
const REFUSAL = /^DATABASE_URL names a connection pooler in transaction mode .* Set DATABASE_DIRECT_URL/;

describe.runIf(canPool)("behind PgBouncer", () => {
  test.each([
    ["idle", {}],
    ["a pool of one", { default_pool_size: 1 }],
    ["two idle sessions that take turns", { default_pool_size: 2, server_round_robin: 1 }],
  ])("transaction mode is refused with no direct URL, and taken with one: %s", async (_name, settings) => {
    const url = await pooler(settings);
    await Promise.all([1, 2].map(() => queryOnce(url, "select pg_sleep(0.1)")));
    expect(await verdict(url)).toMatch(REFUSAL);
    expect(await verdict(`${url}&pgbouncer=true`, database.url)).toBe("transaction");
  });

  test.each([
    [1, 3],
    [2, 2],
    [2, 3],
    [5, 12],
  ])("and every time when a pool of %i is busy with %i other clients", async (size, clients) => {
    const url = await pooler({ default_pool_size: size });
    await keepBusy(url, clients, "select pg_sleep(0.005)");
    for (let tries = 0; tries < 3; tries++) expect(await verdict(url)).toMatch(REFUSAL);
  });

  test("session mode isn't, even when it is busy or has no second session, nor is a proxy", async () => {
    const busy = await pooler({ pool_mode: "session" });
    await keepBusy(busy, 2, "select pg_sleep(0.005)");
    await using proxy = await startDatabaseProxy(database.url);
    const single = await pooler({ pool_mode: "session", default_pool_size: 1 });
    const verdicts = [verdict(busy), verdict(single), verdict(proxy.url), verdict(proxy.url, busy)];
    expect(await Promise.all(verdicts)).toEqual(["session", "session", "none", "none"]);
  });

  test("URLs that can't work are refused, with the one to blame and the fix", async () => {
    const [url, statements, copy] = [
      await pooler(),
      await pooler({ pool_mode: "statement" }),
      await createTestDatabase(),
    ];
    onTestFinished(copy.drop);
    const wrong = (text: string) => text.replace(/:\w+@/, ":wrong@");
    const cases: [string, string, RegExp][] = [
      [url, url, /^DATABASE_DIRECT_URL names a connection pooler in transaction mode/],
      [url, copy.url, /lead to different databases/],
      [database.url, copy.url, /lead to different databases/],
      [statements, database.url, /^Can't use .* in transaction or session mode/],
      [wrong(url), database.url, /^Can't use .* password in DATABASE_URL/],
      [
        url,
        wrong(database.url),
        new RegExp(`^Can't use .*:${new URL(copy.url).port}.* password in DATABASE_DIRECT_URL`),
      ],
      [`${url}&options=-c%20jit%3Doff`, database.url, /^Can't use .* The pooler takes no options/],
      [`${url}&channel_binding=require`, database.url, /^Can't use .* remove channel_binding from DATABASE_URL/],
    ];
    for (const [pooled, direct, message] of cases) expect(await verdict(pooled, direct)).toMatch(message);
  });
});
