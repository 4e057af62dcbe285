import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createTestDatabase, queryOnce } from "@/testing/database";

const SCALARS = {
  Float: "float8",
  String: "text",
  Int: "int4",
  BigInt: "int8",
  Boolean: "bool",
  Bytes: "bytea",
  Json: "jsonb",
};
const NATIVE = { Uuid: "uuid", Timestamptz: "timestamptz", SmallInt: "int2", Json: "json", VarChar: "varchar" };

const source = readdirSync("prisma/models")
  .map((file) => readFileSync(`prisma/models/${file}`, "utf8"))
  .join("\n");
const blocks = Array.from(source.matchAll(/^(model|enum) (\w+) \{\n(.*?)^\}/gms), ([, kind, name, body]) => ({
  kind,
  name,
  stored: /@@map\("(\w+)"\)/.exec(body)[1],
  lines: body
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => /^\w/.test(line)),
}));

function columnsOf({ stored, lines }) {
  return lines.flatMap((line) => {
    const [, field, type, mark] = /^(\w+)\s+(\w+)(\?|\[\])?/.exec(line);
    const declared = blocks.find(({ name }) => name === type);
    if (declared?.kind === "model") return [];
    const sqlType = declared?.stored ?? NATIVE[/@db\.(\w+)/.exec(line)?.[1]] ?? SCALARS[type];
    const column = /@map\("(\w+)"\)/.exec(line)?.[1] ?? field;
    return `${stored}.${column} ${mark === "[]" ? "_" : ""}${sqlType}${mark === "?" ? " null" : ""}`;
  });
}

test("Prisma's models and the migrations describe the same tables and enums", async ({ onTestFinished }) => {
  const database = await createTestDatabase();
  onTestFinished(database.drop);
  // A Prisma list can't be optional. It reads null as empty.
  const migrated = await queryOnce(
    database.url,
    `select table_name || '.' || column_name || ' ' || udt_name
       || case when is_nullable = 'YES' and data_type <> 'ARRAY' then ' null' else '' end as line
     from information_schema.columns
     where table_schema = 'hookwright' and table_name not like '%migration%'
       and table_name not in (select relname from pg_class where relispartition)
     union all
     select typname || ' = ' || enumlabel from pg_enum join pg_type t on t.oid = enumtypid
     where typnamespace = 'hookwright'::regnamespace`,
  );
  const modelled = blocks.flatMap((block) =>
    block.kind === "model" ? columnsOf(block) : block.lines.map((label) => `${block.stored} = ${label}`),
  );
  expect(modelled.sort()).toEqual(migrated.map(({ line }) => line).sort());
});
