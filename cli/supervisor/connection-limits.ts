import { setTimeout as sleep } from "node:timers/promises";
import type { ClientBase } from "pg";
import { briefConnection, withConnection } from "@/lib/foundation/db/connection";
import { connectionOptions } from "@/lib/foundation/db/pool";
import { findRoute, type DatabaseUrls } from "@/lib/foundation/db/route";
import { isDatabaseUnavailable } from "@/lib/foundation/db/unavailable";
import { explainDatabaseFailure } from "../database-failure";
import type { ConnectionLimit, Resources } from "../process-counts";

// Any user may see another session's database and role. A superuser is exempt from the limits of both, and -1 is none.
const LIMITS = `
  with session as (select datid, usesysid from pg_stat_activity where datid is not null and pid <> pg_backend_pid())
  select 'PostgreSQL''s max_connections, less the reserved ones,' as name,
    current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int
      - coalesce(current_setting('reserved_connections', true)::int, 0) as allowed,
    (select count(*)::int from session) as used
  union all
  select format('the connection limit of the role %I', rolname), rolconnlimit,
    (select count(*)::int from session where usesysid = pg_roles.oid)
  from pg_roles where rolname = session_user and rolconnlimit >= 0 and not rolsuper
  union all
  select format('the connection limit of the database %I', datname), datconnlimit,
    (select count(*)::int from session where datid = pg_database.oid)
  from pg_database, pg_roles
  where datname = current_database() and datconnlimit >= 0 and rolname = session_user and not rolsuper`;

export async function selectConnectionLimits(client: ClientBase): Promise<ConnectionLimit[]> {
  return (await client.query<ConnectionLimit>(LIMITS)).rows;
}

/** Waits in silence while the database is unreachable, since web and worker say so. Null if told to stop meanwhile. */
export async function readConnectionLimits(
  urls: DatabaseUrls,
  stop: AbortSignal,
): Promise<Pick<Resources, "limits" | "isPooled"> | null> {
  while (!stop.aborted) {
    try {
      const { url, sessionUrl, poolMode } = await findRoute(urls);
      const isPooled = poolMode === "transaction";
      // The limits are those of the role that most of the connections to PostgreSQL itself are opened as.
      const connection = briefConnection(connectionOptions(isPooled ? sessionUrl : url, "hookwright-start"));
      return { limits: await withConnection(connection, selectConnectionLimits), isPooled };
    } catch (error) {
      if (!isDatabaseUnavailable(error)) throw explainDatabaseFailure(error, urls.databaseUrl);
      await sleep(1000);
    }
  }
  return null;
}
