import { expect, test } from "vitest";
import { ADJUST_EVERY_MS, TenantWindow } from "./tenant-window";

/** A worker that spends this on each request, and so can do 5,000 a second. */
const COST_MS = 0.2;

/**
 * Sends a backlog through a window, a millisecond at a time, to receivers that answer after `answerMs` or time out then.
 * `othersMs` of each millisecond go to other tenants. Gives what the last second came to.
 */
function simulate(
  { seconds, answerMs, timesOut = false, othersMs = 0, wanted = Infinity },
  window = new TenantWindow(),
) {
  const inFlight = [];
  let [busyMs, answers, spareMs, sentLately, mostInFlight] = [0, 0, 0, 0, 0];
  for (let now = 1; now <= seconds * 1000; now++) {
    while (inFlight[0]?.endsAt <= now) {
      window.ended(inFlight.shift().startedIn, timesOut);
      if (!timesOut) answers += 1;
    }
    spareMs = Math.min(spareMs, COST_MS) + 1 - othersMs;
    busyMs += othersMs;
    for (; spareMs >= COST_MS && inFlight.length < Math.min(wanted, Math.floor(window.size)); spareMs -= COST_MS) {
      inFlight.push({ startedIn: window.started(), endsAt: now + answerMs });
      busyMs += COST_MS;
      if (now > (seconds - 1) * 1000) sentLately += 1;
    }
    if (inFlight.length < wanted) window.wasFull = true;
    if (now > (seconds - 1) * 1000) mostInFlight = Math.max(mostInFlight, inFlight.length);
    if (now % ADJUST_EVERY_MS > 0) continue;
    const allAnswers = answers + (othersMs * ADJUST_EVERY_MS) / COST_MS;
    window.adjust({ elapsedMs: ADJUST_EVERY_MS, idleMs: ADJUST_EVERY_MS - busyMs, isShared: othersMs > 0, allAnswers });
    [busyMs, answers] = [0, 0];
  }
  for (const { startedIn } of inFlight) window.ended(startedIn, timesOut);
  return { perSecond: sentLately, mostInFlight };
}

const FIRST = new TenantWindow().size;

test("slow receivers get the room that they need from an idle worker", () => {
  expect(simulate({ seconds: 10, answerMs: 500, wanted: 500 }).perSecond).toBe(1000);
});

test("and from one that another tenant keeps busy", () => {
  expect(simulate({ seconds: 10, answerMs: 500, wanted: 200, othersMs: 0.9 }).perSecond).toBeGreaterThan(390);
});

test("quick receivers keep the worker busy with a smaller window, and have the first one back once they turn slow", () => {
  const window = new TenantWindow();
  expect(simulate({ seconds: 5, answerMs: 2 }, window).perSecond).toBeGreaterThan(4900);
  expect(window.size).toBeLessThan(FIRST / 2);
  window.wasFull = true;
  window.adjust({ elapsedMs: ADJUST_EVERY_MS, idleMs: 0, isShared: false, allAnswers: 0 });
  expect(window.size).toBe(FIRST);
});

test("beside other tenants, receivers that hang gain room far more slowly than those that answer", () => {
  const beside = { seconds: 4, othersMs: 0.1 };
  const gained = (answerMs) => simulate({ ...beside, answerMs }).mostInFlight - FIRST;
  expect(gained(60_000)).toBeGreaterThan(0);
  expect(gained(60_000) * 3).toBeLessThan(gained(300));
});

test("receivers that keep timing out don't pile up room", () => {
  const { mostInFlight } = simulate({ seconds: 60, answerMs: 2000, timesOut: true, othersMs: 0.1 });
  expect(mostInFlight).toBeGreaterThanOrEqual(FIRST);
  expect(mostInFlight).toBeLessThan(2 * FIRST);
});

test("a window that holds nothing back doesn't grow", () => {
  const window = new TenantWindow();
  simulate({ seconds: 5, answerMs: 60_000, wanted: 3 }, window);
  expect(window.size).toBe(FIRST);
});

test("requests that hang don't use up the room of the quick ones", () => {
  const [alone, beside] = [new TenantWindow(), new TenantWindow()];
  for (let count = 0; count < 100; count++) beside.started();
  for (const window of [alone, beside]) simulate({ seconds: 5, answerMs: 2 }, window);
  expect(beside.size - 100).toBeGreaterThanOrEqual(alone.size);
});
