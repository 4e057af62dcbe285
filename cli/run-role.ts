import cluster from "node:cluster";
import { StartupError } from "@/lib/foundation/errors";
import { createLog } from "@/lib/foundation/log";
import type { Role, Settings } from "@/lib/foundation/settings/settings";
import { loadSettings } from "./load-settings";
import { stopSignal } from "./stop-signal";
import { withDatabase } from "./with-database";

/** What a supervised role tells `start`, which prints it once and in order. */
export type RoleReport = { ready: string } | { refused: string };

export interface RoleOptions {
  supervised?: boolean;
  dev?: boolean;
}

export interface RoleContext {
  settings: Settings;
  stop: AbortSignal;
  /** Says that the role is at work, with a notice for the operator. */
  ready: (notice: string) => Promise<void>;
}

export async function runRole(
  role: Role,
  supervised: boolean,
  run: (context: RoleContext) => Promise<void>,
): Promise<void> {
  const stop = stopSignal();
  // Otherwise the death of the supervisor would end this process at once, in the middle of its requests.
  if (cluster.worker) cluster.worker.exitedAfterDisconnect = true;
  const ready = async (notice: string): Promise<void> => (supervised ? report({ ready: notice }) : console.log(notice));
  try {
    const given = loadSettings();
    const log = createLog(given.logLevel, role);
    const options = supervised ? { supervisedUntil: stop } : { onTrouble: (message: string) => log.error(message) };
    await withDatabase(given, (settings) => run({ settings, stop, ready }), options);
  } catch (error) {
    if (stop.aborted && error instanceof Error && error.name === "AbortError") return;
    if (!supervised || !(error instanceof StartupError)) throw error;
    await report({ refused: error.message });
  }
}

/** A supervisor that is gone needs no report. */
function report(message: RoleReport): Promise<void> {
  return new Promise((resolve) => process.send?.(message, () => resolve()));
}
