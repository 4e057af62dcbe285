import type { IndexStep } from "./migration-files";
import type { MigrationSession } from "./migration-session";

/** Builds an index while its table is written to. It takes up whatever an earlier run has left. */
export async function buildIndex(session: MigrationSession, index: IndexStep): Promise<void> {
  const { client } = session;
  const { name, table, definition } = index;
  const create = index.isUnique ? "create unique index" : "create index";
  const { rows } = await client.query<{ isValid: boolean | null; isEmpty: boolean; partitions: string[] | null }>(
    `select (select indisvalid from pg_index where indexrelid = to_regclass('hookwright.' || $1)) as "isValid",
       pg_relation_size(t.oid) = 0 as "isEmpty",
       case when t.relkind = 'p' then array(
         select relname::text from pg_inherits join pg_class c on c.oid = inhrelid where inhparent = t.oid order by 1
       ) end as partitions
     from pg_class t where t.oid = ('hookwright.' || $2)::regclass`,
    [name, table],
  );
  const { isValid, isEmpty, partitions } = rows[0] ?? {};
  if (isValid) return;
  const briefly = (sql: string): Promise<unknown> => session.transaction(() => client.query(sql));

  // A partitioned table's index can't be built concurrently, but turns valid once each partition's is attached.
  if (partitions) {
    await briefly(`${create} if not exists ${name} on only hookwright.${table} ${definition}`);
    for (const partition of partitions) {
      const part = `${name}_${partition.replace(`${table}_`, "")}`;
      await buildIndex(session, { ...index, name: part, table: partition });
      await briefly(`alter index hookwright.${name} attach partition hookwright.${part}`);
    }
    return;
  }

  // A build that failed or was interrupted leaves an invalid index.
  if (isValid === false) await session.patiently(`drop index concurrently hookwright.${name}`);
  // A concurrent build outwaits every older snapshot in the database, which a new installation needn't.
  if (isEmpty) await briefly(`${create} ${name} on hookwright.${table} ${definition}`);
  else await session.patiently(`${create} concurrently ${name} on hookwright.${table} ${definition}`);
}
