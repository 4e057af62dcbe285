import type { ClientBase } from "pg";
import { buildIndex } from "./build-index";
import type { BatchStep, Migration } from "./migration-files";
import type { MigrationSession } from "./migration-session";
import { keepOlderProcessesOut } from "./older-processes";

const BATCH_ROWS = 1000;
const FIRST_ID = "0".repeat(32);

/** Does what SQL alone can't, for the rows with `id > after and id <= last`, in that batch's transaction. */
export type BatchFunction = (client: ClientBase, range: [after: string, last: string]) => Promise<void>;
/** By the names that migrations call them. */
export type BatchFunctions = Record<string, BatchFunction>;

/** Makes the table of migrations, or adds to that of 0.1.0. */
export async function prepareRecords(session: MigrationSession): Promise<void> {
  const { rowCount } = await session.client.query(
    "select from pg_attribute where attrelid = to_regclass('hookwright.schema_migration') and attname = 'next_step'",
  );
  if (rowCount) return;
  await session.transaction(() =>
    session.client.query(`
      create schema if not exists hookwright;
      create table if not exists hookwright.schema_migration
        (id serial primary key, name varchar(255) not null, run_on timestamp not null);
      alter table hookwright.schema_migration add compatible_from text, add next_step integer, add after_id uuid`),
  );
}

/** Goes on from where an earlier run stopped: each step and each batch commits together with the record of it. */
export async function applyMigration(
  session: MigrationSession,
  migration: Migration,
  functions: BatchFunctions,
): Promise<void> {
  const { client } = session;
  const { name, steps } = migration;
  const { rows } = await client.query<{ nextStep: number; afterId: string | null }>(
    `select next_step as "nextStep", after_id as "afterId" from hookwright.schema_migration where name = $1`,
    [name],
  );
  const { nextStep = 0, afterId = null } = rows[0] ?? {};
  const record = (step: number, after: string | null = null): Promise<unknown> =>
    client.query("update hookwright.schema_migration set next_step = $2, after_id = $3 where name = $1", [
      name,
      step < steps.length ? step : null,
      after,
    ]);

  for (const [at, step] of steps.entries()) {
    if (at < nextStep) continue;
    const task = `Migration ${name}${steps.length > 1 ? `, step ${at + 1} of ${steps.length}` : ""}`;
    session.begin(step.kind === "index" ? `${task}, building ${step.name}` : task);
    if (step.kind === "transaction") {
      await session.transaction(async () => {
        await client.query(step.sql);
        if (at === 0) await declare(client, migration);
        await record(at + 1);
      });
      continue;
    }
    if (step.kind === "index") await buildIndex(session, step);
    else {
      const from = (at === nextStep && afterId) || FIRST_ID;
      await inBatches(session, task, step.table, from, async (range) => {
        await runBatch(client, step, range, functions);
        await record(at, range[1]);
      });
    }
    await record(at + 1);
  }
}

/** From this commit on, older processes go by what the migration says of them. */
async function declare(client: ClientBase, migration: Migration): Promise<void> {
  await keepOlderProcessesOut(client, migration);
  await client.query("insert into hookwright.schema_migration (name, run_on, compatible_from) values ($1, now(), $2)", [
    migration.name,
    migration.compatibleFrom,
  ]);
}

/** Walks the table by its ids, with a transaction for each batch. */
async function inBatches(
  session: MigrationSession,
  task: string,
  table: string,
  from: string,
  work: (range: [string, string]) => Promise<void>,
): Promise<void> {
  const ask = async <Row extends object>(sql: string, id: string): Promise<Row | undefined> =>
    (await session.client.query<Row>(sql, [id])).rows[0];
  const count = `select count(*)::float8 as total from hookwright.${table} where id > $1`;
  const nextBatch = `
    select id, n::int as rows
    from (select id, row_number() over (order by id) as n from hookwright.${table} where id > $1 order by id limit ${BATCH_ROWS}) as batch
    order by n desc limit 1`;

  const { total = 0 } = (await session.transaction(() => ask<{ total: number }>(count, from))) ?? {};
  for (let after = from, done = 0; ; done += BATCH_ROWS) {
    const [shown, of] = [done, Math.max(done, total)].map((rows) => rows.toLocaleString("en"));
    session.begin(`${task}, ${shown} of ${of} rows of ${table}`);
    const batch = await session.transaction(async () => {
      const next = await ask<{ id: string; rows: number }>(nextBatch, after);
      if (next) await work([after, next.id]);
      return next;
    });
    // A short batch is the last, or rows that keep coming would never let it end.
    if (batch?.rows !== BATCH_ROWS) return;
    after = batch.id;
  }
}

async function runBatch(
  client: ClientBase,
  { sql, by }: BatchStep,
  range: [string, string],
  functions: BatchFunctions,
): Promise<void> {
  if (!by) return void (await client.query(sql, range));
  const run = functions[by];
  if (!run) throw new Error(`A migration needs the function ${by}, which wasn't given.`);
  await run(client, range);
}
