import { tenantKey } from "@/lib/configuration/import/among-rows";
import type { Difference, RowResult } from "@/lib/configuration/import/import-schemas";
import type { FileRow } from "./file-rows";

export interface Entry extends FileRow {
  /** The installation's last answer. */
  result?: RowResult;
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Waits until it is written, since the process exits outright. */
export function print(stream: NodeJS.WriteStream, lines: string[]): Promise<unknown> {
  return new Promise((resolve) => stream.write(lines.map((line) => `${line}\n`).join(""), resolve));
}

/** One line that is rewritten on a terminal, and one for each tenth elsewhere. */
export function showProgress(verb: string, total: number): (done: number) => void {
  let shown = 0;
  return (done) => {
    const [text, tenths] = [
      `${verb} ${done.toLocaleString("en")} of ${count(total, "row")}`,
      Math.floor((done * 10) / total),
    ];
    if (process.stderr.isTTY) process.stderr.write(`\r${text}${done === total ? "\n" : ""}`);
    else if (tenths > shown) console.error(text);
    shown = tenths;
  };
}

export function problemLines(path: string, entries: Entry[]): string[] {
  return entries.flatMap(({ place, problems }) =>
    Object.entries(problems).map(([field, problem]) => {
      const column = field.replace(/\.(\d+)$/, (_all, index: string) => `, item ${Number(index) + 1}`);
      return `${path}, ${place}: ${column && `${column}: `}${problem}`;
    }),
  );
}

function describe({ field, stored, given }: Difference): string {
  if (stored === undefined) return field;
  return `${field} (${JSON.stringify(stored)} is stored, the file has ${JSON.stringify(given)})`;
}

export function differs({ result }: Entry): boolean {
  return Boolean(result?.differences.length);
}

/** What there is to say of single rows. */
export function resultLines(path: string, entries: Entry[], showsPublicKeys: boolean): string[] {
  return entries.flatMap(({ place, row, result }) => {
    const { differences = [], notes = [], publicKey } = result ?? {};
    const remarks = [
      ...(differences.length > 0 ? [`It differs in ${differences.map(describe).join(", ")}.`] : []),
      ...notes,
      ...(showsPublicKeys && publicKey && !row.secret ? [`Its public key is ${publicKey}`] : []),
    ];
    return remarks.map((remark) => `${path}, ${place}: ${row.tenant} ${row.code}: ${remark}`);
  });
}

export function summary(entries: Entry[], dryRun: boolean): string {
  const added = entries.filter(({ result }) => !result?.exists);
  const tenants = new Set(added.filter(({ result }) => !result?.tenantId).map(({ row }) => tenantKey(row)));
  const made = `${count(added.length, "webhook")} and ${count(tenants.size, "tenant")}`;
  const existing = `${(entries.length - added.length).toLocaleString("en")} existed already.`;
  const differing = entries.filter(differs).length;
  return [
    dryRun ? `Dry run, so nothing was saved: it would make ${made}.` : `Made ${made}.`,
    existing,
    differing > 0
      ? `What is stored differs from ${count(differing, "row")}, and was left as it is.`
      : "No differences.",
  ].join(" ");
}
