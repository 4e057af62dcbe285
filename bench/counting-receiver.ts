import { setTimeout as sleep } from "node:timers/promises";
import { startChild } from "./child";
import type { Tally } from "./processes/receiver";

export interface CountingReceiver extends AsyncDisposable {
  url: string;
  reset(): Promise<unknown>;
  tally(): Promise<Tally>;
  /** Fails if nothing arrives for a minute. */
  waitFor(arrivals: number): Promise<Tally>;
}

export async function startCountingReceiver(): Promise<CountingReceiver> {
  const child = startChild("receiver");
  const tally = (): Promise<Tally> => child.ask({});
  return {
    url: (await tally()).url,
    reset: () => child.ask({ reset: true }),
    tally,
    async waitFor(arrivals) {
      for (let seen = 0, movedAt = Date.now(); ; await sleep(200)) {
        const now = await tally();
        if (now.arrivals >= arrivals) return now;
        if (now.arrivals > seen) [seen, movedAt] = [now.arrivals, Date.now()];
        if (Date.now() - movedAt > 60_000) throw new Error(`Only ${seen} of ${arrivals} requests arrived.`);
      }
    },
    [Symbol.asyncDispose]: () => child[Symbol.asyncDispose](),
  };
}
