import { randomBytes } from "node:crypto";
import pg from "pg";
import { inject } from "vitest";
import { holdPrivateDatabase } from "@/cli/private-database/hold-private-database";
import { migrate } from "@/lib/foundation/migrations/migrate";
import { turnFsyncOff } from "./fsync";
import { installReleasedSchema } from "./released-schema";

const TEMPLATE = "migrated";

export interface TestDatabase {
  url: string;
  drop(): Promise<void>;
}

/** A migrated database on this run's throw-away server. The server starts on first use, so pure tests never wait. */
export function createTestDatabase(): Promise<TestDatabase> {
  return createDatabase(async (admin, name, serverUrl) => {
    await ensureTemplate(admin, serverUrl);
    await admin.query(`CREATE DATABASE ${name} TEMPLATE ${TEMPLATE}`);
  });
}

/** A database that no migration has touched. */
export function createEmptyDatabase(encoding = "UTF8"): Promise<TestDatabase> {
  return createDatabase(async (admin, name) => {
    await admin.query(`CREATE DATABASE ${name} TEMPLATE template0 ENCODING '${encoding}' LOCALE 'C'`);
  });
}

/** A database with the schema of 0.1.0, as that version's `migrate` left it. */
export async function createOlderDatabase(): Promise<TestDatabase> {
  const database = await createEmptyDatabase();
  await installReleasedSchema(database.url);
  return database;
}

/** Runs one statement on a connection of its own. */
export async function queryOnce(url: string, sql: string): Promise<Record<string, unknown>[]> {
  return withClient(url, async (client) => (await client.query(sql)).rows);
}

async function createDatabase(
  create: (admin: pg.Client, name: string, serverUrl: string) => Promise<void>,
): Promise<TestDatabase> {
  const server = await holdPrivateDatabase(inject("testDataDir"));
  const name = `test_${randomBytes(8).toString("hex")}`;
  await withClient(server.url, (admin) => create(admin, name, server.url));
  return {
    url: databaseUrl(server.url, name),
    async drop() {
      await queryOnce(server.url, `DROP DATABASE ${name} WITH (FORCE)`);
      await server.release();
    },
  };
}

async function ensureTemplate(admin: pg.Client, serverUrl: string): Promise<void> {
  await admin.query("SELECT pg_advisory_lock(1)");
  if ((await admin.query("SELECT FROM pg_database WHERE datname = $1", [TEMPLATE])).rowCount) return;
  await turnFsyncOff(serverUrl);
  await admin.query("DROP DATABASE IF EXISTS draft WITH (FORCE)");
  await admin.query("CREATE DATABASE draft");
  await migrate(databaseUrl(serverUrl, "draft"));
  await admin.query(`ALTER DATABASE draft RENAME TO ${TEMPLATE}`);
}

async function withClient<T>(url: string, use: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return await use(client);
  } finally {
    await client.end();
  }
}

function databaseUrl(serverUrl: string, name: string): string {
  const url = new URL(serverUrl);
  url.pathname = name;
  return url.href;
}
