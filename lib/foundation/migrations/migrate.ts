import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { runner } from "node-pg-migrate";
import pg from "pg";
import { connectionOptions } from "@/lib/foundation/db/pool";
import { StartupError } from "@/lib/foundation/errors";
import { installJobs } from "@/lib/foundation/jobs/install-jobs";
import {
  MIGRATION_LOCK,
  MIGRATIONS_SCHEMA,
  MIGRATIONS_TABLE,
  migrationsDir,
  pendingMigrations,
} from "./schema-version";

/** What SQL alone can't do, by the name of the migration that it follows. It runs in the migrations' transaction. */
export type DataSteps = Record<string, (client: pg.ClientBase) => Promise<void>>;

/** Brings the database up to this version. Any number of processes may call it at once: they take turns. */
export async function migrate(databaseUrl: string, steps: DataSteps = {}): Promise<void> {
  const client = new pg.Client(connectionOptions(databaseUrl, "hookwright-migrate"));
  // A lost connection also fails the running query, which is where it is reported.
  client.on("error", () => {});
  await client.connect();
  try {
    await requireSuitableServer(client);
    await client.query("SET TIME ZONE 'UTC'; SET statement_timeout = 0; SET lock_timeout = 0");
    // Taken here, not by node-pg-migrate, so that it also covers the queues. It ends with the connection.
    await client.query("SELECT pg_advisory_lock($1)", [MIGRATION_LOCK]);
    if ((await pendingMigrations(client)).length > 0) await runMigrations(client, steps);
    await installJobs(databaseUrl);
  } finally {
    await client.end();
  }
}

async function runMigrations(client: pg.Client, steps: DataSteps): Promise<void> {
  async function up(file: string): Promise<void> {
    await client.query(await readFile(file, "utf8"));
    await steps[basename(file, ".sql")]?.(client);
  }
  const loader = (files: string[]) =>
    Promise.resolve(files.map((file) => ({ id: file, filePaths: [file], actions: { up: () => up(file) } })));
  await runner({
    dbClient: client,
    dir: migrationsDir(),
    ignorePattern: "(?!.*\\.sql$).*",
    migrationLoaderStrategies: [{ extensions: [".sql"], loader }],
    direction: "up",
    schema: MIGRATIONS_SCHEMA,
    createSchema: true,
    migrationsTable: MIGRATIONS_TABLE,
    singleTransaction: true,
    noLock: true,
    log: () => {},
  });
}

async function requireSuitableServer(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ major: number; encoding: string }>(
    "SELECT current_setting('server_version_num')::int / 10000 AS major, current_setting('server_encoding') AS encoding",
  );
  for (const { major, encoding } of rows) {
    if (major < 14) throw new StartupError(`Hookwright needs PostgreSQL 14 or later, and DATABASE_URL names ${major}.`);
    if (encoding !== "UTF8") {
      throw new StartupError(
        `Hookwright needs a UTF8 database, and DATABASE_URL names one in ${encoding}. ` +
          "Make one with `CREATE DATABASE hookwright ENCODING 'UTF8' TEMPLATE template0`.",
      );
    }
  }
}
