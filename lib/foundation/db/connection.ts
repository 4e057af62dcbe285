import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import type { ServerStream } from "./server-stream";
import { askAboutSession, IDENTIFY_SESSION, QUIET_MS, type Session } from "./silent-sessions";
import { databaseTimeout, fault } from "./unavailable";

/** How long a statement is waited for while new connections get no answer either. */
const UNREACHABLE_MS = 15_000;

// UTC and ISO: the drivers misread times in any other zone or style.
// Keep-alives: the server ends the session of a machine that has vanished, and so frees its locks, in 25 s and not 2 hours.
const SESSION_SETTINGS = `
  set timezone = 'UTC';
  set datestyle = 'ISO';
  set tcp_keepalives_idle = 10;
  set tcp_keepalives_interval = 5;
  set tcp_keepalives_count = 3;
  set tcp_user_timeout = '25s'`;

export interface ConnectionConfig extends pg.PoolConfig {
  /** SQL that runs as the connection opens. */
  settings?: string;
  /** How long a statement may go unanswered though the server is at work on it. No limit unless given. */
  maxStatementMs?: number;
}

/**
 * A client that notices when its connection has died unannounced, as in a failover, and whose failures all have a code.
 * Silence alone proves nothing, since a statement may rightly take long. So an idle connection is pinged, and the server
 * is asked over a new connection about one that doesn't answer.
 */
export class Connection extends pg.Client {
  private readonly stream = this.connection.stream as ServerStream;
  private session: Session | undefined;
  private isBusy = false;
  private failure: Error | undefined;

  constructor(private readonly config: ConnectionConfig = {}) {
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

  override query = ((...args: unknown[]) => {
    if (!this.failure) {
      this.isBusy = true;
      return super.query(...(args as [string]));
    }
    const error = fault("ECONNRESET", `the connection was lost: ${this.failure.message}`);
    const callback = args.at(-1);
    return typeof callback === "function" ? process.nextTick(callback, error) : Promise.reject(error);
  }) as pg.Client["query"];

  private async open(): Promise<this> {
    try {
      await super.connect().catch((error: NodeJS.ErrnoException) => {
        // The stream and the server give theirs a code, which leaves the driver's own part in signing in.
        throw Object.assign(error, { code: error.code ?? "ERR_SASL" });
      });
      const setUp = `${SESSION_SETTINGS}; ${this.config.settings ?? ""}; ${IDENTIFY_SESSION}`;
      const results = (await this.query(setUp)) as unknown as pg.QueryResult<Session>[];
      this.session = results.at(-1)?.rows[0];
    } catch (error) {
      this.stream.destroy();
      throw error;
    }
    if (this.config.maxStatementMs !== 0) this.stream.setTimeout(QUIET_MS);
    return this;
  }

  private onQuiet(): void {
    if (!this.session || this.config.maxStatementMs === 0) this.stream.destroy(databaseTimeout());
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

    for (let workingAt = startedAt; isSilent(); await sleep(QUIET_MS, null, { ref: false })) {
      const state = await askAboutSession(server, open, { ...session, isSilent });
      const now = performance.now();
      if (state === "working") workingAt = now;
      const isOverdue = now - workingAt > UNREACHABLE_MS || now - startedAt > (config.maxStatementMs ?? Infinity);
      if (state === "lost" || (isOverdue && isSilent())) stream.destroy(databaseTimeout());
    }
  }
}

/** For a question that is answered at once: it fails when the server is silent for as long as connecting may take. */
export function briefConnection(config: ConnectionConfig): Connection {
  // A pool hides the password from a spread.
  return new Connection({ ...config, password: config.password, settings: "", maxStatementMs: 0 });
}

/** Closes the connection afterwards. */
export async function withConnection<Result>(
  connection: pg.Client,
  use: (connection: pg.Client) => Promise<Result>,
): Promise<Result> {
  await connection.connect();
  try {
    return await use(connection);
  } finally {
    await connection.end();
  }
}
