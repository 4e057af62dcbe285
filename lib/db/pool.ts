import pg from "pg";
import type { Logger } from "pino";

const POOL_SIZE = 10;
const CONNECT_TIMEOUT_MS = 5000;
// A server that vanished without closing its sockets would otherwise stall a batcher for as long as TCP keeps trying.
const SILENCE_TIMEOUT_MS = 60_000;

// UTC and ISO: the drivers misread times in any other zone or style.
// Idle transactions end: a frozen process must not keep its locks from the one that takes over.
// Custom plans: a plan kept from when a table was nearly empty goes on scanning all of it through the first burst.
// No bitmap scans: on stale statistics one would fetch and sort a whole backlog where an ordered scan reads ten rows.
// Synchronous commit: an acknowledged event must survive a crash, whatever the server's default.
const SESSION_SETTINGS = `
  set timezone = 'UTC';
  set datestyle = 'ISO';
  set idle_in_transaction_session_timeout = '10s';
  set jit = off;
  set enable_bitmapscan = off;
  set plan_cache_mode = force_custom_plan;
  set default_transaction_isolation = 'read committed';
  select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'`;

export function connectionOptions(databaseUrl: string, applicationName: string): pg.ClientConfig {
  return {
    connectionString: databaseUrl,
    application_name: applicationName,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
}

export function createPool(databaseUrl: string, applicationName: string, log: Logger): pg.Pool {
  const pool = new pg.Pool({
    ...connectionOptions(databaseUrl, applicationName),
    max: POOL_SIZE,
    // Prisma reads a row's relations side by side, also on the one connection of a transaction.
    pipeline: true,
    query_timeout: SILENCE_TIMEOUT_MS,
    idleTimeoutMillis: 60_000,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it, though its types say void
    onConnect: (client) => client.query(SESSION_SETTINGS),
  });
  // A connection that drops while it is checked out fails its next query. Unheard, the event would end the process.
  pool.on("connect", (client) => client.on("error", () => undefined));
  pool.on("error", (err) => log.warn({ err }, "An idle database connection was lost"));
  return pool;
}
