import pg from "pg";
import { expect, test, type TestContext } from "vitest";
import { createEmptyDatabase, createOlderDatabase, createTestDatabase, queryOnce } from "@/testing/database";
import { startInstallation } from "@/testing/installation";
import { newTenant, POLLING } from "@/testing/tenant";
import { migrate, type MigrateOptions } from "./migrate";
import { knownMigrations, lastMigration, parseMigration, readMigrations } from "./migration-files";
import { requireCurrentSchema, requireUsableSchema } from "./schema-version";

const ACME =
  "insert into hookwright.tenant (id, slug, name, brand, default_profile, api_version) values (gen_random_uuid(), 'acme', '', '', 'standard', '1')";
const PUBLISH = "select hookwright.publish('acme', 'a', '1', gen_random_uuid()::text)";

/** A database, and sessions on it, that end with the test. */
async function open({ onTestFinished }: TestContext, create = createTestDatabase) {
  const { url, drop } = await create();
  onTestFinished(drop);
  async function connect(name = "host") {
    const client = new pg.Client({ connectionString: url, application_name: name }).on("error", () => {});
    return client.connect();
  }
  return { url, connect, sql: (text: string) => queryOnce(url, text) };
}

/** Migrates as a version would that has these files as well. */
async function migrateNewer(url: string, files: string[], options: MigrateOptions = {}) {
  const newer = files.map((text, n) => parseMigration(`900${n}_newer`, text));
  return migrate(url, { report() {}, ...options, migrations: [...(await readMigrations()), ...newer] });
}

function listen() {
  const lines: string[] = [];
  return { report: (line: string) => void lines.push(line), said: () => lines.join("\n") };
}

test.concurrent("three migrations at once take turns, and touch only Hookwright's schemas", async (context) => {
  const { url, sql } = await open(context, createOlderDatabase);
  // With a row, indexes are built concurrently, which would deadlock with one who waits in a statement.
  await sql(`${ACME}; ${PUBLISH}`);
  await Promise.all([1, 2, 3].map(() => migrate(url, { report() {} })));

  const applied = await sql("select name from hookwright.schema_migration where next_step is null order by id");
  expect(applied.map(({ name }) => name)).toEqual(await knownMigrations());
  const schemas = await sql("select distinct schemaname from pg_stat_user_tables order by 1");
  expect(schemas.map((row) => row.schemaname)).toEqual(["hookwright", "hookwright_jobs"]);
});

test.concurrent("a database that isn't UTF8 is refused", async (context) => {
  const { url } = await open(context, () => createEmptyDatabase("LATIN1"));
  await expect(migrate(url)).rejects.toThrow(/needs a UTF8 database.*LATIN1/);
});

