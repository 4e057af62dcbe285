import { setTimeout as sleep } from "node:timers/promises";
import { briefConnection, withConnection } from "@/lib/foundation/db/connection";
import { connectionOptions } from "@/lib/foundation/db/pool";
import { isDatabaseUnavailable } from "@/lib/foundation/db/unavailable";
import { explainDatabaseFailure } from "../database-failure";
import type { ConnectionLimit } from "../process-counts";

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

/** Waits in silence while the database is unreachable, since web and worker say so. Null if told to stop meanwhile. */
export async function readConnectionLimits(databaseUrl: string, stop: AbortSignal): Promise<ConnectionLimit[] | null> {
  while (!stop.aborted) {
    const connection = briefConnection(connectionOptions(databaseUrl, "hookwright-start"));
    try {
      return (await withConnection(connection, () => connection.query<ConnectionLimit>(LIMITS))).rows;
    } catch (error) {
      if (!isDatabaseUnavailable(error)) throw explainDatabaseFailure(error, databaseUrl);
      await sleep(1000);
    }
  }
  return null;
}
