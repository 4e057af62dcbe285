import { watchFile } from "node:fs";
import { availableParallelism } from "node:os";
import type { Logger } from "pino";
import { createLog } from "@/lib/foundation/log";
import type { GivenSettings, Settings } from "@/lib/foundation/settings/settings";
import { loadSettings } from "../load-settings";
import { availableMemoryMb, chooseProcessCounts } from "../process-counts";
import { stopSignal, untilStopped } from "../stop-signal";
import { withDatabase } from "../with-database";
import { readConnectionLimits } from "./connection-limits";
import { programFile, superviseRole } from "./supervise-role";

export interface StartOptions {
  dev?: boolean;
  parent?: number;
}

export async function start({ dev = false, parent }: StartOptions): Promise<void> {
  const stop = stopSignal(parent);
  const given = loadSettings();
  const log = createLog(given.logLevel, "cli");
  if (!given.databaseUrl) console.log(`Starting, with the private PostgreSQL in ${given.dataDir}`);
  await withDatabase(given, (settings) => runRoles(given, settings, dev, stop, log), {
    asSupervisor: true,
    onTrouble: (message) => log.error(message),
  });
}

/** Each process migrates for itself, in turn, so that web is answering 503 all the while that the database is down. */
async function runRoles(
  given: GivenSettings,
  settings: Settings,
  dev: boolean,
  stop: AbortSignal,
  log: Logger,
): Promise<void> {
  if (stop.aborted) return;
  const leaving = new AbortController();
  const over = AbortSignal.any([stop, leaving.signal]);
  const web = superviseRole("web", dev ? ["--dev"] : [], over, log);
  const worker = superviseRole("worker", [], over, log);
  const endBoth = (): Promise<unknown> => Promise.all([web.end(), worker.end()]);
  // Next.js reloads the console. The rest of the server is this bundle.
  if (dev) watchFile(programFile(), { interval: 300 }, () => void endBoth());

  async function growAndAnnounce(): Promise<void> {
    const database = await readConnectionLimits(settings, over);
    if (!database) return;
    // Only one Next.js can develop in a folder.
    const counts = chooseProcessCounts(dev ? { web: 1, worker: given.processes.worker ?? 1 } : given.processes, {
      // Both follow the limits of a container.
      cores: availableParallelism(),
      memoryMb: availableMemoryMb(),
      ...database,
      isDatabasePrivate: !given.databaseUrl,
    });
    const [notice] = await Promise.all([web.growTo(counts.web), worker.growTo(counts.worker)]);
    if (over.aborted) return;
    if (counts.web + counts.worker > 2) console.log(`Started ${counts.web} web and ${counts.worker} worker processes.`);
    console.log(`\n${notice}`);
  }

  try {
    // The first of each doesn't wait for the database, which the number of the others depends on.
    await Promise.race([Promise.all([web.growTo(1), worker.growTo(1), growAndAnnounce()]), untilStopped(stop)]);
    await untilStopped(stop);
    console.log("Stopping, once the requests in flight have finished…");
  } finally {
    leaving.abort();
    await endBoth();
  }
}