test.concurrent(
  "the upgrade from 0.1.0 may stop after any step, and a host publishes all the while",
  async (context) => {
    const { url, sql, connect } = await open(context, createOlderDatabase);
    await sql(
      `${ACME}; insert into hookwright.webhook_subscription select id, '*', id from hookwright.tenant; ${PUBLISH}`,
    );
    const [host, worker] = [await connect(), await connect("hookwright-worker-jobs")];
    await expect(migrate(url)).rejects.toThrow(/0009_\w+ can't run beside older.*session \d+ \(hookwright-worker-jobs/);
    await worker.end();

    const migrations = await readMigrations();
    const stops = migrations.slice(8).flatMap(({ name, steps }) => steps.map((step, at) => ({ name, at, step })));
    for (const [n, stop] of stops.entries()) {
      const failing = migrations.map(({ steps, ...rest }) => ({
        ...rest,
        steps: rest.name === stop.name ? steps.with(stop.at, { kind: "transaction", sql: "select 1 / 0" }) : steps,
      }));
      // A snapshot from before the step, unless the step would wait for it.
      await host.query(
        stops[n - 1]?.step.kind === "index" ? "begin" : "begin isolation level repeatable read; select 1",
      );
      await expect(migrate(url, { migrations: failing })).rejects.toThrow(
        `Migration ${stop.name} failed: division by zero`,
      );
      await host.query(`${PUBLISH}; commit`);
    }
    await expect(requireUsableSchema(host)).rejects.toThrow(/lacks migrations.*Run `hookwright migrate`/);
    await migrate(url);

    expect(
      await sql("select from hookwright.webhook_event e join hookwright.webhook_delivery_open d on d.event_id = e.id"),
    ).toHaveLength(stops.length + 1);
    const indexes = `select pg_get_indexdef(indexrelid), indisvalid from pg_index join pg_class c on c.oid = indexrelid
    where relnamespace = 'hookwright'::regnamespace order by relname`;
    expect(await sql(indexes)).toEqual(await (await open(context)).sql(indexes));
  },
);

test.concurrent(
  "the views that would stop the upgrade from 0.1.0 are named before anything changes",
  async (context) => {
    const { url, sql } = await open(context, createOlderDatabase);
    const views = await sql(
      `select format('create view %I as select %I from hookwright.%I', concat_ws('_', 'v', table_name, column_name), column_name, table_name) as text
     from information_schema.columns where table_schema = 'hookwright'`,
    );
    await sql(views.map(({ text }) => text).join(";"));
    const refusal = await migrate(url).catch((error) => error.message);
    const [, named] = /drop them first: ([^.]*)\. /.exec(refusal)!;
    expect(named.split(", ")).toHaveLength(12);
    expect(await sql("select from hookwright.schema_migration")).toHaveLength(8);
    await sql(`drop view ${named}`);
    await migrate(url, { report() {} });
  },
);

test("processes work and start on a newer schema that is compatible, and keep out a migration that isn't", async ({
  onTestFinished,
}) => {
  const app = await startInstallation();
  onTestFinished(app.stop);
  const url = app.settings.databaseUrl;
  const tenant = await newTenant(app);
  await tenant.addWebhook();
  const deliver = async () => tenant.deliveryWhen(await tenant.publish(), { status: "SUCCESS" });
  await deliver();

  const tables = await app.sql(
    "select relname from pg_class where relnamespace = 'hookwright'::regnamespace and relkind in ('r', 'p') and not relispartition",
  );
  const widen = tables
    .map(({ relname }) => `alter table ${relname} add novelty text;`)
    .join("\n-- step: transaction\n");
  const files = [`-- compatible: yes\n${widen}`, `-- compatible: from ${(await lastMigration()).slice(0, 4)}`];
  await migrateNewer(url, files);
  await deliver();

  await app.services.boss.createQueue("newer");
  await app.services.boss.schedule("newer", "0 0 1 1 *");
  await migrate(url);
  await requireCurrentSchema(app.services.pool);
  expect(await app.services.boss.getSchedules()).toContainEqual(expect.objectContaining({ name: "newer" }));

  const refusals = ["-- compatible: no", "-- compatible: from 9000", ""].map(async (header) => {
    const migrating = migrateNewer(url, [...files, "-- compatible: yes", header]);
    await expect(migrating).rejects.toThrow(
      new RegExp(`9003_newer can't run beside.* worker on \\S+ \\(pid ${process.pid}\\)`),
    );
  });
  await Promise.all(refusals);
  expect(await app.sql("select from hookwright.schema_migration where name > '9002'")).toEqual([]);
});

test.concurrent(
  "an incompatible migration yields to a process that starts meanwhile, or else bars it from its first step on",
  async (context) => {
    const { url, connect } = await open(context);
    const host = await connect();
    const register = `insert into process values (gen_random_uuid(), 'web', 'elm', 7, '0.2.0', '${await lastMigration()}', '{}', '', 0, now())`;
    await expect(migrateNewer(url, [register])).rejects.toThrow("web on elm (pid 7), version 0.2.0");
    await requireUsableSchema(host);

    await expect(migrateNewer(url, ["-- step: transaction\nselect 1 / 0"])).rejects.toThrow("division by zero");
    for (const start of [() => migrate(url), () => requireCurrentSchema(host)]) {
      await expect(start()).rejects.toThrow(/newer version.*9000_newer.*Upgrade/);
    }
  },
);

test.concurrent(
  "a migration gives way to publishers, says whom it waits for, and holds up no older process",
  async (context) => {
    const { url, sql, connect } = await open(context);
    await sql(ACME);
    const [idler, host] = [await connect("billing"), await connect()];
    await idler.query(`begin; ${PUBLISH}`);
    const files = ["-- compatible: yes\n-- step: transaction\nalter table webhook_event add novelty text"];
    const [first, second, stop] = [listen(), listen(), new AbortController()];
    const migrating = migrateNewer(url, files, first);
    await context.expect
      .poll(first.said, POLLING)
      .toMatch(
        /9000_newer, step 2 of 2: waiting for .*\(billing, .*in a transaction for.* of hookwright.webhook_event/,
      );

    await host.query(`set lock_timeout = '10s'; ${PUBLISH}`);
    await Promise.all([migrate(url), requireCurrentSchema(host)]);
    const waiting = migrateNewer(url, files, { ...second, signal: stop.signal });
    await context.expect
      .poll(second.said, POLLING)
      .toMatch(/9000_newer: the migration lock is held by .*hookwright-migrate/);
    stop.abort();
    await expect(waiting).rejects.toMatchObject({ name: "AbortError" });

    await idler.query("commit");
    await migrating;
    expect(await sql("select novelty from hookwright.webhook_event")).toHaveLength(2);
  },
);

test.concurrent("a transaction's short waits for several locks count together", async (context) => {
  const { url, sql, connect } = await open(context);
  const holder = await connect();
  await holder.query("create sequence public.tries; select pg_advisory_lock(n) from generate_series(1, 12) as n");
  const lockAll = "select nextval('public.tries'); select pg_advisory_xact_lock(n) from generate_series(1, 12) as n";
  const unlockInTurn = `do $$ begin
    while not (select is_called from public.tries) loop perform pg_sleep(0.01); end loop;
    perform pg_sleep(0.08), pg_advisory_unlock(n) from generate_series(1, 12) as n;
  end $$`;
  await Promise.all([holder.query(unlockInTurn), migrateNewer(url, [lockAll])]);
  expect(await sql("select last_value > 1 as retried from public.tries")).toEqual([{ retried: true }]);
});

test.concurrent("a fill and an index build that were cut off go on where they stopped", async (context) => {
  const { url, sql, connect } = await open(context);
  await sql(`insert into hookwright.webhook_delivery (id, tenant_id, webhook_id, event_id, event_type, status, next_attempt_at, finished_at, created_at)
    select id, id, id, id, 'a', n % 2 * 2, case when n % 2 = 0 then now() end, case when n % 2 = 1 then now() end, now()
    from generate_series(1, 2500) as n, lateral (select lpad(n::text, 32, '0')::uuid as id) as made`);
  const files = [
    `-- compatible: yes
     alter table hookwright.webhook_delivery add fills integer not null default 0;
     -- step: batches of hookwright.webhook_delivery by fill
     -- step: indexes
     create index concurrently by_fills on hookwright.webhook_delivery (fills);`,
  ];
  const [holder, stop] = [await connect("holder"), Promise.withResolvers<void>()];
  const run = (report, before = async (_after: string) => {}) =>
    migrateNewer(url, files, {
      report,
      prepare: async () => ({
        async fill(client, range) {
          await client.query("update webhook_delivery set fills = fills + 1 where id > $1 and id <= $2", range);
          await before(range[0]);
        },
      }),
    });
  const cutOff = `select pg_terminate_backend(pid, 10000) from pg_stat_activity
    where datname = current_database() and application_name = 'hookwright-migrate'`;

  const filling = listen();
  const first = run(filling.report, async (after) => void (after.endsWith("1000") && (await stop.promise))).catch(
    () => "cut off",
  );
  await context.expect.poll(filling.said, POLLING).toContain("step 2 of 3, 1,000 of 2,500 rows of webhook_delivery");
  await sql(cutOff);
  stop.resolve();
  expect(await first).toBe("cut off");

  await holder.query("begin isolation level repeatable read; select 1");
  const building = listen();
  const second = run(building.report).catch(() => "cut off");
  await context.expect.poll(building.said, POLLING).toMatch(/building by_fills: waiting for .*\(holder/);
  await sql(cutOff);
  expect(await second).toBe("cut off");
  const invalid =
    "select relname as name from pg_index join pg_class c on c.oid = indexrelid where not indisvalid order by 1";
  expect(await sql(invalid)).toEqual([{ name: "by_fills" }, { name: "by_fills_finished" }]);

  await holder.end();
  await run(() => {});
  expect(await sql(invalid)).toEqual([]);
  expect(await sql("select fills, count(*)::int from hookwright.webhook_delivery group by 1")).toEqual([
    { fills: 1, count: 2500 },
  ]);
});
