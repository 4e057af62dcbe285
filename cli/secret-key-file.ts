import { randomBytes } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { StartupError } from "@/lib/foundation/errors";
import { clusterIn } from "./private-database/cluster";

/** The data folder's key, generated on first use. */
export function secretKeyIn(dataDir: string): string {
  const file = join(dataDir, "secret-key");
  // The key is made before the database, so this order of looking can't be fooled by a process that is making both.
  const hasDatabase = existsSync(clusterIn(dataDir).folder);
  if (!existsSync(file)) {
    if (hasDatabase) {
      throw new StartupError(
        `The database in ${dataDir} has no key beside it. Set HOOKWRIGHT_SECRET_KEY to the key that it was made with, ` +
          `or restore ${file} from a backup.`,
      );
    }
    generate(file);
  }
  return readFileSync(file, "utf8").trim();
}

/** Linked into place, so that the file appears whole and the first of two processes wins. */
function generate(file: string): void {
  const draft = `${file}-draft-${process.pid}`;
  writeFileSync(draft, `${randomBytes(32).toString("base64url")}\n`, { mode: 0o600, flush: true });
  try {
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft);
  }
}
