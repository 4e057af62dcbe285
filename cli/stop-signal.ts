import { once } from "node:events";

/**
 * Aborts on Ctrl-C, on SIGTERM, when the terminal closes, and when the parent that forked this process is gone.
 * A parent with no channel to it, as npm is, has to be named by its id.
 * Repeats change nothing: one Ctrl-C arrives several times, from the terminal and from each parent.
 */
export function stopSignal(parent?: number): AbortSignal {
  const controller = new AbortController();
  for (const event of ["SIGINT", "SIGTERM", "SIGHUP", "disconnect"]) process.on(event, () => controller.abort());
  if (process.send && !process.connected) controller.abort();
  if (parent) setInterval(() => process.ppid !== parent && controller.abort(), 500).unref();
  return controller.signal;
}

export async function untilStopped(stop: AbortSignal): Promise<void> {
  if (!stop.aborted) await once(stop, "abort");
}
