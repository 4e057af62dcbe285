import { randomInt } from "node:crypto";
import { StartupError } from "@/lib/foundation/errors";
import { placeOf } from "@/lib/foundation/settings/database-url";
import { briefConnection, Connection, withConnection, type ConnectionConfig } from "./connection";
import { detectPooler, type PoolMode } from "./detect-pooler";
import { connectionOptions } from "./pool";
import { PooledConnection } from "./pooled-connection";

const APPLICATION = "hookwright-pooler-check";

export interface DatabaseUrls {
  databaseUrl: string;
  directDatabaseUrl?: string | null;
}

export interface DatabaseRoute {
  /** For ordinary work. */
  url: string;
  /** What stands between `url` and PostgreSQL. */
  poolMode: PoolMode;
  /** For listening and migrating. */
  sessionUrl: string;
}

/** Marks a failure as DATABASE_DIRECT_URL's. */
export interface DirectFailure {
  directPlace: string;
}

export function sessionUrl({ databaseUrl, directDatabaseUrl }: DatabaseUrls): string {
  return directDatabaseUrl ?? databaseUrl;
}

/** Finds out how the URLs behave, and refuses those that can't work. It leaves nothing behind in any session. */
export async function findRoute(urls: DatabaseUrls): Promise<DatabaseRoute> {
  const { databaseUrl, directDatabaseUrl } = urls;
  const poolMode = await detectPooler(connectionOptions(databaseUrl, APPLICATION));
  if (directDatabaseUrl) await checkDirectUrl(databaseUrl, directDatabaseUrl);
  else if (poolMode === "transaction") {
    throw new StartupError(
      `DATABASE_URL names a connection pooler in transaction mode (${placeOf(databaseUrl)}), and Hookwright needs a ` +
        "session of its own to migrate and to listen for work. Set DATABASE_DIRECT_URL to the same database past the " +
        'pooler, which hosts call the "direct" or "unpooled" URL, or to a pooler in session mode.',
    );
  }
  if (poolMode === "transaction") await requireTransactions(databaseUrl);
  return { url: databaseUrl, poolMode, sessionUrl: sessionUrl(urls) };
}

/** For the pools that do the ordinary work. */
export function workOptions(
  { url, poolMode }: DatabaseRoute,
  applicationName: string,
): Omit<ConnectionConfig, "Client"> & { Client: typeof Connection } {
  return {
    ...connectionOptions(url, applicationName),
    Client: poolMode === "transaction" ? PooledConnection : Connection,
  };
}

async function checkDirectUrl(databaseUrl: string, directUrl: string): Promise<void> {
  const direct = connectionOptions(directUrl, APPLICATION);
  const directPlace = placeOf(directUrl);
  const directPoolMode = await detectPooler(direct).catch((error: Error) => {
    throw Object.assign(error, { directPlace } satisfies DirectFailure);
  });
  if (directPoolMode === "transaction") {
    throw new StartupError(
      `DATABASE_DIRECT_URL names a connection pooler in transaction mode (${directPlace}), and must give a session of ` +
        "its own. Set it to PostgreSQL itself, or to a pooler in session mode. The other pooler's URL goes in DATABASE_URL.",
    );
  }
  if (await isSameDatabase(direct, connectionOptions(databaseUrl, APPLICATION))) return;
  throw new StartupError(
    `DATABASE_URL (${placeOf(databaseUrl)}) and DATABASE_DIRECT_URL (${directPlace}) lead to different databases. ` +
      "Make both name the same database on the same server, and neither a copy nor a standby.",
  );
}

/** Names prove nothing: a pooler has its own, and a copy has the same. A lock is seen in its one database alone. */
function isSameDatabase(direct: ConnectionConfig, other: ConnectionConfig): Promise<boolean> {
  const key = [randomInt(2 ** 47)];
  return withConnection(briefConnection(direct), async (holder) => {
    await holder.query("begin");
    await holder.query("select pg_advisory_xact_lock($1)", key);
    const { rowCount } = await withConnection(briefConnection(other), (client) =>
      client.query("select where not pg_try_advisory_xact_lock($1)", key),
    );
    await holder.query("commit");
    return rowCount === 1;
  });
}

/** A pooler in statement mode refuses the transaction that the connection opens with. */
function requireTransactions(url: string): Promise<void> {
  return withConnection(new PooledConnection(connectionOptions(url, APPLICATION)), () => Promise.resolve());
}
