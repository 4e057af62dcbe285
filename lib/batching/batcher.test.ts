import { expect, test } from "vitest";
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

test("a bad item fails alone", async () => {
  const parse = createBatcher(async (texts: string[]) => texts.map((text) => JSON.parse(text)), { capacity: 10 });
  const results = await Promise.allSettled(["1", "{", "3"].map(parse));
  expect(results).toMatchObject([{ value: 1 }, { status: "rejected" }, { value: 3 }]);
});

test("when the connection is lost, nothing is run twice, since it may have been committed", async () => {
  let runs = 0;
  const lost = Object.assign(new Error("lost"), { code: "ECONNRESET" });
  const store = createBatcher(() => Promise.reject((runs++, lost)), { capacity: 10 });
  const results = await Promise.allSettled([1, 2].map(store));
  expect([runs, results]).toMatchObject([1, [{ reason: lost }, { reason: lost }]]);
});
