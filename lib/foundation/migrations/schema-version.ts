import { setTimeout as sleep } from "node:timers/promises";
import type { Sql } from "@/lib/foundation/db/statement";
import { StartupError } from "@/lib/foundation/errors";
import { isCompatible, knownMigrations } from "./migration-files";
import { DESCRIBE_SESSION, withStatus, type WaitOptions } from "./status";

/**
 * The advisory lock that `migrate` holds from start to end: "hookmigr" in ASCII. Nobody may wait for it inside a
 * statement, since a concurrent index build would wait for that statement in turn. 0.1.0 did, so it has another.
 */
export const MIGRATION_LOCK = "7525356009547196274";
export const TURN_POLL_MS = 100;

/** A row of `hookwright.schema_migration`. That of 0.1.0 has only the name. */
interface MigrationRow {
  name: string;
  compatible_from?: string | null;
  /** Null once it is finished. */
  next_step?: number | null;
}

export interface SchemaState {
  /** What this version needs, and the database hasn't finished. */
  pending: string[];
  /** Whether a newer version has migrated it. */
  isAhead: boolean;
}

/** Refuses a database with a migration, even an unfinished one, that this version neither knows nor may ignore. */
export async function readSchemaState(sql: Sql, known: string[]): Promise<SchemaState> {
  const table = await sql.query("select where to_regclass('hookwright.schema_migration') is not null");
  if (table.rowCount === 0) return { pending: known, isAhead: false };
  const { rows } = await sql.query<MigrationRow>("select * from hookwright.schema_migration order by id");
  const unknown = rows.filter(({ name }) => !known.includes(name));
  const barring = unknown.filter(
    (row) => !isCompatible({ compatibleFrom: row.compatible_from ?? null }, known.at(-1) ?? ""),
  );
  if (barring.length > 0) {
    throw new StartupError(
      `A newer version of Hookwright has migrated this database in a way that this version can't run on ` +
        `(${barring.map(({ name }) => name).join(", ")}). Upgrade Hookwright, or restore a backup from before that migration.`,
    );
  }
  const finished = rows.filter((row) => typeof row.next_step !== "number").map(({ name }) => name);
  return { pending: known.filter((name) => !finished.includes(name)), isAhead: unknown.length > 0 };
}

/** Refuses a database that this version can't run on now. */
export async function requireUsableSchema(sql: Sql): Promise<void> {
  const { pending } = await readSchemaState(sql, await knownMigrations());
  if (pending.length > 0) throw lacking(pending);
}

/** As `requireUsableSchema`, but it waits for a migration that is under way, if this version needs it. */
export async function requireCurrentSchema(sql: Sql, options: WaitOptions = {}): Promise<void> {
  const known = await knownMigrations();
  await withStatus(options, async (setStatus) => {
    for (; ; await sleep(TURN_POLL_MS, null, { signal: options.signal })) {
      // In this order, or a migration that ends in between would be taken for one that nobody runs.
      const migrator = await findMigrator(sql);
      const { pending } = await readSchemaState(sql, known);
      if (pending.length === 0) return;
      if (!migrator) throw lacking(pending);
      setStatus(waitingFor(migrator, pending));
    }
  });
}

/** The session that holds the migration lock. */
export async function findMigrator(sql: Sql): Promise<string | undefined> {
  const { rows } = await sql.query<{ session: string }>(
    `select ${DESCRIBE_SESSION} as session
     from pg_locks l join pg_stat_activity a using (pid)
     where l.locktype = 'advisory' and l.granted and l.database = a.datid and a.datname = current_database()
       and (l.classid::bigint << 32) | l.objid::bigint = $1 and l.objsubid = 1`,
    [MIGRATION_LOCK],
  );
  return rows[0]?.session;
}

export function waitingFor(migrator: string, [next]: string[]): string {
  return `Waiting for migration ${next}: the migration lock is held by ${migrator}.`;
}

function lacking([first, ...rest]: string[]): StartupError {
  const names = rest.length > 0 ? `${first} and ${rest.length} more` : first;
  return new StartupError(
    `The database lacks migrations that this version of Hookwright needs (${names}). ` +
      "Run `hookwright migrate`, then try again.",
  );
}
