import { watchFile } from "node:fs";
import type { Logger } from "pino";
import { createLog } from "@/lib/foundation/log";
import { loadSettings } from "../load-settings";
import { stopSignal, untilStopped } from "../stop-signal";
import { withDatabase } from "../with-database";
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
  await withDatabase(given, () => runRoles(dev, stop, log), {
    asSupervisor: true,
    onTrouble: (message) => log.error(message),
  });
}

/** Each role migrates for itself, in turn, so that web is answering 503 all the while that the database is down. */
async function runRoles(dev: boolean, stop: AbortSignal, log: Logger): Promise<void> {
  if (stop.aborted) return;
  const leaving = new AbortController();
  const over = AbortSignal.any([stop, leaving.signal]);
  const web = superviseRole("web", dev ? ["--dev"] : [], over, log);
  const worker = superviseRole("worker", [], over, log);
  const endBoth = (): Promise<unknown> => Promise.all([web.end(), worker.end()]);
  // Next.js reloads the console. The rest of the server is this bundle.
  if (dev) watchFile(programFile(), { interval: 300 }, () => void endBoth());

  const announced = Promise.all([web.ready, worker.ready]).then(([notice]) => console.log(`\n${notice}`));
  try {
    await Promise.race([announced, untilStopped(stop)]);
    await untilStopped(stop);
    console.log("Stopping, once the requests in flight have finished…");
  } finally {
    leaving.abort();
    await endBoth();
  }
}
