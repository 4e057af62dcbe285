import { expect, test } from "vitest";
import { Responsiveness } from "./responsiveness";

test("a timeout makes a receiver unresponsive only if nothing was answered meanwhile, and any answer ends it", () => {
  const responsiveness = new Responsiveness();
  const longAgo = performance.now() - 15_000;
  responsiveness.ended(longAgo, false);
  responsiveness.ended(longAgo, true);
  expect(responsiveness.isUnresponsive).toBe(false);

  responsiveness.ended(performance.now() + 1, true);
  expect(responsiveness.isUnresponsive).toBe(true);
  responsiveness.ended(longAgo, false);
  expect(responsiveness.isUnresponsive).toBe(false);
});

test("a new URL ends it, and timeouts at the old one don't bring it back", () => {
  const responsiveness = new Responsiveness();
  const longAgo = performance.now() - 15_000;
  responsiveness.setUrl("https://old.test");
  responsiveness.ended(longAgo, true);
  responsiveness.setUrl("https://old.test");
  expect(responsiveness.isUnresponsive).toBe(true);

  responsiveness.setUrl("https://new.test");
  responsiveness.ended(longAgo, true);
  expect(responsiveness.isUnresponsive).toBe(false);
});
