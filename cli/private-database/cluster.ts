import { randomBytes } from "node:crypto";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { findPrograms } from "./find-programs";
import { handToServer, runOnFolder } from "./server-account";

const USER = "hookwright";
const LETTER_CASE_LOCALE: Partial<Record<NodeJS.Platform, string>> = { linux: "C.UTF-8", darwin: "en_US.UTF-8" };

/** The private PostgreSQL's files: `folder` holds `password` and, in `cluster`, the server's data directory. */
export interface Cluster {
  folder: string;
  logFile: string;
  maxConnections?: number;
}

export function clusterIn(dataDir: string): Cluster {
  return { folder: join(dataDir, "postgres"), logFile: join(dataDir, "postgres.log") };
}

export function clusterUrl({ folder }: Cluster, port: number): string {
  const password = readFileSync(join(folder, "password"), "utf8").trim();
  // Spelled out, because the operator's PG… variables are meant for other servers.
  const plain = "hostaddr=127.0.0.1&sslmode=disable&channel_binding=disable";
  return `postgres://${USER}:${password}@127.0.0.1:${port}/postgres?${plain}`;
}

/** The path of a program of the major version that made the cluster. */
export function programFor({ folder }: Cluster, name: "postgres" | "pg_ctl"): string {
  return join(findPrograms(Number(readFileSync(join(folder, "cluster", "PG_VERSION"), "utf8"))), name);
}

/** Made aside and then renamed, so that neither a crash nor a second process leaves half a cluster in place. */
export async function ensureCluster({ folder }: Cluster): Promise<void> {
  if (existsSync(folder)) return;
  const initdb = join(findPrograms(null), "initdb");
  const draft = mkdtempSync(`${folder}-draft-`);
  try {
    writeFileSync(join(draft, "password"), randomBytes(24).toString("hex"), { mode: 0o600, flush: true });
    mkdirSync(join(draft, "cluster"));
    handToServer(draft);
    await runOnFolder(initdb, draft, (path) => [
      `--pgdata=${join(path, "cluster")}`,
      `--username=${USER}`,
      `--pwfile=${join(path, "password")}`,
      "--auth=scram-sha-256",
      "--encoding=UTF8",
      // Byte order keeps indexes valid when the system's locale data changes.
      "--locale=C",
      `--lc-ctype=${LETTER_CASE_LOCALE[process.platform] ?? "C"}`,
    ]);
    renameSync(draft, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** Copying a data folder changes its owner and mode, and PostgreSQL insists on both. */
export function restorePermissions({ folder }: Cluster): void {
  handToServer(folder);
  chmodSync(join(folder, "cluster"), 0o700);
}
