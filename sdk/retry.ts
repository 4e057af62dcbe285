import { setTimeout as sleep } from "node:timers/promises";
import { HookwrightError } from "./hookwright-error";

const FIRST_WAIT_MS = 500;
const MAX_WAIT_MS = 8000;
/** A longer `Retry-After` is the caller's to deal with: waiting it out would look like a hang. */
const MAX_ASKED_WAIT_MS = 60_000;

/** How long to wait after this many failures, the last with this error. Null if another try is of no use. */
export function waitAfter(failures: number, { status, retryAfterSeconds = 0 }: HookwrightError): number | null {
  const mayPass = status === 0 || status === 408 || status === 429 || status >= 500;
  const asked = retryAfterSeconds * 1000;
  if (!mayPass || asked > MAX_ASKED_WAIT_MS) return null;
  const backOff = Math.min(FIRST_WAIT_MS * 2 ** (failures - 1), MAX_WAIT_MS);
  // At random, so that the publishers who failed together don't come back together.
  return Math.max(asked, backOff) * (1 + Math.random() / 4);
}

/** Only for a request that is safe to repeat. */
export async function withRetries<Result>(
  attempt: () => Promise<Result>,
  maxRetries: number,
  signal: AbortSignal | null | undefined,
): Promise<Result> {
  for (let failures = 1; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      const wait = error instanceof HookwrightError && failures <= maxRetries ? waitAfter(failures, error) : null;
      if (wait === null) throw error;
      await sleep(wait, undefined, { signal: signal ?? undefined }).catch(() => signal?.throwIfAborted());
    }
  }
}
