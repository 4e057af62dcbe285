import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readRows } from "./read-rows";

const folder = mkdtempSync(join(tmpdir(), "hookwright-rows-"));
const path = join(folder, "rows");
afterAll(() => rmSync(folder, { recursive: true }));

function read(content: string | Buffer) {
  writeFileSync(path, content);
  return readRows(path);
}

const HEADER = "tenant,code,url,events,secret\n";
const ROW = {
  tenant: "acme",
  code: "007",
  url: "https://a.example/x?a=1;2",
  events: ["a.b", "c.*"],
  secret: "'=s3cr3t",
};

test.for([
  ["line 2", `${HEADER}acme,007,${ROW.url},"a.b,c.*",'=s3cr3t`],
  ["line 4", `\n${HEADER}\n acme , 007 , ${ROW.url} , "a.b  c.*" , '=s3cr3t \n,,,,\n`.replaceAll("\n", "\r")],
  [
    "line 3",
    `Tenant, code and "secret"\nSECRET\tUrl\tcode\tEVENTS\ttenant\t\n'=s3cr3t\t${ROW.url}\t007\ta.b, c.*\tacme\t\t\n`,
  ],
  [
    "line 4 (row 3)",
    `\uFEFF"A title\r\nof two lines"\r\n"tenant";"code";"url";"events";"secret"\r\nacme;007;"${ROW.url}";a.b,c.*;'=s3cr3t`,
  ],
  ["line 1", `\uFEFF${JSON.stringify({ ...ROW, description: null, status: " " })}\r\n\r\n`],
  ["line 2", `\n${JSON.stringify({ ...ROW, events: undefined, Events: "a.b c.*" })}`],
])("form %# gives the same row, at %s", async ([place, content]) => {
  expect(await read(content)).toEqual([{ place, row: ROW, problems: {}, isReadable: true }]);
});

test.for([
  ["isn't UTF-8", Buffer.from(`${HEADER}müller,a,b,c`, "latin1")],
  ["isn't UTF-8", Buffer.from(HEADER, "utf16le")],
  ["has no header", "acme,a,https://a.example,*"],
  ["has no header", ""],
  [
    'The column url is there twice. The column events is missing. Is "Enabled" the column status?',
    "tenant,code,url,URL,Event types,Enabled",
  ],
  ["is a JSON list", JSON.stringify([ROW])],
])("a file is refused: %s", async ([message, content]) => {
  await expect(read(content)).rejects.toThrow(message);
});

test("a file past the limit is refused, and a damaged value is named but not shown", async () => {
  writeFileSync(path, "");
  truncateSync(path, 2 ** 30);
  await expect(readRows(path)).rejects.toThrow("over 32 MiB");

  const csv = await read(`${HEADER}"external:1,23E+15",1E+05,u,*,#NAME?\nM\uFFFDller,1e5,u,*,123456789012345000\n`);
  expect(csv.map(({ problems }) => Object.keys(problems).sort())).toEqual([
    ["code", "secret", "tenant"],
    ["secret", "tenant"],
  ]);
  const lines = await read('{"secret": s3cr3t}\n{"secret": 12345678901234567890, "evnts": "a"}');
  expect(lines.map(({ problems }) => problems)).toEqual([
    { "": "It isn't a JSON object. JSON Lines has a whole one on each line." },
    { secret: "Expected text.", evnts: "Unknown field." },
  ]);
});
