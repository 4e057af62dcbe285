import { setImmediate } from "node:timers/promises";

let ending: Promise<void> | undefined;

/**
 * Resolves once the event loop has read all its sockets. Callers then go on side by side, an `await` at a time, so each
 * stretch of their code runs many times while it is in the processor's caches. An idle process loses no time to it.
 */
export function endOfTurn(): Promise<void> {
  return (ending ??= setImmediate().then(() => void (ending = undefined)));
}
