import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { ConnectQueue } from "./connect-queue";

function setUp() {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const turns = new ConnectQueue();
  const dialled = [];
  const dial = (...names) => names.forEach((name) => turns.take(name[0], () => dialled.push(name)));
  return { dial, dialled };
}

test("a tenant dials once a turn, and another doesn't wait behind it", async () => {
  const { dial, dialled } = setUp();
  dial("a1", "a2", "a3", "b1");
  expect(dialled).toEqual(["a1", "b1"]);
  await nextTurn();
  expect(dialled).toEqual(["a1", "b1", "a2"]);
  dial("b2");
  expect(dialled.at(-1)).toBe("b2");
  await nextTurn();
  expect(dialled).toEqual(["a1", "b1", "a2", "b2", "a3"]);
});

test("on a busy loop, all that have waited half a second go together", async () => {
  const { dial, dialled } = setUp();
  dial("a1", "a2", "a3", "a4");
  vi.advanceTimersByTime(501);
  dial("a5");
  await nextTurn();
  expect(dialled).toEqual(["a1", "a2", "a3", "a4"]);
});
