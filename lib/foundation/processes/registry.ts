import { setTimeout as sleep } from "node:timers/promises";
import type { Sql } from "@/lib/foundation/db/statement";
import type { ProcessRole } from "@/lib/foundation/log";

export const HEARTBEAT_MS = 2000;
/** A process that has been silent for this long counts as gone. */
const SILENCE_SECONDS = 30;

/** A row of `hookwright.process`, whose migration says what the columns mean. */
export interface RunningProcess {
  id: string;
  role: ProcessRole;
  host: string;
  pid: number;
  version: string;
  migration: string;
  keyIds: string[];
  sealingKeyId: string;
  clockOffsetMs: number;
  seenAt: Date;
}

export async function liveProcesses(sql: Sql): Promise<RunningProcess[]> {
  const { rows } = await sql.query<RunningProcess>(
    `select id, role, host, pid, version, migration, key_ids as "keyIds", sealing_key_id as "sealingKeyId",
       clock_offset_ms as "clockOffsetMs", seen_at as "seenAt"
     from hookwright.process
     where seen_at > clock_timestamp() - interval '${SILENCE_SECONDS} seconds'
     order by role, host, pid`,
  );
  return rows;
}

/**
 * The live processes that match. One that was killed leaves its row, so this waits until one of them is heard from,
 * or all count as gone. `onWait` is told if that takes longer than a heartbeat should.
 */
export async function confirmedProcesses(
  sql: Sql,
  matches: (process: RunningProcess) => boolean,
  { signal, onWait }: { signal?: AbortSignal; onWait?: (silent: RunningProcess[]) => void } = {},
): Promise<RunningProcess[]> {
  const read = async (): Promise<RunningProcess[]> => (await liveProcesses(sql)).filter(matches);
  const first = await read();
  const isSilent = ({ id, seenAt }: RunningProcess): boolean =>
    first.some((before) => before.id === id && +before.seenAt === +seenAt);
  let found = first;
  for (let polls = 1; found.length > 0 && found.every(isSilent); polls++) {
    if (polls === 15) onWait?.(found);
    await sleep(HEARTBEAT_MS / 10, null, { signal });
    found = await read();
  }
  return found;
}

export function describeProcess({ role, host, pid }: RunningProcess): string {
  return `${role} on ${host} (pid ${pid})`;
}
