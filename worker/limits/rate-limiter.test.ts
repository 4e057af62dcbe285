import { expect, test } from "vitest";
import { RateLimiter } from "./rate-limiter";

test("a slot that wasn't used is given back, unless a later one was taken", () => {
  const limiter = new RateLimiter();
  limiter.giveBack(limiter.takeSlot(1 / 60));
  expect(limiter.waitMs).toBe(0);
  const [first] = [limiter.takeSlot(1 / 60), limiter.takeSlot(1 / 60)];
  limiter.giveBack(first);
  expect(limiter.waitMs).toBeGreaterThan(90_000);
});

test("a 429 pauses the lane until a request that was in flight succeeds", () => {
  const limiter = new RateLimiter();
  const pauses = ["http_500", "http_429", "http_500", null].map(
    (error) => (limiter.answered(error), limiter.waitMs > 0),
  );
  expect(pauses).toEqual([false, true, true, false]);
});
