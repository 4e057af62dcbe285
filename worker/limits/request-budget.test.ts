import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { RequestBudget } from "./request-budget";

/** It asks for so many requests, and ends none by itself. */
function laneOf(budget, tenantId, wanted = Infinity, size = 100) {
  const lane = {
    tenantId,
    releases: [],
    nextSize: () => (lane.releases.length < wanted ? size : undefined),
    startNext(release) {
      lane.releases.push(release);
      budget.ask(lane);
    },
  };
  budget.ask(lane);
  return lane;
}

const started = (...lanes) => lanes.map(({ releases }) => releases.length);

async function settle() {
  for (let turn = 0; turn < 10; turn++) await nextTurn();
}

test("a tenant behind another's 3,000 lanes starts in the same turn, and a turn is short", async () => {
  const budget = new RequestBudget({ requests: 10_000 });
  const crowd = Array.from({ length: 3000 }, () => laneOf(budget, "a", 1));
  const other = laneOf(budget, "b", 5);
  await nextTurn();
  expect(started(other)).toEqual([5]);
  expect(started(...crowd).filter(Boolean).length).toBeLessThan(100);
});

test("a tenant holds no more than is left free, and its other lanes still get a request each", async () => {
  const budget = new RequestBudget({ requests: 100 });
  const hanging = [laneOf(budget, "a"), laneOf(budget, "a"), laneOf(budget, "a"), laneOf(budget, "a")];
  await settle();
  const [sibling, other] = [laneOf(budget, "a", 1), laneOf(budget, "b", 16)];
  await settle();
  expect(started(...hanging).reduce((sum, count) => sum + count)).toBeLessThanOrEqual(50);
  expect(started(sibling, other)).toEqual([1, 16]);
});

test("large bodies are bounded by their bytes, and room goes to the lane that has waited for it", async () => {
  const MIB = 1024 * 1024;
  const budget = new RequestBudget({ bytes: 6 * MIB });
  const lanes = [1, 2, 3, 4].map(() => laneOf(budget, "a", 1, MIB));
  await settle();
  expect(started(...lanes)).toEqual([1, 1, 1, 0]);

  lanes[0].releases[0]();
  const other = laneOf(budget, "b", 1, MIB);
  await settle();
  expect(started(lanes[3], other)).toEqual([1, 1]);
});
