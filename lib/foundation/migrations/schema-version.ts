import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import type { ClientBase } from "pg";
import { StartupError } from "@/lib/foundation/errors";
import { packageRoot } from "@/lib/foundation/settings/standard-folders";

export const MIGRATIONS_SCHEMA = "hookwright";
export const MIGRATIONS_TABLE = "schema_migration";
/** The advisory lock that a migration holds from start to end: "hookwrig" in ASCII. */
export const MIGRATION_LOCK = "7525356009715558759";

export function migrationsDir(): string {
  return join(packageRoot(), "prisma", "migrations");
}

/** Refuses a database that is behind or ahead of this version. Waits for a migration that is under way. */
export async function requireCurrentSchema(client: ClientBase): Promise<void> {
  await client.query("SELECT pg_advisory_lock_shared($1)", [MIGRATION_LOCK]);
  try {
    const pending = await pendingMigrations(client);
    if (pending.length === 0) return;
    throw new StartupError(
      `The database lacks migrations that this version of Hookwright needs (${pending.join(", ")}). ` +
        "Run `hookwright migrate`, then try again.",
    );
  } finally {
    await client.query("SELECT pg_advisory_unlock_shared($1)", [MIGRATION_LOCK]);
  }
}

/** The migrations still to run. Refuses a database that has had one which this version doesn't know. */
export async function pendingMigrations(client: ClientBase): Promise<string[]> {
  const files = await readdir(migrationsDir());
  const known = files.filter((file) => file.endsWith(".sql")).map((file) => basename(file, ".sql"));
  const applied = await appliedMigrations(client);
  const unknown = applied.filter((name) => !known.includes(name));
  if (unknown.length > 0) {
    throw new StartupError(
      `A newer version of Hookwright has migrated this database (${unknown.join(", ")}). ` +
        "Upgrade Hookwright, or restore a backup from before that migration.",
    );
  }
  return known.filter((name) => !applied.includes(name)).sort();
}

async function appliedMigrations(client: ClientBase): Promise<string[]> {
  const table = `${MIGRATIONS_SCHEMA}.${MIGRATIONS_TABLE}`;
  const found = await client.query("SELECT WHERE to_regclass($1) IS NOT NULL", [table]);
  if (found.rowCount === 0) return [];
  const { rows } = await client.query<{ name: string }>(`SELECT name FROM ${table} ORDER BY id`);
  return rows.map((row) => row.name);
}
