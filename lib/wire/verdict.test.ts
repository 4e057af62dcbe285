import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DELIVERY_ERRORS } from "./delivery-errors";
import { PROFILES } from "./profiles/built-in";
import { RETRY_POLICY_NAMES, retryFieldOf, retryWaits, type RetryPolicyName } from "./retry-policies";
import { errorForStatus, isOutage, judge } from "./verdict";

const PROFILE_NAMES = ["standard", "plugin", "automation", "callback", "partner"];

const policy = (retryPolicy: RetryPolicyName, fields = {}) => ({
  retryPolicy,
  maxRetries: null,
  retryDelays: null,
  ...fields,
});

const verdictOn = (statusCode: number | null, { profile = "standard", ...outcome } = {}) =>
  judge({
    profile: PROFILES[profile],
    retry: policy("IMMEDIATE"),
    attemptInSchedule: 1,
    statusCode,
    error: statusCode === null ? null : errorForStatus(statusCode),
    retryAfter: undefined,
    now: new Date("2026-09-01T12:00:00Z"),
    ...outcome,
  });

const range = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

describe("schedules", () => {
  test.each([
    [policy("STANDARD"), [5, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400]],
    [policy("PLUGIN"), [15, 60, 300, 1800, 7200, 28_800, 86_400]],
    [policy("AUTOMATION"), [30, 120, 480, 1920, 7680]],
    [policy("CALLBACK"), [30, 90, 210, 450, 930]],
    [policy("EXPONENTIAL_BACKOFF"), [60, 120, 1620]],
    [policy("EXPONENTIAL_BACKOFF", { maxRetries: 5 }), [60, 120, 1620, 3840, 7500]],
    [policy("IMMEDIATE"), [10, 10, 10]],
    [policy("IMMEDIATE", { maxRetries: 0 }), []],
    [policy("CUSTOM", { retryDelays: [1, 604_800] }), [1, 604_800]],
    [policy("CUSTOM", { retryDelays: [] }), []],
  ])("%j", (retry, waits) => {
    expect(retryWaits(retry)).toEqual(waits);
    const last = verdictOn(500, { retry, attemptInSchedule: waits.length + 1 });
    expect(last).toEqual({ kind: "dead", disablesWebhook: false });
  });

  test.each([
    ["STANDARD", 5000, 5500],
    ["AUTOMATION", 24_000, 36_000],
    ["PLUGIN", 15_000, 15_000],
    ["CALLBACK", 30_000, 30_000],
  ] as const)("%s first waits %i to %i ms", (name, least, most) => {
    expect(verdictOn(500, { retry: policy(name), random: () => 0 })).toEqual({ kind: "retry", waitMs: least });
    expect(verdictOn(500, { retry: policy(name), random: () => 1 })).toEqual({ kind: "retry", waitMs: most });
  });

  test("only three policies take a field", () => {
    const fields = RETRY_POLICY_NAMES.map(retryFieldOf);
    expect(fields).toEqual([null, null, null, null, "maxRetries", "maxRetries", "retryDelays"]);
  });

  test("Retry-After never shortens a wait, adds a retry, or lengthens a wait past 6 h", () => {
    const settings = fc.record({
      retryPolicy: fc.constantFrom(...RETRY_POLICY_NAMES),
      maxRetries: fc.nat(10),
      retryDelays: fc.array(fc.integer({ min: 1, max: 604_800 }), { maxLength: 20 }),
    });
    const header = fc.oneof(
      fc.nat().map(String),
      fc.string(),
      fc.date().map((date) => date.toUTCString()),
    );
    const property = fc.property(settings, fc.nat(10), fc.nat(99), header, (retry, done, chance, retryAfter) => {
      const outcome = { retry, attemptInSchedule: done + 1, random: () => chance / 100 };
      const [plain, asked] = [verdictOn(429, outcome), verdictOn(429, { ...outcome, retryAfter })];
      expect(asked.kind).toBe(done < retryWaits(retry).length ? "retry" : "dead");
      if (plain.kind !== "retry" || asked.kind !== "retry") return;
      expect(Number.isInteger(asked.waitMs)).toBe(true);
      expect(asked.waitMs).toBeGreaterThanOrEqual(plain.waitMs);
      expect(asked.waitMs).toBeLessThanOrEqual(Math.max(plain.waitMs, 21_600_000));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("Retry-After", () => {
  test.each([
    ["90", 90],
    ["Tue, 01 Sep 2026 12:02:00 GMT", 120],
    ["Tuesday, 01-Sep-26 12:02:00 GMT", 120],
    ["Tue Sep  1 12:02:00 2026", 120],
    ["Tue, 01 Sep 2026 11:00:00 GMT", 10],
    ["0", 10],
    ["later", 10],
    ["-3000", 10],
    ["119.5", 119.5],
    ["90.00001", 90.001],
    ["90, 90", 90],
    ["1e3", 10],
    ["99999999999", 21_600],
  ])("%s makes a 10 s wait %d s", (retryAfter, seconds) => {
    for (const status of [429, 502, 503, 504]) {
      expect(verdictOn(status, { retryAfter })).toEqual({ kind: "retry", waitMs: seconds * 1000 });
    }
  });

  test("is ignored on other statuses, and by the callback profile", () => {
    expect(verdictOn(500, { retryAfter: "90" })).toEqual({ kind: "retry", waitMs: 10_000 });
    expect(verdictOn(429, { retryAfter: "90", profile: "callback" })).toEqual({ kind: "retry", waitMs: 10_000 });
  });
});

describe("dead at once", () => {
  const statuses = {
    standard: [410],
    plugin: [400, 401, 403, 404, 410],
    automation: range(300, 499).filter((status) => ![408, 425, 429].includes(status)),
    callback: [],
    partner: [],
  };

  test.each(PROFILE_NAMES)("%s", (profile) => {
    const judged = (kind: string) => range(200, 599).filter((status) => verdictOn(status, { profile }).kind === kind);
    expect(judged("success")).toEqual(range(200, 299));
    expect(judged("dead")).toEqual(statuses[profile]);
    expect(DELIVERY_ERRORS.filter((error) => verdictOn(null, { profile, error }).kind === "dead")).toEqual([
      ...(profile === "automation" ? ["blocked_private_address"] : []),
      "body_too_large",
      "endpoint_unavailable",
      "schema_mismatch",
      "transform_failed",
    ]);
  });

  test("only a standard webhook is disabled by a 410", () => {
    expect(verdictOn(410)).toEqual({ kind: "dead", disablesWebhook: true });
    expect(verdictOn(410, { profile: "plugin" })).toEqual({ kind: "dead", disablesWebhook: false });
  });
});

test("each profile's defaults", () => {
  const defaults = PROFILE_NAMES.map((name) => PROFILES[name]).map(
    ({ timeoutSeconds, retryPolicy, storeResponse, secret, overlapSeconds }) => [
      timeoutSeconds,
      retryPolicy,
      storeResponse,
      secret?.revealable,
      secret ? overlapSeconds : undefined,
    ],
  );
  expect(defaults).toEqual([
    [15, "STANDARD", true, true, 86_400],
    [15, "PLUGIN", true, false, 604_800],
    [10, "AUTOMATION", true, true, 0],
    [10, "CALLBACK", false, false, 86_400],
    [30, "EXPONENTIAL_BACKOFF", true, undefined, undefined],
  ]);
});

test("statuses become errors, and only network errors and 5xx are an outage", () => {
  expect([299, 307, 404, 502].map(errorForStatus)).toEqual([null, "redirect_refused", "http_404", "http_502"]);
  const errors = ["http_502", "dns_failure", "http_429", "redirect_refused", "payload_not_ready", null];
  expect(errors.filter(isOutage)).toEqual(["http_502", "dns_failure"]);
});
