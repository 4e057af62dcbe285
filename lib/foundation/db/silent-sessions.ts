import type { Client } from "pg";
import { isDatabaseUnavailable } from "./unavailable";

/** How long a connection may be silent before it is looked into. */
export const QUIET_MS = 2500;

// The process id that the protocol gives is a pooler's own, and after a failover the same id is somebody else's.
const sessionId = (pid: string): string => `${pid} || '@' || extract(epoch from pg_postmaster_start_time())`;

export const IDENTIFY_SESSION = `select ${sessionId("pg_backend_pid()")} as id`;

const GIVEN_SESSIONS = `pg_stat_activity where usename = session_user and ${sessionId("pid")} = any($1)`;
// One that waits for its client has lost our statement, or we its answer. One that has only just begun to is given time.
const SELECT_WORKING = `
  select ${sessionId("pid")} as id from ${GIVEN_SESSIONS}
  and (wait_event_type is distinct from 'Client' or state_change > now() - interval '1 second')`;
const TERMINATE = `select pg_terminate_backend(pid) from ${GIVEN_SESSIONS}`;

const TOO_MANY_CONNECTIONS = "53300";

export interface Session {
  id: string;
}

interface SilentSession extends Session {
  /** Whether still nothing has come from it. */
  isSilent(): boolean;
}

type SessionState = "working" | "lost" | "unknown";
type Question = SilentSession & { answer(state: SessionState): void };

const questionsByServer = new Map<string, Question[]>();

/**
 * Asks the server, over a new connection, whether it is at work for a session that has gone silent. A lost one is ended
 * there too, so that it keeps no locks. A process opens one such connection at a time, however many statements are slow.
 */
export function askAboutSession(server: string, open: () => Client, session: SilentSession): Promise<SessionState> {
  return new Promise((answer) => {
    const questions = questionsByServer.get(server) ?? [];
    questions.push({ ...session, answer });
    if (questionsByServer.has(server)) return;
    questionsByServer.set(server, questions);
    void answerAll(server, open(), questions);
  });
}

async function answerAll(server: string, client: Client, questions: Question[]): Promise<void> {
  try {
    await client.connect();
    // A role that DATABASE_URL sets may not see the sessions of the one that signed in.
    await client.query("set role none");
    while (questions.length > 0) {
      const asked = [...questions];
      const { rows } = await client.query<Session>(SELECT_WORKING, [asked.map(({ id }) => id)]);
      const lost = asked.filter((question) => question.isSilent() && !rows.some(({ id }) => id === question.id));
      questions.splice(0, asked.length);
      for (const question of asked) question.answer(lost.includes(question) ? "lost" : "working");
      if (lost.length > 0) await client.query(TERMINATE, [lost.map(({ id }) => id)]);
    }
  } catch (error) {
    // A server that refuses us is alive, and has the benefit of the doubt.
    const isAlive = !isDatabaseUnavailable(error) || (error as NodeJS.ErrnoException).code === TOO_MANY_CONNECTIONS;
    for (const question of questions) question.answer(isAlive ? "working" : "unknown");
  }
  questionsByServer.delete(server);
  await client.end();
}
