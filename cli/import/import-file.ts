import { conflictsAmong, shareTenantFields, signsWithTenantSecret } from "@/lib/configuration/import/among-rows";
import { MAX_ROWS_AT_ONCE, type ImportInput, type ImportRow } from "@/lib/configuration/import/import-schemas";
import { AppError, StartupError } from "@/lib/foundation/errors";
import { Refused, type ApiOptions } from "../api-client";
import { BadFile } from "./file-rows";
import { withInstallation, type Installation } from "./installation";
import { readRows } from "./read-rows";
import { count, differs, print, problemLines, resultLines, showProgress, summary, type Entry } from "./report";
import { openSecretsFiles, type SecretsFiles } from "./secrets-files";

export interface ImportOptions extends ApiOptions {
  dryRun?: boolean;
  generateSecrets?: boolean;
  secretsFile?: string;
}

const EXIT = { done: 0, badFile: 2, differs: 3 };
/** With the largest row on top, a request stays under the API's limit. */
const BATCH_BYTES = 1_000_000;

function* batchesOf(entries: Entry[]): Generator<Entry[]> {
  let [batch, bytes]: [Entry[], number] = [[], 0];
  // The row that makes a tenant gives it its automation secret, so those that have one go first.
  const isFirst = ({ row }: Entry): number => Number(signsWithTenantSecret(row));
  for (const entry of entries.toSorted((one, other) => isFirst(other) - isFirst(one))) {
    bytes += Buffer.byteLength(JSON.stringify(entry.row));
    if (batch.push(entry) < MAX_ROWS_AT_ONCE && bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Gives each entry its `result`. */
async function send(installation: Installation, entries: Entry[], flags: Omit<ImportInput, "rows">): Promise<void> {
  const progress = showProgress(flags.dryRun ? "Checked" : "Imported", entries.length);
  let done = 0;
  for (const batch of batchesOf(entries)) {
    const reply = await installation
      .importRows({ ...flags, rows: batch.map(({ row }) => row) })
      .catch((error: unknown) => {
        if (!(error instanceof AppError || error instanceof Refused) || !error.fields) throw error;
        // Something has changed since the check, such as a profile.
        throw new StartupError(
          error.message.replace(/rows\.(\d+)\./g, (_path, index: string) => `${batch[Number(index)]?.place}: `),
        );
      });
    batch.forEach((entry, index) => (entry.result = reply.rows[index]));
    progress((done += batch.length));
  }
}

async function check(installation: Installation, entries: Entry[], generateSecrets?: boolean): Promise<void> {
  const readable = entries.filter(({ isReadable }) => isReadable);
  await send(installation, readable, { dryRun: true, generateSecrets });
  const conflicts = conflictsAmong(
    readable.map(({ row }) => row),
    (index) => readable[index]?.result?.tenantId,
    (index) => readable[index]?.place ?? "",
  );
  readable.forEach((entry, index) => {
    // A conflict within one request comes back too, but only here does the earlier row have a line.
    const others = Object.entries(entry.result?.problems ?? {}).filter(([, problem]) => !/\brows\.\d/.test(problem));
    // A value that looks damaged is sound if it is the stored one, as in an export.
    const damage = entry.result?.exists && !differs(entry) ? {} : entry.problems;
    entry.problems = { ...Object.fromEntries(others), ...conflicts[index], ...damage };
  });
}

async function store(installation: Installation, entries: Entry[], secrets?: SecretsFiles): Promise<void> {
  const added = entries.filter(({ result }) => !result?.exists);
  if (secrets) {
    const lacking = added.filter(({ result }) => result?.secret);
    secrets.save(lacking.map(({ row, result }) => ({ ...row, secret: result?.secret })));
    for (const entry of lacking) entry.row = secrets.fillIn(entry.row);
    for (const path of secrets.paths) console.error(`Generated secrets are in ${path}. Hand them out, then delete it.`);
  }
  await send(installation, added, { generateSecrets: secrets !== undefined }).catch((error: unknown) => {
    console.error("The import stopped midway. Run it again to add the rest.");
    throw error;
  });
}

async function readEntries(path: string, secrets?: SecretsFiles): Promise<Entry[]> {
  const entries = await readRows(path);
  const rows = shareTenantFields(entries.map(({ row }) => row));
  return entries.map((entry, index) => {
    const row = rows[index] as ImportRow;
    return { ...entry, row: secrets?.fillIn(row) ?? row };
  });
}

/** Answers with the exit code. */
export async function importFile(path: string, options: ImportOptions): Promise<number> {
  const { dryRun = false, generateSecrets = false, secretsFile = `${path}.secrets.jsonl` } = options;
  const secrets = generateSecrets ? openSecretsFiles(secretsFile) : undefined;
  let entries: Entry[];
  try {
    entries = await readEntries(path, secrets);
  } catch (error) {
    if (!(error instanceof BadFile)) throw error;
    console.error(`${path}: ${error.message}`);
    return EXIT.badFile;
  }

  let bad: Entry[] = [];
  await withInstallation(options, async (installation) => {
    await check(installation, entries, generateSecrets);
    bad = entries.filter(({ problems }) => Object.keys(problems).length > 0);
    if (bad.length === 0 && !dryRun) await store(installation, entries, secrets);
  });
  if (bad.length > 0) {
    await print(process.stderr, [
      ...problemLines(path, bad),
      `${count(bad.length, "bad line")}, so nothing was changed.`,
    ]);
    return EXIT.badFile;
  }
  await print(process.stdout, [...resultLines(path, entries, generateSecrets), summary(entries, dryRun)]);
  return entries.some(differs) ? EXIT.differs : EXIT.done;
}
