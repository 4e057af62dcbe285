import { expect, onTestFinished, test, vi } from "vitest";
import { ConcurrencyLimit, Widener } from "./concurrency-limit";

/** The limit after each round trip of a lane that always has more. */
function rounds(limit, count) {
  return Array.from({ length: count }, () => {
    for (let answers = limit.within(16); answers > 0; answers--) limit.answered(true);
    return limit.within(16);
  });
}

test("it doubles with each round trip up to its ceiling, but only while it holds the webhook back", () => {
  const limit = new ConcurrencyLimit();
  limit.answered(false);
  expect([limit.within(16), ...rounds(limit, 5)]).toEqual([1, 2, 4, 8, 16, 16]);
});

test("timeouts that come together halve it once, and time alone doesn't give that back", () => {
  const limit = new ConcurrencyLimit();
  rounds(limit, 4);
  const startedAt = performance.now() - 1;
  for (let timeouts = 0; timeouts < 16; timeouts++) limit.halve(startedAt, "timeout");
  limit.widen();
  expect([limit.within(16), ...rounds(limit, 1)]).toEqual([8, 16]);
});

test("after a 429 it gains less than one for each round trip", () => {
  const limit = new ConcurrencyLimit();
  rounds(limit, 4);
  limit.halve(performance.now(), "too many requests");
  expect(rounds(limit, 4)).toEqual([8, 9, 10, 11]);
});

test("time widens a tenant's full lanes one after another, and another tenant's beside them", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const widener = new Widener();
  const widened = [];
  for (const name of ["a1", "a2", "a3", "b1"]) widener.add({ tenantId: name[0], widen: () => widened.push(name) });
  vi.advanceTimersToNextTimer();
  expect(widened).toEqual(["a1", "b1"]);
  vi.runAllTimers();
  expect(widened).toEqual(["a1", "b1", "a2", "a3"]);
});
