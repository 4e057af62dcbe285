import type { ClientBase, Pool, PoolClient, QueryResultRow } from "pg";

export type Sql = Pool | ClientBase;

/** `Values` are the parameters from $1 on. */
export type Statement<Values extends unknown[], Row = never> = (sql: Sql, ...values: Values) => Promise<Row[]>;

/** A statement that each connection parses once. The name must be unique in the program. */
export function statement<Values extends unknown[], Row extends QueryResultRow = never>(
  name: string,
  text: string,
): Statement<Values, Row> {
  return async (sql, ...values) => (await sql.query<Row>({ name, text, values })).rows;
}

/** A transaction of prepared statements. Use cases on Prisma use `$transaction`. */
export async function inTransaction<Result>(
  pool: Pool,
  work: (client: PoolClient) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect();
  let broken = false;
  try {
    await client.query("begin");
    const result = await work(client);
    await client.query("commit");
    return result;
  } catch (error) {
    await client.query("rollback").catch(() => (broken = true));
    throw error;
  } finally {
    client.release(broken);
  }
}
