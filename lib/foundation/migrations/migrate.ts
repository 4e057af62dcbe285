import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { ClientBase } from "pg";
import { Connection, withConnection } from "@/lib/foundation/db/connection";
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
export type DataSteps = Record<string, (client: ClientBase) => Promise<void>>;

/** Brings the database up to this version. Any number of processes may call it at once: they take turns. */
export function migrate(databaseUrl: string, steps: DataSteps = {}): Promise<void> {
  return withConnection(new Connection(connectionOptions(databaseUrl, "hookwright-migrate")), async (client) => {
    await requireSuitableServer(client);
    await client.query("SET statement_timeout = 0; SET lock_timeout = 0");
    // It also covers the queues, and ends with the connection.
    await client.query("SELECT pg_advisory_lock($1)", [MIGRATION_LOCK]);
    const pending = await pendingMigrations(client);
    if (pending.length > 0) await applyMigrations(client, pending, steps);
    await installJobs(databaseUrl);
  });
}

/** All or none: after a failure, closing the connection rolls them back. */
export async function applyMigrations(client: ClientBase, names: string[], steps: DataSteps = {}): Promise<void> {
  await client.query(`
    BEGIN;
    CREATE SCHEMA IF NOT EXISTS ${MIGRATIONS_SCHEMA};
    SET LOCAL search_path = ${MIGRATIONS_SCHEMA};
    CREATE TABLE IF NOT EXISTS ${MIGRATIONS_TABLE} (id serial PRIMARY KEY, name varchar(255) NOT NULL, run_on timestamp NOT NULL)`);
  for (const name of names) {
    await client.query(await readFile(join(migrationsDir(), `${name}.sql`), "utf8"));
    await steps[name]?.(client);
    await client.query(`INSERT INTO ${MIGRATIONS_SCHEMA}.${MIGRATIONS_TABLE} (name, run_on) VALUES ($1, now())`, [
      name,
    ]);
  }
  await client.query("COMMIT");
}

async function requireSuitableServer(client: ClientBase): Promise<void> {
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
