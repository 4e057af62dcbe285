import { expect, test, vi } from "vitest";
import { RequestBudget } from "./request-budget";

const laneOf = (tenantId, isUnresponsive = false) => ({
  tenantId,
  responsiveness: { isUnresponsive, trials: 0 },
  resume: vi.fn(),
});

function takeAll(budget, lane, bytes = 100) {
  const releases = [];
  for (let release; (release = budget.take(lane, bytes));) releases.push(release);
  return releases;
}

test("a tenant with a full window waits for a request of its own to end, and another tenant doesn't", () => {
  const budget = new RequestBudget();
  const [greedy, sibling] = [laneOf("a"), laneOf("a")];
  const releases = takeAll(budget, greedy);
  expect([releases.length, budget.admits(sibling, 100), budget.admits(laneOf("b"), 100)]).toEqual([64, false, true]);

  releases[0](false);
  expect([sibling.resume.mock.calls.length, greedy.resume.mock.calls.length]).toEqual([1, 0]);
});

test("past the first window, a lane whose receiver times out gets one request and leaves the rest to its siblings", async () => {
  const budget = new RequestBudget();
  const [first, second, healthy] = [laneOf("a", true), laneOf("a", true), laneOf("a")];
  expect(takeAll(budget, first)).toHaveLength(64);

  await expect.poll(() => budget.take(second, 100)).not.toBeNull();
  second.responsiveness.trials = 1;
  for (let taken = 0; taken < 3; taken++) await expect.poll(() => budget.take(healthy, 100)).not.toBeNull();
  await expect.poll(() => budget.admits(healthy, 100)).toBe(true);
  expect([budget.admits(first, 100), budget.admits(second, 100)]).toEqual([true, false]);
});

test("large bodies are bounded by their bytes", () => {
  const budget = new RequestBudget();
  expect(takeAll(budget, laneOf("a"), 1024 * 1024)).toHaveLength(16);
  expect(budget.admits(laneOf("b"), 1024 * 1024)).toBe(true);
});
