// Where encrypted values are, as the database's own catalogue tells it, and the statements that re-encrypt them.
import type { Pool } from "pg";
import { inTransaction, type Sql } from "@/lib/foundation/db/statement";
import { JOBS_SCHEMA } from "@/lib/foundation/jobs/queues";
import { headerOf, type RowName } from "./cipher";
import { unlessUnreadable, type Keyring } from "./keyring";

/** A column named `sealed_…`, or the member `sealed` of a queue's jobs. All but `name` and `owner` are SQL. */
export interface Place {
  name: string;
  /** What comes before the id in its values' `RowName`. */
  owner: string;
  table: string;
  /** Which rows of the table are meant. */
  condition: string;
  /** The value, as bytea. */
  value: string;
  /** Sets it to `fresh`. */
  assignment: string;
}

export interface Scanned {
  id: string;
  /** Null unless the row has a value under another key. */
  staleBytes: number | null;
}

export async function findPlaces(sql: Sql): Promise<Place[]> {
  const { rows } = await sql.query<Place>(
    `select relname || '.' || attname as name, relname as owner, format('hookwright.%I', relname) as table,
       'true' as condition, quote_ident(attname) as value, format('%I = fresh', attname) as assignment
     from pg_class c join pg_attribute on attrelid = c.oid
     where relnamespace = 'hookwright'::regnamespace and relkind in ('r', 'p') and not relispartition
       and starts_with(attname, 'sealed_') and not attisdropped
     union all
     select name || ' queue', name, '${JOBS_SCHEMA}.job', format('name = %L', name), $$decode(data ->> 'sealed', 'base64')$$,
       $$data = jsonb_set(data, '{sealed}', to_jsonb(replace(encode(fresh, 'base64'), chr(10), '')))$$
     from ${JOBS_SCHEMA}.queue
     order by 1`,
  );
  return rows;
}

/** The next rows by id, an order that no concurrent change can slip a row past. */
export async function scan(
  sql: Sql,
  place: Place,
  keyId: string,
  afterId: string | null,
  limit: number,
): Promise<Scanned[]> {
  const { table, condition, value } = place;
  const { rows } = await sql.query<Scanned>(
    `select id, case when substring(${value} for length($1::bytea)) <> $1 then length(${value}) end as "staleBytes"
     from ${table} where ${condition} and (id > $2 or $2 is null) order by id limit $3`,
    [headerOf(keyId), afterId, limit],
  );
  return rows;
}

/** Puts these rows' values under the keyring's key. It never waits for a row: one that is locked is left for the next pass. */
export function reseal(
  pool: Pool,
  keyring: Keyring,
  place: Place,
  ids: string[],
): Promise<{ done: number; unreadable: RowName[] }> {
  const { owner, table, condition, value, assignment } = place;
  return inTransaction(pool, async (client) => {
    const { rows } = await client.query<{ id: string; sealed: Buffer }>(
      `select id, ${value} as sealed from ${table}
       where ${condition} and id = any($1) and ${value} is not null for no key update skip locked`,
      [ids],
    );
    const unreadable: RowName[] = [];
    const resealed = rows.flatMap(({ id, sealed }) =>
      unlessUnreadable(
        () => [{ id, fresh: keyring.reseal(`${owner}:${id}`, sealed) }],
        (row) => (unreadable.push(row), []),
      ),
    );
    await client.query(
      `update ${table} set ${assignment} from unnest($1::uuid[], $2::bytea[]) as resealed(row_id, fresh)
       where ${condition} and id = row_id`,
      [resealed.map(({ id }) => id), resealed.map(({ fresh }) => fresh)],
    );
    return { done: resealed.length, unreadable };
  });
}
