import { setTimeout as sleep } from "node:timers/promises";
import { DATABASE_TIMEOUT_MS, databaseTimeout, isDatabaseUnavailable } from "@/lib/foundation/db/unavailable";
import { isOverloaded } from "@/lib/foundation/errors";

export interface BatcherOptions<Item> {
  /** The most that one batch weighs, unless a single item is heavier. */
  capacity: number;
  /** 1 unless given. */
  weigh?: (item: Item) => number;
  /** How long to let the next batch gather, after this one. None unless given. */
  restMs?: (batch: Item[]) => number;
  /**
   * For callers who can be told to come back. While a batch is overdue, the items behind it are refused unsent. Its
   * own keep waiting, since it may still commit.
   */
  refusesWhenStalled?: boolean;
}

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/**
 * Turns a statement over many items into a call for one. A batch is what gathered while the last one ran, so an idle
 * system never waits and a busy one sends few statements. `run` answers in the order of its items. When the database
 * refuses a batch, its halves are run again, and so on, so that a bad item fails alone and costs few statements. A
 * `run` that can foresee a kind of bad item answers for that item instead of failing.
 */
export function createBatcher<Item, Result>(
  run: (items: Item[]) => Promise<Result[] | void>,
  { capacity, weigh = () => 1, restMs, refusesWhenStalled }: BatcherOptions<Item>,
): (item: Item) => Promise<Result> {
  const waiting: Waiting<Item, Result>[] = [];
  let running = false;
  let stall: Error | undefined;

  function takeBatch(): Waiting<Item, Result>[] {
    let count = 0;
    let weight = 0;
    for (const { item } of waiting) {
      weight += weigh(item);
      if (count > 0 && weight > capacity) break;
      count += 1;
    }
    return waiting.splice(0, count);
  }

  async function settle(batch: Waiting<Item, Result>[]): Promise<void> {
    try {
      const results = await run(batch.map(({ item }) => item));
      batch.forEach((entry, index) => entry.resolve(results?.[index] as Result));
    } catch (error) {
      if (isDatabaseUnavailable(error) || isOverloaded(error)) {
        for (const entry of [...batch, ...waiting.splice(0)]) entry.reject(error);
      } else if (batch.length > 1) {
        const half = Math.ceil(batch.length / 2);
        void Promise.all([batch.slice(0, half), batch.slice(half)].map(settle));
      } else {
        batch[0]?.reject(error);
      }
    }
  }

  function refuseWaiting(): void {
    stall = databaseTimeout();
    for (const entry of waiting.splice(0)) entry.reject(stall);
  }

  async function drain(): Promise<void> {
    while (waiting.length > 0) {
      const batch = takeBatch();
      const overdue = refusesWhenStalled ? setTimeout(refuseWaiting, DATABASE_TIMEOUT_MS) : undefined;
      await settle(batch);
      clearTimeout(overdue);
      stall = undefined;
      const rest = waiting.length < capacity && restMs?.(batch.map(({ item }) => item));
      if (rest) await sleep(rest);
    }
    running = false;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      if (stall) return reject(stall);
      waiting.push({ item, resolve, reject });
      if (running) return;
      running = true;
      setImmediate(() => void drain());
    });
}
