// A generated secret is on disk before it is in the database, so no interruption can lose one that can't be revealed
// later. A file is never changed: a later run uses what it holds, and puts any further secrets in the next one.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { signsWithTenantSecret, tenantKey, webhookKey } from "@/lib/configuration/import/among-rows";
import type { ImportRow } from "@/lib/configuration/import/import-schemas";
import { StartupError } from "@/lib/foundation/errors";
import { readJsonLines } from "./read-rows";

export interface SecretsFiles {
  /** Those that exist. */
  paths: string[];
  /** The row, with the secret that was generated for it if it has none. */
  fillIn(row: ImportRow): ImportRow;
  /** Saves those of these rows' secrets that no file has a place for yet. */
  save(rows: ImportRow[]): void;
}

function keyOf(row: ImportRow): string {
  return webhookKey(tenantKey(row), signsWithTenantSecret(row) ? "" : row.code);
}

export function openSecretsFiles(firstPath: string): SecretsFiles {
  const paths: string[] = [];
  const secrets = new Map<string, string>();
  const nextPath = (): string =>
    paths.length === 0 ? firstPath : firstPath.replace(/(\.\w+)?$/, `-${paths.length + 1}$&`);

  function readNewFiles(): void {
    for (let path = nextPath(); existsSync(path); path = nextPath()) {
      for (const { place, row } of readJsonLines(readFileSync(path, "utf8"))) {
        if (!row.secret) throw new StartupError(`${path}, ${place}: This isn't a file of generated secrets.`);
        if (!secrets.has(keyOf(row))) secrets.set(keyOf(row), row.secret);
      }
      paths.push(path);
    }
  }

  function save(rows: ImportRow[]): void {
    const unsaved = new Map(rows.filter((row) => !secrets.has(keyOf(row))).map((row) => [keyOf(row), row]));
    if (unsaved.size === 0) return;
    const lines = unsaved
      .values()
      .map(({ tenant, code, profile, secret }) => `${JSON.stringify({ tenant, code, profile, secret })}\n`);
    const path = nextPath();
    try {
      writeFileSync(path, [...lines].join(""), { flag: "wx", mode: 0o600, flush: true });
    } catch (error) {
      // If another run was first, its secrets are the ones to use.
      const { code } = error as NodeJS.ErrnoException;
      if (code !== "EEXIST" || !existsSync(path)) {
        throw new StartupError(`${path} can't be written (${code}), so nothing was changed. Use --secrets-file.`);
      }
    }
    readNewFiles();
    save(rows);
  }

  readNewFiles();
  return { paths, save, fillIn: (row) => ({ ...row, secret: row.secret ?? secrets.get(keyOf(row)) }) };
}
