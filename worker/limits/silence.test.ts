import { expect, test } from "vitest";
import { Silence } from "./silence";

test("a timeout is silence only if nothing was answered meanwhile, and any answer ends it", () => {
  const silence = new Silence();
  const longAgo = performance.now() - 15_000;
  silence.ended(longAgo, false);
  silence.ended(longAgo, true);
  expect(silence.isSilent).toBe(false);

  silence.ended(performance.now() + 1, true);
  expect(silence.isSilent).toBe(true);
  silence.ended(longAgo, false);
  expect(silence.isSilent).toBe(false);
});

test("a new URL ends it, and timeouts at the old one don't bring it back", () => {
  const silence = new Silence();
  const longAgo = performance.now() - 15_000;
  silence.follow("https://old.test");
  silence.ended(longAgo, true);
  silence.follow("https://old.test");
  expect(silence.isSilent).toBe(true);

  silence.follow("https://new.test");
  silence.ended(longAgo, true);
  expect(silence.isSilent).toBe(false);
});
