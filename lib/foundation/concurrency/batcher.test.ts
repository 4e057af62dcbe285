import { expect, onTestFinished, test, vi } from "vitest";
import { DATABASE_TIMEOUT_MS } from "@/lib/foundation/db/unavailable";
import { createBatcher } from "./batcher";

test("calls that gather are run together, up to the capacity", async () => {
  const batches = [];
  const double = createBatcher(
    async (numbers: number[]) => {
      batches.push(numbers);
      return numbers.map((n) => n * 2);
    },
    { capacity: 5, weigh: (n) => n },
  );
  expect(await Promise.all([1, 2, 3, 9].map(double))).toEqual([2, 4, 6, 18]);
  expect(batches).toEqual([[1, 2], [3], [9]]);
});

test("a bad item fails alone, and costs its batch of 256 two statements for each halving", async () => {
  let runs = 0;
  const parse = createBatcher(async (texts: string[]) => (runs++, texts.map((text) => JSON.parse(text))), {
    capacity: 256,
  });
  const numbers = Array.from({ length: 256 }, (_, n) => (n === 77 ? "bad" : n));
  expect(await Promise.all(numbers.map((n) => parse(String(n)).catch(() => "bad")))).toEqual(numbers);
  expect(runs).toBe(1 + 2 * 8);
});

test("when the connection is lost, nothing is run twice, since it may have been committed", async () => {
  let runs = 0;
  const lost = Object.assign(new Error("lost"), { code: "ECONNRESET" });
  const store = createBatcher(() => Promise.reject((runs++, lost)), { capacity: 10 });
  const results = await Promise.allSettled([1, 2].map(store));
  expect([runs, results]).toMatchObject([1, [{ reason: lost }, { reason: lost }]]);
});

test("behind an overdue batch items are refused unsent, while its own get their answer", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [sent, database] = [[], Promise.withResolvers()];
  const store = createBatcher((items) => (sent.push(...items), database.promise.then(() => items)), {
    capacity: 10,
    refusesWhenStalled: true,
  });
  const outcomeOf = (item) => store(item).catch(({ code }) => code);

  const first = outcomeOf("first");
  await vi.advanceTimersByTimeAsync(DATABASE_TIMEOUT_MS - 1);
  const queued = outcomeOf("queued");
  await vi.advanceTimersByTimeAsync(1);
  expect([await queued, await outcomeOf("late")]).toEqual(["ETIMEDOUT", "ETIMEDOUT"]);

  database.resolve(undefined);
  expect(await first).toBe("first");
  const next = outcomeOf("next");
  await vi.runAllTimersAsync();
  expect([await next, sent]).toEqual(["next", ["first", "next"]]);
});
