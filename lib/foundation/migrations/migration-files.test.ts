import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { QUEUES } from "@/lib/foundation/jobs/queues";
import { createOlderDatabase } from "@/testing/database";
import { migrationsDir, parseMigration, readMigrations, type Migration } from "./migration-files";

const PUBLISH_WRITES = ["webhook_event", "webhook_delivery", "webhook_delivery_open", "event_tag"];
const PUBLISH_READS = ["tenant", "webhook_subscription", "platform_event_type"];
const HISTORY = [...PUBLISH_WRITES, "webhook_delivery_finished", "webhook_execution"];

// A table whose id is a boolean has one row.
const TABLES = `
  select c.oid, relname as name, relfilenode as file,
    (select (seq_scan + coalesce(idx_scan, 0))::int from pg_stat_xact_user_tables where relid = c.oid) as scans,
    array(select mode from pg_locks where relation = c.oid and pid = pg_backend_pid()) as locks,
    array(select format('%s %s', attname, atttypid::regtype) from pg_attribute where attrelid = c.oid and attnum > 0 and not attisdropped) as columns,
    array(select attname::text from pg_attribute where attrelid = c.oid and attnum > 0 and attnotnull and not atthasdef) as required,
    exists (select from pg_attribute where attrelid = c.oid and attname = 'id' and atttypid = 'bool'::regtype) as "hasOneRow"
  from pg_class c where relnamespace = 'hookwright'::regnamespace and relkind in ('r', 'p')`;

/**
 * Runs a migration on empty tables, and goes by the locks that it took and the tables that it read: that is what would
 * take long on full ones. One that stops Hookwright need only spare `hookwright.publish`.
 */
async function faultsOf(client: pg.Client, { compatibleFrom, steps }: Migration): Promise<string[]> {
  const stops = compatibleFrom === null;
  const tables = async () => (await client.query(TABLES)).rows;
  const faults: string[] = [];
  for (const step of steps) {
    if (step.kind === "index") {
      await client.query(
        `create ${step.isUnique ? "unique" : ""} index ${step.name} on ${step.table} ${step.definition}`,
      );
    } else if (step.kind === "batches") {
      if (!step.by && !/\$1[^]*\$2/.test(step.sql)) faults.push(`a batch of ${step.table} ignores its range`);
    } else {
      await client.query("begin");
      const before = await tables();
      await client.query(step.sql);
      const after = await tables();
      await client.query("commit");
      const pairs = before.map((old) => ({ old, now: after.find(({ oid }) => oid === old.oid) }));
      const kept = pairs.filter(({ now }) => now);
      const holds = ({ old: { name }, now: { locks } }) =>
        locks.some((mode) =>
          !stops || PUBLISH_WRITES.includes(name)
            ? !/^(AccessShare|RowShare|ShareUpdateExclusive)Lock/.test(mode)
            : PUBLISH_READS.includes(name) && mode === "AccessExclusiveLock",
        );
      const held = kept.filter(({ old }) => !old.hasOneRow).find(holds);
      for (const { old, now } of kept) {
        const matters = stops ? HISTORY.includes(old.name) : !old.hasOneRow;
        if (held && matters && now.scans > old.scans) faults.push(`reads ${old.name} while it holds ${held.old.name}`);
        // An older snapshot finds a rewritten table empty.
        if (now.file !== old.file && (!stops || [...PUBLISH_READS, ...PUBLISH_WRITES].includes(old.name)))
          faults.push(`rewrites ${old.name}`);
      }
      for (const { old, now } of compatibleFrom === "0000" ? pairs : []) {
        const breaks =
          now?.name !== old.name ||
          old.columns.some((column) => !now.columns.includes(column)) ||
          now.required.some((column) => !old.required.includes(column));
        if (breaks) faults.push(`breaks older versions' use of ${old.name}`);
      }
    }
  }
  return faults;
}

test("each migration since 0.1.0 says whether it is compatible, and holds nobody up for as long as a table takes", async () => {
  const database = await createOlderDatabase();
  onTestFinished(database.drop);
  const client = await new pg.Client(database.url).on("error", () => {}).connect();
  await client.query("set search_path = hookwright");
  for (const migration of (await readMigrations()).slice(8)) {
    const { name } = migration;
    expect(readFileSync(`${migrationsDir()}/${name}.sql`, "utf8"), name).toMatch(/^-- compatible: /);
    expect(await faultsOf(client, migration), name).toEqual([]);
  }

  for (const [compatible, sql, fault] of [
    ["yes", "create index on audit_entry (action)", "reads audit_entry"],
    ["no", "create index on webhook_delivery (attempts)", "reads webhook_delivery_"],
    ["no", "update webhook_event set api_version = '2'", "reads webhook_event"],
    ["no", "alter table tenant add a int; select count(*) from webhook_execution", "while it holds tenant"],
    ["no", "alter table tenant add b uuid default gen_random_uuid()", "rewrites tenant"],
    ["yes", "alter table api_key add check (name <> '')", "reads api_key"],
    ["yes", "-- step: batches of hookwright.tenant\nupdate tenant set a = 1", "ignores its range"],
    ["yes", "alter table tenant drop a", "breaks older"],
    ["yes", "alter table api_key alter created_at drop default", "breaks older"],
    ["from 0001", "alter table tenant drop b", null],
    [
      "yes",
      "alter table api_key add constraint c check (prefix <> '') not valid;\n-- step: transaction\nalter table api_key validate constraint c",
      null,
    ],
  ]) {
    const faults = await faultsOf(client, parseMigration("9000_x", `-- compatible: ${compatible}\n${sql}`));
    expect(faults.join() || null, sql).toEqual(fault && expect.stringContaining(fault));
  }
});

// Processes wait for migrations, not for queues, and pg-boss starts on no schema but its own. So add a migration, if only
// an empty one, with a change to these: a compatible one for a new queue, an incompatible one for pg-boss's schema.
test("the job queues change only together with a migration", () => {
  expect(createRequire(import.meta.url)("pg-boss/package.json").pgboss.schema).toBe(48);
  expect(QUEUES.map(({ name }) => name)).toEqual(["lane", "mail", "watch-failing-webhooks", "tend-secrets", "purge"]);
});

test("a file reads the same however it was saved, and a slip in it is named", () => {
  const text =
    "-- compatible: yes\nselect 1;\n-- step: indexes\n-- Why; and how.\ncreate index concurrently a\n  on hookwright.b (c); -- Last.\n";
  const clean = parseMigration("1_x", text);
  expect(clean).toMatchObject({ compatibleFrom: "0000", steps: [{}, { name: "a", table: "b", definition: "(c)" }] });
  expect(
    parseMigration("1_x", `\ufeff${text.replaceAll("\n", "\r\n").replace("step: indexes", "STEP:Indexes ")}`),
  ).toEqual(clean);
  for (const slip of ["yes", "indexes", "concurrently"]) {
    expect(() => parseMigration("1_x", text.replace(slip, "oops"))).toThrow(/1_x has ".*oops/);
  }
});
