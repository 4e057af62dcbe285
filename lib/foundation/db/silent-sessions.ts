import pg, { type Client } from "pg";
import { isDatabaseUnavailable } from "./unavailable";

/** How long a connection may be silent before it is looked into. */
export const QUIET_MS = 2500;

/** After a failover the same process id is somebody else's. */
export const sessionId = (pid: string): string => `${pid} || '@' || extract(epoch from pg_postmaster_start_time())`;

/** How much of the end of `application_name` stands for a session id behind a transaction pooler. */
export const TAG_LENGTH = 16;

// One that waits for its client has lost our statement, or we its answer. One that has only just begun to is given time.
const IS_WORKING = "(wait_event_type is distinct from 'Client' or state_change > now() - interval '1 second')";

/** A role that DATABASE_URL sets may not see the sessions of the one that signed in. */
async function selectFromSessions(client: Client, column: string, ids: string[], where = "true"): Promise<unknown[]> {
  const results = (await client.query(`
    set local role none;
    select ${column} as value from pg_stat_activity, unnest(array[${ids.map(pg.escapeLiteral).join()}]) as id
    where usename = session_user and id in (${sessionId("pid")}, right(application_name, ${TAG_LENGTH})) and ${where}`)) as unknown as [
    unknown,
    pg.QueryResult<{ value: unknown }>,
  ];
  return results[1].rows.map(({ value }) => value);
}

const TOO_MANY_CONNECTIONS = "53300";

export interface Session {
  id: string;
  /** A pooler's is only lent, and may be another client's by now. */
  isOwn: boolean;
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
 * there too if it is our own, so that it keeps no locks. A process opens one such connection at a time, however many statements are slow.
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
    while (questions.length > 0) {
      const asked = [...questions];
      const working = await selectFromSessions(
        client,
        "id",
        asked.map(({ id }) => id),
        IS_WORKING,
      );
      const lost = asked.filter((question) => question.isSilent() && !working.includes(question.id));
      questions.splice(0, asked.length);
      for (const question of asked) question.answer(lost.includes(question) ? "lost" : "working");
      const own = lost.filter(({ isOwn }) => isOwn).map(({ id }) => id);
      if (own.length > 0) await selectFromSessions(client, "pg_terminate_backend(pid)", own);
    }
  } catch (error) {
    // A server that refuses us is alive, and has the benefit of the doubt.
    const isAlive = !isDatabaseUnavailable(error) || (error as NodeJS.ErrnoException).code === TOO_MANY_CONNECTIONS;
    for (const question of questions) question.answer(isAlive ? "working" : "unknown");
  }
  questionsByServer.delete(server);
  await client.end();
}
