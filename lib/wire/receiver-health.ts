// A receiver's health, as one state machine. docs/architecture.md draws it.

/** Network errors and 5xx in a row, after which deliveries wait behind one probe at a time. */
export const BREAKER_THRESHOLD = 50;
export const NOTICE_AFTER_MINUTES = 15;
export const DISABLE_AFTER_DAYS = 5;

const DAY_MS = 86_400_000;
const FIRST_PROBE_MS = 10_000;
const MAX_PROBE_MS = 300_000;
/** Longer than any wait of a ready-made retry policy, and than a night or two without events. */
const QUIET_AFTER_MS = 2 * DAY_MS;
const MAX_FAILED_TYPES = 16;

/** As in the lane's row. */
export interface Health {
  /** Outages in a row. Once it opens the breaker, only a success ends it. */
  failureStreak: number;
  /** Among those, newest first. With the next field, it is what a probe is chosen by. */
  failedTypes: string[];
  breakerOpenedAt: Date | null;
  /** While it is set, nothing goes before this time, and then one delivery alone. */
  nextProbeAt: Date | null;
  probes: number;
  failingSince: Date | null;
  quietSeconds: number;
  /** Set from the notice that it is failing until the one that it has recovered. */
  failingNoticeAt: Date | null;
  lastSuccessAt: Date | null;
  lastFailureAt: Date | null;
  lastError: string | null;
  /** Set while the receiver accepts only a secret that was rotated out. */
  olderSecretId: string | null;
}

export interface Failure {
  kind: "failure";
  isProbe: boolean;
  error: string;
  eventType: string;
  /**
   * `refused`: this request alone. `down`: the receiver, or the way to it. `gone`: it asks for no more requests.
   * `unsendable`: nothing can be sent until the webhook is mended.
   */
  meaning: "refused" | "down" | "gone" | "unsendable";
  /** How long it asked to be left alone, or 0. */
  holdOffMs: number;
}

export type HealthEvent =
  { kind: "success"; isProbe: boolean; olderSecretId: string | null } | Failure | { kind: "time passed" };

export interface Transition {
  health: Health;
  notice?: "webhook_failing" | "webhook_recovered";
  /** The reason. */
  disable?: string;
}

export type HealthState = "healthy" | "failing" | "holding off" | "breaker open";

/** Laid over a health when somebody has said that the receiver deserves another try. */
export const CLOSED_BREAKER = {
  failureStreak: 0,
  failedTypes: [],
  breakerOpenedAt: null,
  nextProbeAt: null,
  probes: 0,
};

/** The same, and the days until it would be disabled count afresh. */
export const FRESH_START = { ...CLOSED_BREAKER, failingSince: null, quietSeconds: 0 };

export function stateOf(health: Pick<Health, "nextProbeAt" | "failureStreak" | "failingSince">): HealthState {
  if (health.nextProbeAt) return health.failureStreak >= BREAKER_THRESHOLD ? "breaker open" : "holding off";
  return health.failingSince ? "failing" : "healthy";
}

export function nextHealth(health: Health, event: HealthEvent, now: Date): Transition {
  if (event.kind === "time passed") return judgeFailing(health, now);
  if (event.kind === "failure") {
    const failed = { ...health, ...timeFailing(health, now), ...restrain(health, event, now), lastError: event.error };
    const transition = judgeFailing(failed, now, event.meaning === "unsendable");
    if (event.meaning !== "gone") return transition;
    const status = event.error.replace("http_", "");
    return { health: failed, disable: `The receiver answered ${status}, which asks for no more requests.` };
  }

  const succeeded = { ...health, lastSuccessAt: now, olderSecretId: event.olderSecretId };
  // A request that was already on its way says nothing against the wait that the receiver has asked for.
  if (stateOf(health) === "holding off" && !event.isProbe) return { health: { ...succeeded, failureStreak: 0 } };
  return {
    health: { ...succeeded, ...FRESH_START, failingNoticeAt: null },
    ...(health.failingNoticeAt && { notice: "webhook_recovered" }),
  };
}

function timeFailing({ failingSince, lastFailureAt, quietSeconds }: Health, now: Date): Partial<Health> {
  if (!failingSince || !lastFailureAt) return { failingSince: now, lastFailureAt: now, quietSeconds: 0 };
  const gapMs = now.getTime() - lastFailureAt.getTime();
  return { lastFailureAt: now, quietSeconds: quietSeconds + (gapMs > QUIET_AFTER_MS ? Math.ceil(gapMs / 1000) : 0) };
}

/** The breaker and the hold-off after a failure. */
function restrain(health: Health, { meaning, isProbe, holdOffMs, eventType }: Failure, now: Date): Partial<Health> {
  const wasOpen = stateOf(health) === "breaker open";
  const counted = meaning === "down" || wasOpen ? health.failureStreak + 1 : 0;
  const failureStreak = meaning === "unsendable" ? Math.max(counted, BREAKER_THRESHOLD) : counted;
  const probes = wasOpen ? health.probes + Number(isProbe) : 0;
  const startsWait = failureStreak >= BREAKER_THRESHOLD && (isProbe || !wasOpen);
  const waitMs = Math.min(Math.max(startsWait ? FIRST_PROBE_MS * 2 ** probes : 0, holdOffMs), MAX_PROBE_MS);
  // A probe ends the wait that it followed. Any other request can only lengthen it.
  const probeAt = Math.max(waitMs && now.getTime() + waitMs, isProbe ? 0 : (health.nextProbeAt?.getTime() ?? 0));
  const failedTypes = failureStreak > 0 ? [...new Set([eventType, ...health.failedTypes])] : [];
  return {
    failureStreak,
    probes,
    breakerOpenedAt: failureStreak >= BREAKER_THRESHOLD ? (health.breakerOpenedAt ?? now) : null,
    nextProbeAt: probeAt ? new Date(probeAt) : null,
    failedTypes: failedTypes.slice(0, MAX_FAILED_TYPES),
  };
}

/** The days are measured to the latest failure: one failure and five quiet days say nothing about the receiver. */
function judgeFailing(health: Health, now: Date, isUrgent = false): Transition {
  const { failingSince, lastFailureAt, quietSeconds, lastError } = health;
  if (!failingSince || !lastFailureAt) return { health };
  const isOverdue = isUrgent || now.getTime() - failingSince.getTime() >= NOTICE_AFTER_MINUTES * 60_000;
  const failedMs = lastFailureAt.getTime() - failingSince.getTime() - quietSeconds * 1000;
  return {
    health,
    ...(isOverdue &&
      !health.failingNoticeAt && { health: { ...health, failingNoticeAt: now }, notice: "webhook_failing" }),
    ...(failedMs >= DISABLE_AFTER_DAYS * DAY_MS && {
      disable: `Every attempt failed for ${DISABLE_AFTER_DAYS} days, the last with ${lastError}.`,
    }),
  };
}
