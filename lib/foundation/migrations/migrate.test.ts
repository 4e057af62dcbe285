import { readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { createEmptyDatabase, createOlderDatabase, queryOnce } from "@/testing/database";
import { migrate } from "./migrate";
import { migrationsDir } from "./schema-version";

async function emptyDatabase(encoding?: string) {
  const database = await createEmptyDatabase(encoding);
  onTestFinished(database.drop);
  return database.url;
}

test("three migrations at once take turns, and touch only Hookwright's schemas", async () => {
  const url = await emptyDatabase();
  await Promise.all([migrate(url), migrate(url), migrate(url)]);

  const applied = await queryOnce(url, "SELECT name || '.sql' AS file FROM hookwright.schema_migration ORDER BY id");
  expect(applied.map((row) => row.file)).toEqual(readdirSync(migrationsDir()).sort());
  const schemas = await queryOnce(url, "SELECT DISTINCT schemaname FROM pg_stat_user_tables ORDER BY 1");
  expect(schemas.map((row) => row.schemaname)).toEqual(["hookwright", "hookwright_jobs"]);
});

test("a database that isn't UTF8 is refused", async () => {
  await expect(migrate(await emptyDatabase("LATIN1"))).rejects.toThrow(/needs a UTF8 database.*LATIN1/);
});

test("webhooks that 0.1.0 stored go on receiving what they subscribed to, and no more of their secrets can be revealed", async () => {
  const { url: databaseUrl, drop } = await createOlderDatabase(6);
  onTestFinished(drop);
  await queryOnce(
    databaseUrl,
    `with tenant as (
       insert into hookwright.tenant (id, slug, name, brand, default_profile, api_version)
       values (gen_random_uuid(), 'acme', 'Acme', 'Acme', 'standard', '1') returning id
     )
     insert into hookwright.tenant_webhook (id, tenant_id, code, events, deleted_at, description, profile, brand, status,
       header_names, timeout_seconds, retry_policy, retry_delays, max_body_bytes, store_response, max_concurrency, ordered)
     select gen_random_uuid(), tenant.id, given.*, '', 'standard', 'Acme', 'ENABLED', '{}', 15, 'STANDARD', '{}', 1, true, 1, false
     from tenant, (values
       ('all', '{*}'::text[], null), ('deleted', '{*}', now()), ('jobs', '{Job.*,job.*,job.done}', null), ('orders', '{order.*}', null)
     ) as given;
     update hookwright.tenant_webhook set profile = 'plugin' where code = 'jobs';
     update hookwright.tenant_webhook set profile = 'callback' where code = 'orders';
     insert into hookwright.signing_secret (id, tenant_id, webhook_id, sealed_value, prefix)
     select gen_random_uuid(), tenant_id, nullif(id, case when code = 'deleted' then id end), '', profile
     from hookwright.tenant_webhook`,
  );

  await migrate(databaseUrl);
  const reached = await queryOnce(
    databaseUrl,
    `select code from hookwright.tenant t, hookwright.subscribers(t.id, hookwright.patterns_of('job.done'), null) as s
     join hookwright.tenant_webhook w on w.id = s.webhook_id order by code`,
  );
  expect(reached).toEqual([{ code: "all" }, { code: "jobs" }]);
  const hidden = await queryOnce(
    databaseUrl,
    "select prefix from hookwright.signing_secret where not revealable order by 1",
  );
  expect(hidden).toEqual([{ prefix: "callback" }, { prefix: "plugin" }]);
});
