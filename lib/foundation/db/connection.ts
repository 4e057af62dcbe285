import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import type { ServerStream } from "./server-stream";
import { askAboutSession, QUIET_MS, sessionId, type Session } from "./silent-sessions";
import { databaseTimeout, fault, withOwnCode } from "./unavailable";

/** How long a statement is waited for while new connections get no answer either. */
const UNREACHABLE_MS = 15_000;

/** PostgreSQL's settings by name, each as an SQL expression. */
export type ServerSettings = Record<string, string>;

/** The drivers misread times in any other zone or style. */
export const TIME_SETTINGS: ServerSettings = { timezone: "'UTC'", datestyle: "'ISO'" };

/** The server ends the session of a machine that has vanished, and so frees its locks, in 25 s and not 2 hours. */
const KEEP_ALIVES: ServerSettings = {
  tcp_keepalives_idle: "'10'",
  tcp_keepalives_interval: "'5'",
  tcp_keepalives_count: "'3'",
  tcp_user_timeout: "'25s'",
};

/** A query that applies them, and answers with the value of each under its name. */
export function applySettings(settings: ServerSettings, until: "transaction" | "session"): string {
  const calls = Object.entries(settings).map(
    ([name, value]) => `set_config('${name}', ${value}, ${until === "transaction"}) as ${name}`,
  );
  return `select ${calls.join(", ")}`;
}

export interface ConnectionConfig extends pg.PoolConfig {
  settings?: ServerSettings;
  /** How long a statement may go unanswered though the server is at work on it. No limit unless given. */
  maxStatementMs?: number;
}

/**
 * A client that notices when its connection has died unannounced, as in a failover, and whose failures all have a code.
 * Silence alone proves nothing, since a statement may rightly take long. So an idle connection is pinged, and the server
 * is asked over a new connection about one that doesn't answer.
 */
export class Connection extends pg.Client {
  protected readonly stream = this.connection.stream as ServerStream;
  private session: Session | undefined;
  protected isBusy = false;
  protected failure: Error | undefined;

  constructor(protected readonly config: ConnectionConfig = {}) {
    super(config);
    this.on("drain", () => (this.isBusy = false));
    this.on("error", (error) => (this.failure ??= error));
    this.stream.on("timeout", () => this.onQuiet());
  }

  override connect(): Promise<this>;
  override connect(callback: (error: Error) => void): void;
  override connect(callback: (error: null) => void): void;
  override connect(callback?: (error: never) => void): Promise<this> | void {
    if (!callback) return this.open();
    const done = callback as (error: unknown) => void;
    this.open().then(() => done(null), done);
  }

  override query = ((...args: unknown[]) => this.send(...args)) as pg.Client["query"];

  protected send(...args: unknown[]): unknown {
    if (!this.failure) {
      this.isBusy = true;
      return super.query(...(args as [string]));
    }
    const error = fault("ECONNRESET", `the connection was lost: ${this.failure.message}`);
    const callback = args.at(-1);
    return typeof callback === "function" ? process.nextTick(callback, error) : Promise.reject(error);
  }

  /** Runs as the connection opens. With no session to ask about, silence fails it. */
  protected async setUp(): Promise<Session | undefined> {
    const settings = applySettings({ ...TIME_SETTINGS, ...KEEP_ALIVES, ...this.config.settings }, "session");
    const { rows } = await this.query<{ id: string; pid: number }>(
      `${settings}, ${sessionId("pg_backend_pid()")} as id, pg_backend_pid() as pid`,
    );
    return rows.map(({ id, pid }) => ({ id, isOwn: this.isServedBy(pid) }))[0];
  }

  /** Whether that server process answered the start-up message. A pooler answers it itself, with an id of its own. */
  isServedBy(pid: number): boolean {
    return (this as { processID?: number }).processID === pid;
  }

  /** Whether the server can tell that it is at work on what was last sent. */
  protected canAsk(): boolean {
    return true;
  }

  private async open(): Promise<this> {
    try {
      await super.connect().catch((error: NodeJS.ErrnoException) => {
        // The stream and the server give theirs a code, which leaves the driver's own part in signing in.
        throw Object.assign(error, { code: error.code ?? "ERR_SASL" });
      });
      this.session = await this.setUp();
    } catch (error) {
      this.stream.destroy();
      throw withOwnCode(error);
    }
    if (this.session) this.stream.setTimeout(QUIET_MS);
    return this;
  }

  private onQuiet(): void {
    if (!this.session) this.stream.destroy(databaseTimeout());
    else if (this.isBusy) void this.awaitAnswer(this.session);
    // A ping would keep the server from ending a transaction that was left open.
    else if (this.getTransactionStatus() === "I") void this.query("", () => undefined);
  }

  private async awaitAnswer(session: Session): Promise<void> {
    const { config, stream } = this;
    const { bytesRead } = stream;
    const isSilent = (): boolean => stream.bytesRead === bytesRead && !stream.destroyed;
    const server = `${this.user}@${this.host}:${this.port}/${this.database}`;
    const open = (): Connection => briefConnection(config);
    const startedAt = performance.now() - QUIET_MS;
    // A statement that a pooler is just handing on is nowhere to be seen, so there it must be missed twice running.
    const missesAllowed = session.isOwn ? 0 : 1;
    let misses = 0;

    for (let workingAt = startedAt; isSilent(); await sleep(QUIET_MS, null, { ref: false })) {
      const state = this.canAsk() ? await askAboutSession(server, open, { ...session, isSilent }) : "working";
      const now = performance.now();
      if (state === "working") workingAt = now;
      const isOverdue = now - workingAt > UNREACHABLE_MS || now - startedAt > (config.maxStatementMs ?? Infinity);
      misses = state === "lost" ? misses + 1 : 0;
      if (misses > missesAllowed || (isOverdue && isSilent())) stream.destroy(databaseTimeout());
    }
  }
}

class BriefConnection extends Connection {
  protected override setUp(): Promise<undefined> {
    return Promise.resolve(undefined);
  }
}

/**
 * For a question that is answered at once: it fails when the server is silent for as long as connecting may take. It sets
 * nothing, so it is safe behind any pooler, and mustn't read times.
 */
export function briefConnection(config: ConnectionConfig): Connection {
  return new BriefConnection({ ...withoutName(config), pipeline: false });
}

/** PgBouncer gives a session the name that a client starts with, and leaves it there for the next one that has none. */
export function withoutName(config: ConnectionConfig): ConnectionConfig {
  // A pool hides the password from a spread.
  return { ...config, password: config.password, application_name: undefined };
}

/** Closes the connection afterwards. */
export async function withConnection<Client extends pg.Client, Result>(
  connection: Client,
  use: (connection: Client) => Promise<Result>,
): Promise<Result> {
  await connection.connect();
  try {
    return await use(connection);
  } finally {
    await connection.end();
  }
}
