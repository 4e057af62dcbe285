import { setTimeout as sleep } from "node:timers/promises";
import pg, { type ClientBase } from "pg";
import { Connection, withConnection } from "@/lib/foundation/db/connection";
import { connectionOptions } from "@/lib/foundation/db/pool";
import { isDatabaseUnavailable } from "@/lib/foundation/db/unavailable";
import { StartupError } from "@/lib/foundation/errors";
import { installJobs } from "@/lib/foundation/jobs/install-jobs";
import { applyMigration, prepareRecords, type BatchFunctions } from "./apply-migration";
import { readMigrations, type Migration } from "./migration-files";
import { MigrationSession } from "./migration-session";
import { requireNoOlderProcesses } from "./older-processes";
import { findMigrator, MIGRATION_LOCK, readSchemaState, TURN_POLL_MS, waitingFor } from "./schema-version";
import { withStatus, type SetStatus, type WaitOptions } from "./status";

export interface MigrateOptions extends WaitOptions {
  /** Called before anything is changed, so it may refuse. */
  prepare?: (client: ClientBase) => Promise<BatchFunctions>;
  /** This version's, unless given. */
  migrations?: Migration[];
}

// A transaction that is left idle ends, so that a frozen process doesn't keep its tables locked.
const SESSION_SETTINGS = `
  set statement_timeout = 0;
  set lock_timeout = 0;
  set idle_in_transaction_session_timeout = '30s';
  set jit = off;
  set search_path = hookwright`;

/**
 * Brings the database up to this version. Any number of processes may call it at once: they take turns, and one that
 * lacks nothing doesn't wait. It may be interrupted at any point.
 */
export async function migrate(databaseUrl: string, options: MigrateOptions = {}): Promise<void> {
  const { signal, prepare, migrations = await readMigrations() } = options;
  const connect = (name: string): Connection => new Connection(connectionOptions(databaseUrl, name));

  async function run(client: ClientBase, setStatus: SetStatus): Promise<void> {
    await requireSuitableServer(client);
    await client.query(SESSION_SETTINGS);
    const turn = await takeTurn(client, migrations, setStatus);
    if (!turn) return;
    const { pid, pending } = turn;
    const functions = (await prepare?.(client)) ?? {};
    if (pending.length === 0) return installJobs(databaseUrl);
    await requireNoOlderProcesses(client, pending, setStatus);

    await withConnection(connect("hookwright-migrate-watcher"), async (watcher) => {
      const session = new MigrationSession(client, pid, watcher, setStatus);
      session.begin("Preparing to migrate");
      await prepareRecords(session);
      for (const migration of pending) {
        // Processes start as soon as the last one is finished, so the queues must be there by then.
        if (migration === pending.at(-1)) {
          session.begin("Setting up the job queues");
          await installJobs(databaseUrl);
        }
        await applyMigration(session, migration, functions).catch((error: unknown) => {
          throw explainFailure(error, migration);
        });
      }
    });
  }

  await withConnection(connect("hookwright-migrate"), async (client) => {
    const interrupt = (): void => void client.end();
    signal?.throwIfAborted();
    signal?.addEventListener("abort", interrupt);
    try {
      await withStatus(options, (setStatus) => run(client, setStatus));
    } catch (error) {
      throw signal?.aborted ? signal.reason : error;
    } finally {
      signal?.removeEventListener("abort", interrupt);
    }
  });
}

/** Takes the migration lock, which ends with the connection. Null if there is nothing for this version to do. */
async function takeTurn(
  client: ClientBase,
  migrations: Migration[],
  setStatus: SetStatus,
): Promise<{ pid: number; pending: Migration[] } | null> {
  const known = migrations.map(({ name }) => name);
  for (; ; await sleep(TURN_POLL_MS)) {
    const { rows } = await client.query<{ pid: number }>(
      "select pg_backend_pid() as pid where pg_try_advisory_lock($1)",
      [MIGRATION_LOCK],
    );
    const [holder] = rows;
    const { pending, isAhead } = await readSchemaState(client, known);
    // A newer version's queues and schedules are not ours to undo.
    if (pending.length === 0 && (isAhead || !holder)) return null;
    if (holder) return { pid: holder.pid, pending: migrations.filter(({ name }) => pending.includes(name)) };
    const migrator = await findMigrator(client);
    if (migrator) setStatus(waitingFor(migrator, pending));
  }
}

/** The caller has better advice for an outage or a missing privilege. */
function explainFailure(error: unknown, { name }: Migration): unknown {
  if (!(error instanceof pg.DatabaseError) || isDatabaseUnavailable(error) || error.code === "42501") return error;
  // Only here does the detail name objects, such as a view of the operator's, and not a row's values.
  const detail = error.code === "2BP01" || error.code === "0A000" ? error.detail : undefined;
  return new StartupError(
    `Migration ${name} failed: ${error.message}${detail ? ` (${detail})` : ""}. ` +
      "Once the cause is gone, `hookwright migrate` goes on from there.",
  );
}

export async function requireSuitableServer(client: ClientBase): Promise<void> {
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
