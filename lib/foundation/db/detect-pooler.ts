import { setTimeout as sleep } from "node:timers/promises";
import { briefConnection, withConnection, type Connection, type ConnectionConfig } from "./connection";
import { sessionId } from "./silent-sessions";
import { fault } from "./unavailable";

/** A pooler that picks among two idle sessions at random goes unnoticed in one round of eight. */
const ROUNDS = 6;
/** A second client that isn't served while the first is, this many times this far apart, is waiting for a session. */
const PATIENCE = { turns: 5, ms: 200 };

/** "none" is also a proxy that passes bytes on. A pooler in statement mode counts as "transaction". */
export type PoolMode = "none" | "session" | "transaction";

interface Turn {
  session: string;
  pid: number;
  startedAt: string | null;
}

const SESSION = `${sessionId("pg_backend_pid()")} as session, pg_backend_pid() as pid`;
const OWN_TURN = `select ${SESSION}, extract(epoch from statement_timestamp())::text as "startedAt"`;
const LAST_TURN_IN = `
  select ${SESSION},
    (select extract(epoch from query_start)::text from pg_stat_activity where ${sessionId("pid")} = $1) as "startedAt"`;

/**
 * Goes by what a pooler does, with two clients that only read. Sessions are shared if the first client's changes, if the
 * second is given it, or if the second sees that somebody else has used it. An idle pool shows one of the first two, and
 * a busy one the third. None of them can happen to a client that has a session to itself.
 */
export function detectPooler(options: ConnectionConfig): Promise<PoolMode> {
  return withConnection(briefConnection(options), async (first) => {
    const own = await takeTurn(first, OWN_TURN);
    const isDirect = first.isServedBy(own.pid);
    const isShared = await withConnection(briefConnection(options), (second) =>
      findsSharing(first, second, own, isDirect ? 1 : ROUNDS),
    );
    return isShared ? "transaction" : isDirect ? "none" : "session";
  });
}

async function findsSharing(first: Connection, second: Connection, own: Turn, rounds: number): Promise<boolean> {
  const ownStarts = new Set([null, own.startedAt]);
  async function hasMoved(): Promise<boolean> {
    const turn = await takeTurn(first, OWN_TURN);
    ownStarts.add(turn.startedAt);
    return turn.session !== own.session;
  }

  for (let round = 0; round < rounds; round++) {
    const looking = takeTurn(second, LAST_TURN_IN, own.session);
    let seen: Turn | undefined;
    for (let turn = 0; !seen; turn++) {
      if (turn === PATIENCE.turns) return false;
      seen = await Promise.race([looking, sleep(PATIENCE.ms, undefined, { ref: false })]);
      if (seen && (seen.session === own.session || !ownStarts.has(seen.startedAt))) return true;
      if (await hasMoved()) return true;
    }
    // Twice running, or two sessions that are handed out in turn would give each client the same one every time.
    if (await hasMoved()) return true;
  }
  return false;
}

async function takeTurn(client: Connection, text: string, ...values: string[]): Promise<Turn> {
  try {
    return (await client.query<Turn>(text, values)).rows[0] as Turn;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ETIMEDOUT") throw error;
    throw fault(
      "ETIMEDOUT",
      "it let us in but doesn't answer, like a pooler whose sessions are all in use or whose server is down",
    );
  }
}
