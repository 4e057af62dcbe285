import { setTimeout as sleep } from "node:timers/promises";

/**
 * Repeats `batch` until it answers false or `signal` aborts. It rests after each for as long as that took, so it uses
 * at most half of one connection and slows down by itself when the database is busy.
 */
export async function inBatches(signal: AbortSignal, batch: () => Promise<boolean>): Promise<void> {
  while (!signal.aborted) {
    const startedAt = performance.now();
    if (!(await batch())) return;
    await sleep(performance.now() - startedAt);
  }
}
