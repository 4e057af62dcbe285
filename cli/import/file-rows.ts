// What CSV and JSON Lines have in common.
import { COLUMNS, importRow, type Column, type ImportRow } from "@/lib/configuration/import/import-schemas";
import { AppError, type FieldProblems } from "@/lib/foundation/errors";
import { validate } from "@/lib/foundation/schemas/validate";

const MAX_ROWS = 100_000;

/** The file can't be read as rows at all. */
export class BadFile extends Error {}

export interface FileRow {
  /** Such as "line 7". */
  place: string;
  /** Empty where the line can't be read as a row. */
  row: ImportRow;
  problems: FieldProblems;
  isReadable: boolean;
}

const COLUMNS_BY_HEADING = new Map(COLUMNS.map((column) => [column.toLowerCase(), column]));

export function columnNamed(heading: string): Column | undefined {
  return COLUMNS_BY_HEADING.get(heading.toLowerCase().replace(/[\s_-]/g, ""));
}

export function unreadableRow(place: string, problems: FieldProblems): FileRow {
  return { place, row: {}, problems, isReadable: false };
}

/** A value that is blank or null is left out. */
export function toFileRow(
  place: string,
  values: [column: string, value: unknown][],
  problems: FieldProblems = {},
): FileRow {
  const given: Record<string, unknown> = Object.fromEntries(
    values
      .map(([column, value]) => [column, typeof value === "string" ? value.trim() : value] as const)
      .filter(([, value]) => value !== "" && value !== null),
  );
  for (const [column, value] of Object.entries(given)) {
    if (typeof value !== "string" || !value.includes("\uFFFD")) continue;
    problems[column] = "It has \uFFFD for a letter that was lost when the text was read in the wrong encoding.";
  }
  if (typeof given.events === "string") given.events = given.events.split(/[\s,]+/).filter(Boolean);
  try {
    return { place, row: validate(importRow, given), problems, isReadable: true };
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    return unreadableRow(place, { ...problems, ...error.fields });
  }
}

export function addRow(rows: FileRow[], row: FileRow): void {
  if (rows.push(row) > MAX_ROWS) throw new BadFile(`It has over ${MAX_ROWS.toLocaleString("en")} rows. Split it.`);
}
