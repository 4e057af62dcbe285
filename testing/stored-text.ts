import type { Installation } from "./installation";

/** Every row of every table, as a dump would show it, with the hex of byte columns turned back into text. */
export async function storedText(app: Installation): Promise<string> {
  const tables = await app.sql(
    "select format('%I.%I', schemaname, tablename) as name from pg_tables where schemaname like 'hookwright%'",
  );
  const rows = [];
  for (const { name } of tables) rows.push(...(await app.sql(`select t::text as row from ${name} t`)));
  return rows
    .map(({ row }) => row)
    .join("\n")
    .replace(/\\x([0-9a-f]+)/g, (_all, hex) => Buffer.from(hex, "hex").toString("latin1"));
}
