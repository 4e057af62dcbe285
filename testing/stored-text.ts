import { unpackHeaders } from "@/lib/delivery/sending/stored-headers";
import type { Installation } from "./installation";

/** Every row of every table, as a dump would show it, with the hex of byte columns turned back into text and headers unpacked. */
export async function storedText(app: Installation): Promise<string> {
  const tables = await app.sql(
    "select format('%I.%I', schemaname, tablename) as name from pg_tables where schemaname like 'hookwright%'",
  );
  const rows = [];
  for (const { name } of tables) rows.push(...(await app.sql(`select t::text as row from ${name} t`)));
  const headers = await app.sql(
    "select unnest(array[request_headers, response_headers]) as packed from hookwright.webhook_execution",
  );
  rows.push(...headers.map(({ packed }) => ({ row: JSON.stringify(unpackHeaders(packed)) })));
  return rows
    .map(({ row }) => row)
    .join("\n")
    .replace(/\\x([0-9a-f]+)/g, (_all, hex) => Buffer.from(hex, "hex").toString("latin1"));
}
