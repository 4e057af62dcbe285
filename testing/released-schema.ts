import { readFile } from "node:fs/promises";
import { join } from "node:path";
import pg from "pg";
import { withConnection } from "@/lib/foundation/db/connection";
import { knownMigrations, migrationsDir } from "@/lib/foundation/migrations/migration-files";

const RELEASED_MIGRATIONS = 8;

/** Gives an empty database the tables of 0.1.0, its own form of `schema_migration` among them. */
export function installReleasedSchema(url: string): Promise<void> {
  return withConnection(new pg.Client(url), async (client) => {
    await client.query(`
      begin;
      create schema hookwright;
      create table hookwright.schema_migration (id serial primary key, name varchar(255) not null, run_on timestamp not null)`);
    for (const name of (await knownMigrations()).slice(0, RELEASED_MIGRATIONS)) {
      await client.query(await readFile(join(migrationsDir(), `${name}.sql`), "utf8"));
      await client.query("insert into hookwright.schema_migration (name, run_on) values ($1, now())", [name]);
    }
    await client.query("commit");
  });
}
