import { CHANGES, type Fault, type FaultKind } from "./faults";
import type { Arrival } from "./flaky-receiver";

export interface Comparison {
  acknowledged: number;
  lost: number;
  /** Arrived with no acknowledged event behind it, as when an idempotency key made two events. */
  unknown: number;
  outOfOrder: number;
  repeats: number;
  /** Repeats of a request that wasn't in flight at any fault. */
  unexplainedRepeats: number;
  /** The longest that any webhook heard nothing after a worker was killed. */
  longestTakeoverSeconds: number;
  /** The same, after the connections to the database went silent. */
  longestFailoverSeconds: number;
}

export interface WebhookRecord {
  ordered: boolean;
  acknowledged: string[];
  arrivals: Arrival[];
}

// In flight is from being sent to being recorded, which on a crowded machine can be this long on either side of a fault.
const FLIGHT_MS = 2000;
// What a dying worker had already sent may still arrive this long after.
const STRAGGLER_MS = 1000;

function longestGapSeconds(webhooks: WebhookRecord[], faults: Fault[], kind: FaultKind, stragglerMs: number): number {
  const gaps = faults
    .filter((fault) => fault.kind === kind)
    .flatMap((fault) =>
      webhooks.map(
        ({ arrivals }) => (arrivals.find(({ at }) => at > fault.at + stragglerMs)?.at ?? fault.at) - fault.at,
      ),
    );
  return Math.max(0, ...gaps) / 1000;
}

export function compare(webhooks: WebhookRecord[], faults: Fault[]): Comparison {
  const result = {
    acknowledged: 0,
    lost: 0,
    unknown: 0,
    outOfOrder: 0,
    repeats: 0,
    unexplainedRepeats: 0,
    longestTakeoverSeconds: longestGapSeconds(webhooks, faults, "kill a worker", STRAGGLER_MS),
    // A worker that is cut off goes on for as long as its configuration counts as fresh.
    longestFailoverSeconds: longestGapSeconds(webhooks, faults, "silence every connection", FLIGHT_MS),
  };
  const upsets = faults.filter(
    ({ kind }) => kind !== "kill a web process" && !CHANGES.some((change) => change === kind),
  );
  const wasInFlight = (at: number): boolean => upsets.some((fault) => Math.abs(at - fault.at) <= FLIGHT_MS);

  for (const { ordered, acknowledged, arrivals } of webhooks) {
    const acceptedAt = new Map<string, number>();
    for (const { eventId, n, at, accepted } of arrivals) {
      const earlier = acceptedAt.get(eventId);
      if (acknowledged[n] !== eventId) result.unknown += 1;
      if (earlier === undefined && ordered && n !== acceptedAt.size) result.outOfOrder += 1;
      if (earlier !== undefined && accepted) {
        result.repeats += 1;
        // A request that a freeze caught before it left arrives at the thaw, after the new holder's.
        const atThaw = faults.some(({ thawedAt }) => thawedAt !== undefined && Math.abs(at - thawedAt) <= FLIGHT_MS);
        if (!wasInFlight(earlier) && !atThaw) result.unexplainedRepeats += 1;
      }
      if (accepted) acceptedAt.set(eventId, at);
    }
    result.acknowledged += acknowledged.length;
    result.lost += acknowledged.filter((id) => !acceptedAt.has(id)).length;
  }
  return result;
}
