// The format of prisma/migrations, which docs/architecture.md describes.
import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { StartupError } from "@/lib/foundation/errors";
import { packageRoot } from "@/lib/foundation/settings/standard-folders";

export interface IndexStep {
  kind: "index";
  isUnique: boolean;
  name: string;
  table: string;
  /** All that follows the table's name. */
  definition: string;
}

export interface BatchStep {
  kind: "batches";
  table: string;
  sql: string;
  /** Names code that is run in place of the SQL. */
  by: string | undefined;
}

type Step = { kind: "transaction"; sql: string } | BatchStep | IndexStep;

export interface Migration {
  name: string;
  /** A process that doesn't know this migration may go on if it knows the one with this number. Null if none may. */
  compatibleFrom: string | null;
  /** The first is a transaction, if only an empty one. */
  steps: Step[];
}

export const EVERY_VERSION = "0000";

const CREATE_INDEX = /^create\s+(unique\s+)?index\s+concurrently\s+(\w+)\s+on\s+hookwright\.(\w+)\s*(.+)$/is;

export function migrationsDir(): string {
  return join(packageRoot(), "prisma", "migrations");
}

let known: Promise<string[]> | undefined;

/** The names of this version's migrations, in order. Read once, since an upgrade may replace the files under a process. */
export function knownMigrations(): Promise<string[]> {
  return (known ??= readdir(migrationsDir()).then((files) =>
    files.flatMap((file) => (/^\d.*\.sql$/.test(file) ? basename(file, ".sql") : [])).sort(),
  ));
}

export async function lastMigration(): Promise<string> {
  return (await knownMigrations()).at(-1) ?? "";
}

export async function readMigrations(): Promise<Migration[]> {
  const read = async (name: string): Promise<Migration> =>
    parseMigration(name, await readFile(join(migrationsDir(), `${name}.sql`), "utf8"));
  return Promise.all((await knownMigrations()).map(read));
}

export function parseMigration(name: string, text: string): Migration {
  function refuse(what: string, expected: string): never {
    throw new StartupError(`Migration ${name} has "${what}", where it should have ${expected}.`);
  }

  function stepsOf(how: string, sql: string): Step[] {
    if (/^transaction$/i.test(how)) return [{ kind: "transaction", sql }];
    const [, table, by] = /^batches\s+of\s+hookwright\.(\w+)(?:\s+by\s+(\w+))?$/i.exec(how) ?? [];
    if (table) return [{ kind: "batches", table, sql, by }];
    if (!/^indexes$/i.test(how)) refuse(`step: ${how}`, "transaction, indexes or batches of hookwright.TABLE");
    const statements = sql.replace(/^\s*--.*/gm, "").split(/;[ \t]*(?:--.*)?$/m);
    return statements.flatMap((statement): Step[] => {
      if (statement.trim() === "") return [];
      const [, unique, index, on, definition] = CREATE_INDEX.exec(statement.trim()) ?? [];
      if (!index || !on || !definition) refuse(statement.trim(), "create index concurrently NAME on hookwright.TABLE");
      return [{ kind: "index", isUnique: Boolean(unique), name: index, table: on, definition }];
    });
  }

  const [first = "", ...rest] = text
    .trimStart()
    .replaceAll("\r\n", "\n")
    .split(/^[ \t]*--[ \t]*step[ \t]*:(.*)$/im);
  const steps = stepsOf("transaction", first);
  for (let at = 0; at < rest.length; at += 2) steps.push(...stepsOf(rest[at]?.trim() ?? "", rest[at + 1] ?? ""));

  const declared = /^[ \t]*--[ \t]*compatible[ \t]*:(.*)$/im.exec(first)?.[1]?.trim().toLowerCase() ?? "no";
  if (declared === "no") return { name, compatibleFrom: null, steps };
  const from = declared === "yes" ? EVERY_VERSION : /^from\s+(\d{4})$/.exec(declared)?.[1];
  return { name, compatibleFrom: from ?? refuse(`compatible: ${declared}`, "yes, no or from NUMBER"), steps };
}

/** Whether a process whose last migration is `lastKnown` may run after one that it doesn't know. */
export function isCompatible({ compatibleFrom }: Pick<Migration, "compatibleFrom">, lastKnown: string): boolean {
  return compatibleFrom !== null && lastKnown >= compatibleFrom;
}
