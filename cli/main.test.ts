import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { expect, onTestFinished, test } from "vitest";
import { version } from "@/package.json";
import { createEmptyDatabase, createTestDatabase, queryOnce } from "@/testing/database";
import { createInstallation, freePort } from "@/testing/running-app";

const HOOKWRIGHT_SECRET_KEY = "a made-up key that is long enough";

async function install(env?: Record<string, string>) {
  const app = await createInstallation(env);
  onTestFinished(app.remove);
  return app;
}

async function installOn(createDatabase: typeof createTestDatabase) {
  const database = await createDatabase();
  onTestFinished(database.drop);
  return install({ DATABASE_URL: database.url, HOOKWRIGHT_SECRET_KEY });
}

/** Exit code 1, with a message and no stack. */
function refusal(message: RegExp) {
  return { code: 1, stderr: expect.toSatisfy((text: string) => message.test(text) && !/\n\s+at /.test(text)) };
}

test("--version and --help need no database", async () => {
  const app = await install();
  expect((await app.cli(["--version"])).stdout).toBe(`${version}\n`);
  expect((await app.cli(["--help"])).stdout).toMatch(/start.*web.*worker.*migrate.*key.*user/s);
  expect(await app.cli(["key", "create"])).toMatchObject(refusal(/--platform or --tenant/));
  expect(existsSync(app.dataDir)).toBe(false);
});

test(".env is read, and the environment wins over it", async () => {
  const app = await install();
  writeFileSync(join(app.folder, ".env"), "PORT=none\nHOOKWRIGHT_RETENTION_DAYS=never\n");
  const result = await app.cli(["start"]);
  expect(result).toMatchObject(refusal(/HOOKWRIGHT_RETENTION_DAYS must/));
  expect(result.stderr).not.toContain("PORT");
});

test("with DATABASE_URL, start migrates that database and makes no data folder", async () => {
  const app = await installOn(createEmptyDatabase);
  const { setupLink } = await app.start();
  expect(setupLink).toContain(app.url);
  expect((await fetch(`${app.url}/api/v1/health`)).status).toBe(200);
  expect(await app.cli(["key", "create", "--tenant", "Nobody"])).toMatchObject(refusal(/"Nobody".*capital/));
  expect(await app.cli(["user", "reset-password", "ada@example.com"])).toMatchObject(refusal(/ada@example.com/));
  expect(existsSync(app.dataDir)).toBe(false);
});

test("a schema that is behind is refused until it is migrated", async () => {
  const app = await installOn(createEmptyDatabase);
  for (const role of ["web", "worker"]) expect(await app.cli([role])).toMatchObject(refusal(/hookwright migrate/));
  expect((await app.cli(["migrate"])).code).toBe(0);
  const worker = app.launch(["worker"]);
  await worker.printed(/worker is running/);
  worker.child.kill("SIGTERM");
  expect((await worker.finished).code).toBe(0);
});

test("a schema that is ahead is refused", async () => {
  const app = await installOn(createTestDatabase);
  await queryOnce(app.databaseUrl(), "INSERT INTO hookwright.schema_migration (name, run_on) VALUES ('9999_x', now())");
  for (const command of ["start", "worker", "migrate"]) {
    expect(await app.cli([command])).toMatchObject(refusal(/newer version.*9999_x.*Upgrade/));
  }
});

test("a port that is taken is named", async () => {
  const app = await installOn(createTestDatabase);
  const squatter = createServer().listen(app.port, "127.0.0.1");
  onTestFinished(() => void squatter.close());
  await once(squatter, "listening");
  expect(await app.cli(["start"], { HOOKWRIGHT_WEB_PROCESSES: "2" })).toMatchObject(
    refusal(new RegExp(`^Can't listen on \\S+:${app.port}: the port is taken.*set PORT.*\n$`)),
  );
});

test("more processes than the database has connections for are refused", async () => {
  const app = await installOn(createTestDatabase);
  expect(await app.cli(["start"], { HOOKWRIGHT_WORKER_PROCESSES: "64" })).toMatchObject(
    refusal(/64 worker processes open up to \d+ connections.*max_connections.*Lower HOOKWRIGHT_WORKER_PROCESSES/),
  );
});

test("start stops by itself once the parent that it was told of, which is npm, is no longer its parent", async () => {
  const app = await installOn(createTestDatabase);
  expect(await app.cli(["start", "--parent", String(process.ppid)])).toMatchObject({ code: 0, stderr: "" });
});

test("a wrong password or database name is explained, not waited for", async () => {
  const app = await installOn(createTestDatabase);
  const wrongPassword = app.databaseUrl().replace(/:\w+@/, ":wrong@");
  expect(await app.cli(["start"], { DATABASE_URL: wrongPassword })).toMatchObject(refusal(/password in DATABASE_URL/));
  const wrongName = app.databaseUrl().replace("/test_", "/absent_");
  expect(await app.cli(["migrate"], { DATABASE_URL: wrongName })).toMatchObject(refusal(/createdb/));
});

test("while the database is down at start, web answers 503, and both roles recover once it is up", async () => {
  const database = await createEmptyDatabase();
  onTestFinished(database.drop);
  const databasePort = Number(new URL(database.url).port);
  const relayPort = await freePort();
  const relay = createServer((socket) => pipeline(socket, connect(databasePort, "127.0.0.1"), socket, () => {}));
  onTestFinished(() => void relay.close());
  const DATABASE_URL = database.url.replace(`:${databasePort}/`, `:${relayPort}/`);
  const app = await install({ DATABASE_URL, HOOKWRIGHT_SECRET_KEY });

  expect(await app.cli(["migrate"])).toMatchObject(refusal(/Can't reach PostgreSQL at 127.0.0.1.*DATABASE_URL/));
  const start = app.launch(["start"]);
  await start.printed(/"role":"web".*Can't reach PostgreSQL/);
  await start.printed(/"role":"worker".*Can't reach PostgreSQL/);
  const waiting = await fetch(`${app.url}/api/v1/health`);
  expect([waiting.status, waiting.headers.get("Retry-After")]).toEqual([503, "2"]);

  relay.listen(relayPort, "127.0.0.1");
  await start.printed(/Hookwright is running/);
  expect((await fetch(`${app.url}/api/v1/health`)).status).toBe(200);
  expect(start.output()).not.toContain("died");
});
