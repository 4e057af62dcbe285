export const RETRY_POLICY_NAMES = [
  "STANDARD",
  "PLUGIN",
  "AUTOMATION",
  "CALLBACK",
  "EXPONENTIAL_BACKOFF",
  "IMMEDIATE",
  "CUSTOM",
] as const;
export type RetryPolicyName = (typeof RETRY_POLICY_NAMES)[number];

export interface RetrySettings {
  retryPolicy: RetryPolicyName;
  maxRetries: number | null;
  /** Seconds. */
  retryDelays: number[] | null;
}

const MINUTE = 60;
const HOUR = 3600;

export const DEFAULT_MAX_RETRIES = 3;
export const RETRY_LIMITS = { maxRetries: 10, delayCount: 20, minDelaySeconds: 1, maxDelaySeconds: 7 * 24 * HOUR };

interface RetryPolicy {
  field?: "maxRetries" | "retryDelays";
  /** The least and the greatest factor that chance applies to a wait. */
  jitter?: readonly [number, number];
  waits(settings: RetrySettings): number[];
}

const POLICIES: Record<RetryPolicyName, RetryPolicy> = {
  STANDARD: {
    jitter: [1, 1.1],
    waits: () => [5, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 5 * HOUR, 10 * HOUR, 14 * HOUR, 20 * HOUR, 24 * HOUR],
  },
  PLUGIN: { waits: () => [15, MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 8 * HOUR, 24 * HOUR] },
  AUTOMATION: { jitter: [0.8, 1.2], waits: () => [30, 2 * MINUTE, 8 * MINUTE, 32 * MINUTE, 128 * MINUTE] },
  CALLBACK: { waits: () => perRetry(5, (n) => (2 ** n - 1) * 30) },
  EXPONENTIAL_BACKOFF: {
    field: "maxRetries",
    waits: ({ maxRetries }) => perRetry(maxRetries, (n) => MINUTE * (n <= 2 ? n : n ** 3)),
  },
  IMMEDIATE: { field: "maxRetries", waits: ({ maxRetries }) => perRetry(maxRetries, () => 10) },
  CUSTOM: { field: "retryDelays", waits: ({ retryDelays }) => retryDelays ?? [] },
};

function perRetry(count: number | null, waitBefore: (retry: number) => number): number[] {
  return Array.from({ length: count ?? DEFAULT_MAX_RETRIES }, (_, index) => waitBefore(index + 1));
}

/** The seconds between attempts, before jitter. */
export function retryWaits(settings: RetrySettings): number[] {
  return POLICIES[settings.retryPolicy].waits(settings);
}

/** The one webhook field that tunes this policy, if any. */
export function retryFieldOf(policy: RetryPolicyName): "maxRetries" | "retryDelays" | null {
  return POLICIES[policy].field ?? null;
}

export function retryJitter(policy: RetryPolicyName): readonly [least: number, greatest: number] {
  return POLICIES[policy].jitter ?? [1, 1];
}

/** The wait after the schedule's nth attempt, jitter included. Null when that attempt was the last. */
export function nextWaitMs(settings: RetrySettings, attemptInSchedule: number, random: () => number): number | null {
  const seconds = retryWaits(settings)[attemptInSchedule - 1];
  if (seconds === undefined) return null;
  const [least, greatest] = retryJitter(settings.retryPolicy);
  return Math.round(seconds * 1000 * (least + (greatest - least) * random()));
}
