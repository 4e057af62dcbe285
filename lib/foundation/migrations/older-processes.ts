import type { ClientBase } from "pg";
import { StartupError } from "@/lib/foundation/errors";
import {
  confirmedProcesses,
  describeProcess,
  liveProcesses,
  type RunningProcess,
} from "@/lib/foundation/processes/registry";
import { EVERY_VERSION, isCompatible, type Migration } from "./migration-files";
import { DESCRIBE_SESSION, type SetStatus } from "./status";

function bars(migration: Migration, process: RunningProcess): boolean {
  return process.migration < migration.name && !isCompatible(migration, process.migration);
}

/** Refuses, before anything has changed, if a process is alive that couldn't run after one of these migrations. */
export async function requireNoOlderProcesses(
  client: ClientBase,
  pending: Migration[],
  setStatus: SetStatus,
): Promise<void> {
  if (!(await hasRegistry(client))) return refuseUnregistered(client, pending);
  const isBarred = (process: RunningProcess): boolean => pending.some((migration) => bars(migration, process));
  const onWait = (silent: RunningProcess[]): void =>
    setStatus(`Waiting to learn whether these have stopped: ${silent.map(describeProcess).join(", ")}.`);
  refuseRegistered(await confirmedProcesses(client, isBarred, { onWait }), pending);
}

/**
 * Looks again in the transaction that records the migration. A process registers before it reads those records, so the
 * lock leaves one that is just starting no way past both checks.
 */
export async function keepOlderProcessesOut(client: ClientBase, migration: Migration): Promise<void> {
  if (migration.compatibleFrom === EVERY_VERSION) return;
  await client.query("lock hookwright.schema_migration in access exclusive mode");
  if (await hasRegistry(client)) refuseRegistered(await liveProcesses(client), [migration]);
  else await refuseUnregistered(client, [migration]);
}

async function hasRegistry(client: ClientBase): Promise<boolean> {
  return Boolean((await client.query("select where to_regclass('hookwright.process') is not null")).rowCount);
}

function refuseRegistered(processes: RunningProcess[], pending: Migration[]): void {
  for (const migration of pending) {
    const barred = processes.filter((process) => bars(migration, process));
    refuse(
      migration,
      barred.map((process) => `${describeProcess(process)}, version ${process.version}`),
    );
  }
}

/** The processes of 0.1.0 show only by their connections. No later one opens these on a database so far behind. */
async function refuseUnregistered(client: ClientBase, [next]: Migration[]): Promise<void> {
  const { rows } = await client.query<{ session: string }>(
    `select distinct on (substring(application_name from '^\\w+-\\w+'), client_addr) ${DESCRIBE_SESSION} as session
     from pg_stat_activity a
     where datname = current_database() and application_name ~ '^hookwright-(web|worker|cli)(-jobs|-listener)?$'`,
  );
  if (next)
    refuse(
      next,
      rows.map(({ session }) => session),
    );
}

function refuse({ name }: Migration, processes: string[]): void {
  if (processes.length === 0) return;
  throw new StartupError(
    `Migration ${name} can't run beside older versions of Hookwright, and these are running: ${processes.join("; ")}. ` +
      "Stop them, then try again. `hookwright.publish` goes on working meanwhile.",
  );
}
