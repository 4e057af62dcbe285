import fc from "fast-check";
import { expect, test } from "vitest";
import { FRESH_START, nextHealth, stateOf } from "./receiver-health";

const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
const UNUSED = {
  ...FRESH_START,
  failingNoticeAt: null,
  lastSuccessAt: null,
  lastFailureAt: null,
  lastError: null,
  olderSecretId: null,
};
const SUCCESS = { kind: "success", isProbe: false, olderSecretId: null };
const failure = (fields = {}) => ({
  kind: "failure",
  isProbe: false,
  error: "http_500",
  eventType: "a",
  meaning: "down",
  holdOffMs: 0,
  ...fields,
});

/** Each of `timed` is the time since the last, and an event. Only a request that is held to one can be a probe. */
function run(timed) {
  let [health, now] = [UNUSED, 0];
  return timed.map(([waitMs, given]) => {
    now += waitMs;
    const before = health;
    const event = { ...given, isProbe: given.isProbe && !!before.nextProbeAt };
    const transition = nextHealth(before, event, new Date(now));
    health = transition.health;
    return { ...transition, before, event, now, probeInMs: health.nextProbeAt && health.nextProbeAt - now };
  });
}

const anyFailure = fc
  .record({
    isProbe: fc.boolean(),
    eventType: fc.nat(40).map(String),
    meaning: fc.oneof({ arbitrary: fc.constant("down"), weight: 40 }, fc.constantFrom("refused", "gone", "unsendable")),
    holdOffMs: fc.oneof({ arbitrary: fc.constant(0), weight: 8 }, fc.nat(HOUR)),
  })
  .map(failure);
const anyEvent = fc.oneof(
  { arbitrary: anyFailure, weight: 40 },
  { arbitrary: fc.constant({ kind: "time passed" }), weight: 4 },
  fc.boolean().map((isProbe) => ({ ...SUCCESS, isProbe })),
);
const anyWait = fc.oneof({ arbitrary: fc.nat(MINUTE), weight: 6 }, fc.nat(30 * HOUR), fc.nat(20 * DAY));
const anyRun = fc.array(fc.tuple(anyWait, anyEvent), { maxLength: 150, size: "max" }).map(run);
const always = (check) => fc.assert(fc.property(anyRun, check), { seed: 1, numRuns: 150 });

test("no wait is over 5 minutes, and only a probe or a success shortens one", () => {
  always((steps) => {
    for (const { before, health, event, probeInMs } of steps) {
      expect(+probeInMs).toBeLessThanOrEqual(5 * MINUTE);
      if (event.kind !== "success" && !event.isProbe)
        expect(+health.nextProbeAt).toBeGreaterThanOrEqual(+before.nextProbeAt);
      if (event.holdOffMs) expect(probeInMs).toBeGreaterThanOrEqual(Math.min(event.holdOffMs, 5 * MINUTE));
    }
  });
});

test("the breaker is open from the 50th outage in a row, or a failure that nothing can pass, until a success", () => {
  always((steps) => {
    let [outages, isOpen] = [0, false];
    for (const { event, health } of steps) {
      if (event.kind === "time passed") continue;
      outages = event.meaning === "down" ? outages + 1 : 0;
      isOpen = event.kind === "failure" && (isOpen || outages >= 50 || event.meaning === "unsendable");
      expect(stateOf(health) === "breaker open").toBe(isOpen);
    }
  });
});

test("a success makes it healthy, unless the receiver has asked for a wait that no probe has followed", () => {
  always((steps) => {
    for (const { before, event, health } of steps.filter((step) => step.event.kind === "success")) {
      expect(stateOf(health)).toBe(stateOf(before) === "holding off" && !event.isProbe ? "holding off" : "healthy");
    }
  });
});

test("notices of failing and of recovery take turns", () => {
  always((steps) => {
    const notices = steps.flatMap(({ notice }) => notice ?? []);
    expect(notices).toEqual(notices.map((_, index) => (index % 2 ? "webhook_recovered" : "webhook_failing")));
  });
});

test("only a receiver that is gone, or 5 days in which attempts kept failing, disable a webhook", () => {
  always((steps) => {
    let [failedMs, failedAt] = [0, null];
    for (const { event, health, now, disable } of steps) {
      if (stateOf(health) === "healthy") [failedMs, failedAt] = [0, null];
      if (event.kind === "failure") {
        if (failedAt !== null && now - failedAt <= 2 * DAY) failedMs += now - failedAt;
        failedAt = now;
      }
      // Quiet time is kept in whole seconds.
      if (event.kind === "success" || Math.abs(failedMs - 5 * DAY) < steps.length * SECOND) continue;
      expect(disable !== undefined).toBe(event.meaning === "gone" || failedMs >= 5 * DAY);
    }
  });
});

test("probes go 10 s apart, doubling to 5 minutes", () => {
  const steps = run([...Array(50).fill([0, failure()]), ...Array(6).fill([5 * MINUTE, failure({ isProbe: true })])]);
  expect(steps.slice(48).map(({ probeInMs }) => probeInMs / SECOND)).toEqual([0, 10, 20, 40, 80, 160, 300, 300]);
});

test.each([
  ["two failures 20 days apart", 2, 20 * DAY, false],
  ["a failure each week for a year", 52, 7 * DAY, false],
  ["a failure each night for 4 days", 5, DAY, false],
  ["a failure each night for 5 days", 6, DAY, true],
])("%s", (_name, count, gapMs, isDisabled) => {
  expect(run(Array(count).fill([gapMs, failure()])).some(({ disable }) => disable)).toBe(isDisabled);
});
