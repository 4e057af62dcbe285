import { setTimeout as sleep } from "node:timers/promises";
import { startChild } from "./child";
import type { Delay, Order, Tally } from "./processes/receiver";

export interface CountingReceiver extends AsyncDisposable {
  /** Each on a port of its own. `url` is the first. */
  origins: string[];
  url: string;
  /** Counts from zero, and answers with this delay or none. */
  reset(delay?: Delay): Promise<unknown>;
  tally(): Promise<Tally>;
  /** Fails if nothing arrives for a minute. */
  waitFor(arrivals: number): Promise<Tally>;
}

export async function startCountingReceiver(originCount = 1): Promise<CountingReceiver> {
  const child = startChild("receiver");
  const ask: <Answer>(order: Order) => Promise<Answer> = (order) => child.ask(order);
  const origins = await ask<[string, ...string[]]>({ listen: originCount });
  const tally = (): Promise<Tally> => ask({ tally: true });
  return {
    origins,
    url: origins[0],
    reset: (delay) => ask({ reset: true, delay }),
    tally,
    async waitFor(arrivals) {
      for (let seen = 0, movedAt = Date.now(); ; await sleep(100)) {
        const now = await tally();
        if (now.arrivals >= arrivals) return now;
        if (now.arrivals > seen) [seen, movedAt] = [now.arrivals, Date.now()];
        if (Date.now() - movedAt > 60_000) throw new Error(`Only ${seen} of ${arrivals} requests arrived.`);
      }
    },
    [Symbol.asyncDispose]: () => child[Symbol.asyncDispose](),
  };
}

/** Arrivals a second, from the first to the last unless told when it began. */
export function rateOf({ arrivals, firstAt, lastAt }: Tally, startedAt = firstAt): number {
  return (arrivals * 1e6) / (lastAt - startedAt);
}
