import { readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { createEmptyDatabase, queryOnce } from "@/testing/database";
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
