import { connectionOptions } from "@/lib/foundation/db/pool";
import { PooledConnection } from "@/lib/foundation/db/pooled-connection";
import { findRoute } from "@/lib/foundation/db/route";
import { StartupError } from "@/lib/foundation/errors";
import { JOBS_SCHEMA } from "@/lib/foundation/jobs/queues";
import { requireSuitableServer } from "@/lib/foundation/migrations/migrate";
import { requireUsableSchema } from "@/lib/foundation/migrations/schema-version";
import { liveProcesses } from "@/lib/foundation/processes/registry";
import { placeOf } from "@/lib/foundation/settings/database-url";
import { explainDatabaseFailure } from "../database-failure";
import { clusterIn, clusterUrl } from "../private-database/cluster";
import { readPostmaster } from "../private-database/postmaster";
import { connectionsOf } from "../process-counts";
import { selectConnectionLimits } from "../supervisor/connection-limits";
import { failure, ok, warning, type Finding } from "./finding";
import { ANY_KEY, databaseOf, settingsOf, type Subject } from "./subject";

const READ_ONLY = { transaction_read_only: "'on'", statement_timeout: "'4s'" };

const SERVER = `
  select split_part(current_setting('server_version'), ' ', 1) as version, current_database() as name,
    pg_is_in_recovery() or (select reset_val = 'on' from pg_settings where name = 'default_transaction_read_only') as "isReadOnly"`;

const PRIVILEGES = `
  with schemas as (select oid, nspname, nspowner from pg_namespace where nspname = any($1)),
  tables as (select c.oid, nspname || '.' || relname as name, relowner from pg_class c join schemas s on s.oid = relnamespace where relkind in ('r', 'p'))
  select quote_ident(current_user) as role, quote_ident(current_database()) as database,
    (select count(*) from schemas) = cardinality($1) or has_database_privilege(current_database(), 'create') as "canCreate",
    array(
      select nspname::text from schemas where not has_schema_privilege(oid, 'usage')
      union all
      select name from tables where not (select bool_and(has_table_privilege(tables.oid, what)) from unnest('{select,insert,update,delete}'::text[]) as what)
    ) as barred,
    (select min(owner::regrole::text) from (select nspowner from schemas union select relowner from tables) as owners(owner)
      where not pg_has_role(owner, 'usage')) as "otherOwner"`;

interface Privileges {
  role: string;
  database: string;
  canCreate: boolean;
  barred: string[];
  otherOwner: string | null;
}

/** Starting the private PostgreSQL would be a change. */
function privateUrl(dataDir: string): string {
  const cluster = clusterIn(dataDir);
  const postmaster = readPostmaster(cluster);
  if (postmaster?.isAlive) return clusterUrl(cluster, postmaster.port);
  throw new StartupError(
    `DATABASE_URL isn't set, and no private PostgreSQL runs in ${dataDir}. Run \`hookwright start\`, or run this with the settings that Hookwright has.`,
  );
}

export async function checkServer(subject: Subject): Promise<Finding> {
  const given = settingsOf(subject, /^(DATABASE_URL|HOOKWRIGHT_DATA_DIR)$/, ANY_KEY);
  const url = given.databaseUrl ?? privateUrl(given.dataDir);
  // It works with a pooler or without, and leaves nothing behind.
  const client = new PooledConnection({ ...connectionOptions(url, "hookwright-doctor"), settings: READ_ONLY });
  await client.connect().catch((error: unknown) => {
    throw explainDatabaseFailure(error, url);
  });
  subject.database = { url, client };
  await requireSuitableServer(client);
  const { version, name, isReadOnly } = await onlyRow<{ version: string; name: string; isReadOnly: boolean }>(
    subject,
    SERVER,
  );
  const found = `PostgreSQL ${version} at ${placeOf(url)}, database ${name}, in UTF8`;
  return isReadOnly
    ? failure(`${found}, is read-only. Name the primary in DATABASE_URL, and leave default_transaction_read_only off.`)
    : ok(`${found}.`);
}

export async function checkPooler(subject: Subject): Promise<Finding> {
  const { url } = databaseOf(subject);
  const { directDatabaseUrl } = settingsOf(subject, /^DATABASE_/, ANY_KEY);
  const { poolMode } = await findRoute({ databaseUrl: url, directDatabaseUrl });
  subject.isPooled = poolMode === "transaction";
  const found = poolMode === "none" ? "None is in the way." : `One in ${poolMode} mode.`;
  return ok(directDatabaseUrl ? `${found} DATABASE_DIRECT_URL gives sessions in the same database.` : found);
}

export async function checkPrivileges(subject: Subject): Promise<Finding> {
  const schemas = ["hookwright", JOBS_SCHEMA];
  const { role, database, canCreate, barred, otherOwner } = await onlyRow<Privileges>(subject, PRIVILEGES, schemas);
  // Not a GRANT of the owner's role, which would bring all its other rights, a superuser's too.
  const fix = `Connect as ${otherOwner}, or dump Hookwright's schemas and restore them as ${role} with \`pg_restore --no-owner\`.`;
  if (barred.length > 0) {
    const advice = otherOwner ? fix : "Grant it all privileges on them again.";
    return failure(
      `The role ${role} can't use ${barred[0]}${barred.length > 1 ? ` and ${barred.length - 1} more` : ""}. ${advice}`,
    );
  }
  if (!canCreate)
    return failure(
      `The role ${role} can't make Hookwright's schemas. Run \`GRANT CREATE ON DATABASE ${database} TO ${role}\`.`,
    );
  if (otherOwner)
    return warning(`The role ${role} doesn't own Hookwright's tables, so it can't migrate or vacuum them. ${fix}`);
  return ok(`The role ${role} has all that it needs.`);
}

export async function checkSchema(subject: Subject): Promise<Finding> {
  await requireUsableSchema(databaseOf(subject).client);
  subject.hasSchema = true;
  return ok("This version can run on it.");
}

export async function checkConnections(subject: Subject): Promise<Finding> {
  const { client } = databaseOf(subject);
  const limits = await selectConnectionLimits(client);
  const { name, allowed, used } = limits.reduce((a, b) => (b.allowed - b.used < a.allowed - a.used ? b : a));
  const live = subject.hasSchema ? await liveProcesses(client) : [];
  const { processes } = settingsOf(subject, /_PROCESSES$/);
  const count = (role: "web" | "worker"): number =>
    Math.max(live.filter((each) => each.role === role).length, processes[role] ?? 1);
  const needed = connectionsOf({ web: count("web"), worker: count("worker") }, subject.isPooled);
  const { own } = await onlyRow<{ own: number }>(
    subject,
    `select count(*)::int as own from pg_stat_activity
     where datname = current_database() and application_name ~ '^hookwright-(web|worker)[a-z-]*$'`,
  );

  const free = Math.max(allowed - used, 0);
  const found =
    `${name.replace(/^t/, "T")} allows ${allowed}, of which ${free} are free. ${count("web")} web and ${count("worker")} worker ` +
    `processes open up to ${needed}${subject.isPooled ? " past the pooler" : `, and have ${own} now`}.`;
  if (free > 0 && free + (subject.isPooled ? 0 : own) >= needed) return ok(found);
  return (free === 0 ? failure : warning)(`${found} Raise the limit, run fewer processes, or use a pooler.`);
}

async function onlyRow<Row>(subject: Subject, text: string, ...values: unknown[]): Promise<Row> {
  return (await databaseOf(subject).client.query(text, values)).rows[0] as Row;
}
