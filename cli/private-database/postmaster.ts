import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Cluster } from "./cluster";

export interface Postmaster {
  pid: number;
  port: number;
  ready: boolean;
}

const lockFileOf = ({ folder }: Cluster): string => join(folder, "cluster", "postmaster.pid");

/** What the cluster's lock file says, if a process has its number. It changes nothing. */
export function readPostmaster(cluster: Cluster): (Postmaster & { isAlive: boolean }) | null {
  const lines = readIfPresent(lockFileOf(cluster)).split("\n");
  const pid = Number(lines[0]);
  if (!(pid > 0) || !exists(pid)) return null;
  return { pid, port: Number(lines[3]), ready: lines[7]?.trim() === "ready", isAlive: isServer(pid) };
}

/** The server that runs on the cluster, whoever started it, as its own lock file describes it. */
export function runningPostmaster(cluster: Cluster): Postmaster | null {
  const found = readPostmaster(cluster);
  if (!found || found.isAlive) return found;
  // PostgreSQL clears a dead server's lock file itself, but not when a zombie or another program has the number.
  rmSync(lockFileOf(cluster), { force: true });
  return null;
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

function isServer(pid: number): boolean {
  if (process.platform !== "linux") return true;
  return /^\d+ \((postgres|postmaster)\) [^ZX]/.test(readIfPresent(`/proc/${pid}/stat`));
}

function readIfPresent(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    if (["ENOENT", "ESRCH"].includes((error as NodeJS.ErrnoException).code ?? "")) return "";
    throw error;
  }
}
