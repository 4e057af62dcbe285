import pg from "pg";
import type { Logger } from "pino";
import { outageLog } from "@/lib/foundation/log";
import { parseDatabaseUrl, type DatabaseHost, type DatabaseTarget } from "@/lib/foundation/settings/database-url";
import { briefConnection, Connection, withConnection, type ConnectionConfig, type ServerSettings } from "./connection";
import { PooledConnection } from "./pooled-connection";
import { ServerStream } from "./server-stream";
import { DATABASE_TIMEOUT_MS, fault } from "./unavailable";

export const GENERAL_CONNECTIONS = 8;

/** For each step, so that a distant server can be reached too. */
const CONNECT_TIMEOUT_MS = 5000;
const MAX_STATEMENT_MS = 60_000;
const PLAN_LIFE_MS = 1000;

/** What a session starts with. Behind a pooler, the current value may be one that another client left behind. */
const serversOwn = (name: string): string => `(select reset_val from pg_settings where name = '${name}')`;

// Idle transactions end: a frozen process must not keep its locks from the one that takes over.
// Statements end before we stop waiting for them: one left behind on a lock would keep its connection, and commit later.
/** For all but migrations, which may rightly run for long. */
export const STATEMENT_LIMITS = {
  maxStatementMs: MAX_STATEMENT_MS,
  settings: {
    idle_in_transaction_session_timeout: "'10s'",
    statement_timeout: `coalesce(nullif(${serversOwn("statement_timeout")}, '0'), '${MAX_STATEMENT_MS - 5000}')`,
  },
};

// No bitmap scans: on stale statistics one would fetch and sort a whole backlog where an ordered scan reads ten rows.
// Synchronous commit: an acknowledged event must survive a crash, whatever the server's default.
const POOL_SETTINGS: ServerSettings = {
  ...STATEMENT_LIMITS.settings,
  jit: "'off'",
  enable_bitmapscan: "'off'",
  default_transaction_isolation: "'read committed'",
  synchronous_commit: `coalesce(nullif(${serversOwn("synchronous_commit")}, 'off'), 'on')`,
};

/** Every `Connection` and pool is opened with these, so that DATABASE_URL means one thing. */
export function connectionOptions(databaseUrl: string, applicationName: string): ConnectionConfig {
  return optionsFor(parseDatabaseUrl(databaseUrl), applicationName);
}

function optionsFor(target: DatabaseTarget, applicationName: string): ConnectionConfig {
  const timeoutMs = target.connectTimeoutMs ?? CONNECT_TIMEOUT_MS;
  const checkHost = target.needsPrimary
    ? (host: DatabaseHost) =>
        requirePrimary(optionsFor({ ...target, hosts: [host], needsPrimary: false }, applicationName))
    : undefined;
  return {
    // For the client to report. The stream is what connects.
    host: target.hosts[0]?.host,
    port: target.hosts[0]?.port,
    user: target.user,
    database: target.database,
    password() {
      const password = target.password();
      if (password) return password;
      throw fault("28P01", "the server asks for a password");
    },
    options: target.options,
    application_name: target.applicationName ?? applicationName,
    Client: Connection,
    // The stream has the deadline. pg-boss would add one for all the steps together.
    connectionTimeoutMillis: 0,
    enableChannelBinding: target.channelBinding !== "disable",
    // The stream sees to hosts and TLS. Left unset, these two would come from the environment.
    stream: () => new ServerStream({ target, timeoutMs, checkHost }),
    ssl: false,
    sslnegotiation: "postgres",
  };
}

async function requirePrimary(options: ConnectionConfig): Promise<void> {
  const { rowCount } = await withConnection(briefConnection(options), (client) =>
    client.query("select where current_setting('transaction_read_only') = 'off'"),
  );
  if (rowCount === 0) throw fault("25006", "the server is read-only");
}

type Checkout = (error: Error | undefined, client: pg.PoolClient | undefined, release: () => void) => void;

/** Limits the wait for a connection that others are using, and gives that failure a code. */
class Pool extends pg.Pool {
  override connect(): Promise<pg.PoolClient>;
  override connect(done: Checkout): void;
  override connect(done?: Checkout): Promise<pg.PoolClient> | void {
    if (!done) {
      return new Promise((resolve, reject) =>
        this.connect((error, client) => (error ? reject(error) : resolve(client as pg.PoolClient))),
      );
    }
    // The driver has one setting for this wait and for opening a connection, so it is set only while a caller joins the queue.
    const joinsQueue = this.idleCount > 0 || this.totalCount >= this.options.max;
    this.options.connectionTimeoutMillis = joinsQueue ? DATABASE_TIMEOUT_MS : 0;
    super.connect((error, client, release) =>
      done(error && !("code" in error) ? fault("ETIMEDOUT", error.message) : error, client, release),
    );
    this.options.connectionTimeoutMillis = 0;
  }
}

function createPool(connection: ConnectionConfig, planSettings: ServerSettings, log: Logger): pg.Pool {
  const config: ConnectionConfig = {
    ...connection,
    ...STATEMENT_LIMITS,
    settings: { ...POOL_SETTINGS, ...planSettings },
    // Prisma reads a row's relations side by side, also on the one connection of a transaction.
    pipeline: true,
    idleTimeoutMillis: 60_000,
  };
  const warnOfLoss = outageLog(log, "An idle database connection was lost");
  return new Pool(config).on("error", warnOfLoss);
}

/** Plans each statement for its values, which filters that may be absent need. */
export function createGeneralPool(connection: ConnectionConfig, log: Logger): pg.Pool {
  return createPool({ ...connection, max: GENERAL_CONNECTIONS }, { plan_cache_mode: "'force_custom_plan'" }, log);
}

/**
 * For the few statements that run for every event, where planning would cost more than running. A plan made when a table
 * was nearly empty would go on reading all of it. So sequential scans are off, and since a whole index can be read too, a
 * connection drops its plans once it has worked for a second with them. Good plans take long to get there.
 */
export function createHotPool(connection: ConnectionConfig, log: Logger): pg.Pool {
  const usage = new WeakMap<pg.PoolClient, { acquiredAt: number; workedMs: number }>();
  return createPool(
    { ...connection, max: 4 },
    { plan_cache_mode: "'force_generic_plan'", enable_seqscan: "'off'" },
    log,
  )
    .on("acquire", (client) => {
      // It keeps no plans, and those in the pooler's sessions are other clients'.
      if (client instanceof PooledConnection) return;
      const { workedMs = 0 } = usage.get(client) ?? {};
      const isStale = workedMs >= PLAN_LIFE_MS;
      // The statement that follows meets the same fault.
      if (isStale) client.query("discard plans").catch(() => undefined);
      usage.set(client, { acquiredAt: performance.now(), workedMs: isStale ? 0 : workedMs });
    })
    .on("release", (_error, client) => {
      const used = usage.get(client);
      if (used) used.workedMs += performance.now() - used.acquiredAt;
    });
}
