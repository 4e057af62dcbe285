import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { addRow, BadFile, columnNamed, toFileRow, unreadableRow, type FileRow } from "./file-rows";
import { readCsv } from "./read-csv";

const MAX_FILE_BYTES = 32 * 1024 * 1024;

function readJsonLine(place: string, line: string): FileRow {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    // The parser's own message quotes the line, which may hold a secret.
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    return unreadableRow(place, { "": "It isn't a JSON object. JSON Lines has a whole one on each line." });
  }
  return toFileRow(
    place,
    Object.entries(value).map(([name, member]) => [columnNamed(name) ?? name, member]),
  );
}

export function readJsonLines(text: string): FileRow[] {
  const rows: FileRow[] = [];
  let number = 0;
  for (const [line] of text.matchAll(/[^\n]*\n?/g)) {
    number += 1;
    if (line.trim()) addRow(rows, readJsonLine(`line ${number}`, line.trim()));
  }
  return rows;
}

/** CSV or JSON Lines, told apart by how they begin. */
export async function readRows(path: string): Promise<FileRow[]> {
  // `end` counts its own byte, so one more than the limit is read at most, even from a pipe.
  const bytes = await buffer(createReadStream(path, { end: MAX_FILE_BYTES })).catch(
    ({ code }: NodeJS.ErrnoException) => {
      throw new BadFile(code === "ENOENT" ? "There is no such file." : `It can't be read (${code}).`);
    },
  );
  if (bytes.length > MAX_FILE_BYTES) throw new BadFile("It is over 32 MiB. Split it.");
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new BadFile('It isn\'t UTF-8 text. Save it as UTF-8: in a spreadsheet, as "CSV UTF-8".');
  }
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  if (/^\s*\[\s*\{/.test(text)) throw new BadFile("It is a JSON list. Put each object on a line: jq -c '.[]' does.");
  if (/^\s*\{/.test(text)) return readJsonLines(text);
  return readCsv(text, (headings) => {
    if (headings.length > 0)
      console.error(`${path}: These columns aren't read: ${JSON.stringify(headings).slice(1, -1)}.`);
  });
}
