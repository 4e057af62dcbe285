import { expect, test } from "vitest";
import { RateLimiter } from "./rate-limiter";

test("a 429 pauses the lane until a request that was in flight succeeds", () => {
  const limiter = new RateLimiter();
  const pauses = ["http_500", "http_429", "http_500", null].map(
    (error) => (limiter.answered(error), limiter.waitMs > 0),
  );
  expect(pauses).toEqual([false, true, true, false]);
});
