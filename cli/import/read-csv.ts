import { CsvError, parse } from "csv-parse/sync";
import { COLUMNS, type Column } from "@/lib/configuration/import/import-schemas";
import type { FieldProblems } from "@/lib/foundation/errors";
import { addRow, BadFile, columnNamed, toFileRow, unreadableRow, type FileRow } from "./file-rows";
import { unescapeFormula } from "./formulas";

const MAX_LINES_ABOVE_HEADER = 100;
/** A spreadsheet may save every one of its 1,048,576 rows, empty or not. */
const MAX_LINES = 1_100_000;
const MAX_ROW_BYTES = 200_000;
const NEEDED: Column[] = ["tenant", "code", "url", "events"];
const MUST_BE_EXACT: Column[] = ["tenant", "code", "secret"];
/** To pass over one of these could enable a webhook, or sign in a way that its receiver doesn't know. */
const LOOKALIKES: Partial<Record<Column, RegExp>> = {
  status: /\bsta[tu]|abled|activ|paus/i,
  profile: /prof|format/i,
  secret: /se[cr]{2}e|key|token/i,
};

interface Header {
  /** Where its line begins in the text. */
  offset: number;
  delimiter: string;
}

/** The line with the most of our headings. What stands between them is the delimiter, so `sep=;` needs no reading. */
function findHeader(text: string): Header {
  let best: Header | undefined;
  let [most, offset] = [1, 0];
  for (const line of text.split("\n", MAX_LINES_ABOVE_HEADER)) {
    for (const delimiter of [",", ";", "\t", "|"]) {
      const { length } = line.split(delimiter, 100).filter((cell) => columnNamed(cell.replaceAll('"', "")));
      if (length > most) [best, most] = [{ offset, delimiter }, length];
    }
    offset += line.length + 1;
  }
  if (!best) throw new BadFile(`It has no header. Start with a line such as: ${COLUMNS.join(",")}`);
  return best;
}

/** Headings that aren't ours are passed over. Answers with those. */
function checkHeadings(place: string, headings: string[]): string[] {
  const columns = headings.map(columnNamed);
  const others = headings.filter((heading, index) => heading.trim() && !columns[index]);
  const problems = COLUMNS.flatMap((column) => {
    const times = columns.filter((each) => each === column).length;
    if (times > 0) return times > 1 ? `The column ${column} is there twice.` : [];
    if (NEEDED.includes(column)) return `The column ${column} is missing.`;
    const lookalike = others.find((heading) => LOOKALIKES[column]?.test(heading));
    return lookalike ? `Is ${JSON.stringify(lookalike)} the column ${column}? Rename or remove it.` : [];
  });
  if (problems.length > 0) throw new BadFile(`${place}: ${problems.join(" ")} The columns are ${COLUMNS.join(", ")}.`);
  return others;
}

function damageTo(column: Column, cell: string): string | undefined {
  const advice = "Take it from its source again, into a column that is formatted as text.";
  if (/^#(NAME\?|N\/A|(REF|VALUE|NUM|NULL|DIV\/0|ERROR|SPILL)!)$|^Err:5\d\d$/.test(cell)) {
    return `A spreadsheet took this for a formula, and left its error in its place. ${advice}`;
  }
  const isScientific = /^(external:)?-?\d([.,]\d+)?E[+-]\d+$/.test(cell) || /^-?\d[.,]\d+e\+\d+$/.test(cell);
  // A spreadsheet keeps 15 digits of a number.
  const isRounded = column === "secret" && /^[1-9]\d{14}0{3,}$/.test(cell);
  if (MUST_BE_EXACT.includes(column) && (isScientific || isRounded)) {
    return `A spreadsheet took this for a number, as in 1.23E+15, and digits may be lost. ${advice}`;
  }
}

function readRecord(place: string, headings: string[], cells: string[]): FileRow {
  if (cells.some((cell, index) => cell.trim() && !headings[index]?.trim())) {
    return unreadableRow(place, { "": 'It has a value under no heading. Put a list in quotes: "a.b,c.d".' });
  }
  const problems: FieldProblems = {};
  const values = headings.flatMap((heading, index): [Column, string][] => {
    const [column, cell] = [columnNamed(heading), cells[index]?.trim()];
    if (!column || !cell) return [];
    const damage = damageTo(column, cell);
    if (damage) problems[column] = damage;
    // No export has secrets, so an apostrophe is part of one.
    return [[column, column === "secret" ? cell : unescapeFormula(cell)]];
  });
  return toFileRow(place, values, problems);
}

function lineBreaksIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count += 1;
  return count;
}

/** CSV as spreadsheets save it, with "\n" for every line end. */
export function readCsv(text: string, onIgnored: (headings: string[]) => void): FileRow[] {
  if (lineBreaksIn(text) > MAX_LINES) throw new BadFile(`It has over ${MAX_LINES.toLocaleString("en")} lines.`);
  const { offset, delimiter } = findHeader(text);
  const above = text.slice(0, offset);
  // An editor counts lines. A spreadsheet counts rows: a cell may span lines, and `sep=;` isn't shown.
  let line = 1 + lineBreaksIn(above);
  let sheetRow = 1 + lineBreaksIn(above.replace(/^"?sep=.*\n|"[^"]*"/gi, ""));
  function placeAfter(emptyLines: number): string {
    return `line ${line + emptyLines}${sheetRow === line ? "" : ` (row ${sheetRow + emptyLines})`}`;
  }

  const rows: FileRow[] = [];
  let headings: string[] | undefined;
  try {
    parse(text.slice(offset), {
      delimiter,
      record_delimiter: "\n",
      trim: true,
      relax_column_count: true,
      skip_empty_lines: true,
      max_record_size: MAX_ROW_BYTES,
      on_record(cells, { empty_lines: emptyLines }) {
        const [place, content] = [placeAfter(emptyLines), cells.join("")];
        if (!headings) onIgnored(checkHeadings(place, (headings = cells)));
        else if (content.trim()) addRow(rows, readRecord(place, headings, cells));
        line += 1 + lineBreaksIn(content);
        sheetRow += 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The parser's own message quotes the cell, which may be a secret.
    const problem =
      error.code === "CSV_MAX_RECORD_SIZE"
        ? `The row is over ${MAX_ROW_BYTES / 1000} kB, or a quote in it is never closed.`
        : 'A quote is out of place or never closed. Put the whole cell in quotes, and write "" for a quote within it.';
    addRow(rows, unreadableRow(placeAfter(Number(error.empty_lines)), { "": `${problem} The rest wasn't read.` }));
  }
  return rows;
}
