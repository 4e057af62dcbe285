import pg from "pg";
import type { Logger } from "pino";
import { parseDatabaseUrl, type DatabaseHost, type DatabaseTarget } from "@/lib/foundation/settings/database-url";
import { ServerStream } from "./server-stream";

export const GENERAL_CONNECTIONS = 8;

const PLAN_LIFE_MS = 1000;
const CONNECT_TIMEOUT_MS = 5000;
// A server that vanished without closing its sockets would otherwise stall a batcher for as long as TCP keeps trying.
const SILENCE_TIMEOUT_MS = 60_000;

// UTC and ISO: the drivers misread times in any other zone or style.
// Idle transactions end: a frozen process must not keep its locks from the one that takes over.
// No bitmap scans: on stale statistics one would fetch and sort a whole backlog where an ordered scan reads ten rows.
// Synchronous commit: an acknowledged event must survive a crash, whatever the server's default.
// Statements end before we stop waiting for them: one left behind on a lock would keep its connection, and commit later.
const SESSION_SETTINGS = `
  set timezone = 'UTC';
  set datestyle = 'ISO';
  set idle_in_transaction_session_timeout = '10s';
  set jit = off;
  set enable_bitmapscan = off;
  set default_transaction_isolation = 'read committed';
  select set_config('statement_timeout', '${SILENCE_TIMEOUT_MS - 5000}', false) where current_setting('statement_timeout') = '0';
  select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'`;

/** Every connection is opened with these, so that DATABASE_URL means one thing. */
export function connectionOptions(databaseUrl: string, applicationName: string): pg.ClientConfig {
  return optionsFor(parseDatabaseUrl(databaseUrl), applicationName);
}

function optionsFor(target: DatabaseTarget, applicationName: string): pg.ClientConfig {
  const hostTimeoutMs = target.connectTimeoutMs ?? CONNECT_TIMEOUT_MS;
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
      throw Object.assign(new Error("the server asks for a password"), { code: "28P01" });
    },
    options: target.options,
    application_name: target.applicationName ?? applicationName,
    connectionTimeoutMillis: hostTimeoutMs * target.hosts.length,
    enableChannelBinding: target.channelBinding !== "disable",
    // The stream sees to hosts and TLS. Left unset, these two would come from the environment.
    stream: () => new ServerStream({ target, hostTimeoutMs, checkHost }),
    ssl: false,
    sslnegotiation: "postgres",
  };
}

async function requirePrimary(options: pg.ClientConfig): Promise<void> {
  const client = new pg.Client({ ...options, query_timeout: options.connectionTimeoutMillis });
  client.on("error", () => undefined);
  try {
    await client.connect();
    const { rowCount } = await client.query("select where current_setting('transaction_read_only') = 'off'");
    if (rowCount === 0) throw Object.assign(new Error("the server is read-only"), { code: "25006" });
  } finally {
    await client.end();
  }
}

function createPool(config: pg.PoolConfig, planCacheMode: string, log: Logger): pg.Pool {
  const pool = new pg.Pool({
    ...config,
    // Prisma reads a row's relations side by side, also on the one connection of a transaction.
    pipeline: true,
    query_timeout: SILENCE_TIMEOUT_MS,
    idleTimeoutMillis: 60_000,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it, though its types say void
    onConnect: (client) => client.query(`${SESSION_SETTINGS}; set plan_cache_mode = ${planCacheMode}`),
  });
  // A connection that drops while it is checked out fails its next query. Unheard, the event would end the process.
  pool.on("connect", (client) => client.on("error", () => undefined));
  pool.on("error", (err) => log.warn({ err }, "An idle database connection was lost"));
  return pool;
}

/** Plans each statement for its values, which filters that may be absent need. */
export function createGeneralPool(connection: pg.ClientConfig, log: Logger): pg.Pool {
  return createPool({ ...connection, max: GENERAL_CONNECTIONS }, "force_custom_plan", log);
}

/**
 * For the few statements that run for every event, where planning would cost more than running. Its plans are kept for
 * only a second: one made when a table was nearly empty would go on scanning all of it through the first burst.
 */
export function createHotPool(connection: pg.ClientConfig, log: Logger): pg.Pool {
  const plannedAt = new WeakMap<pg.PoolClient, number>();
  return createPool({ ...connection, max: 4 }, "force_generic_plan", log).on("acquire", (client) => {
    if (performance.now() - (plannedAt.get(client) ?? 0) < PLAN_LIFE_MS) return;
    plannedAt.set(client, performance.now());
    // The statement that follows meets the same fault.
    client.query("discard plans").catch(() => undefined);
  });
}
