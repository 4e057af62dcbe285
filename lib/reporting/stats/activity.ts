// What the hourly rollups say of a period, for one tenant or for the installation.
import { bucketsOf } from "./buckets";
import type { Outcomes, Stats, StatsQuery } from "./stats-schemas";

/** At most one of the three groups is set. The row with none is the total. */
export interface RollupSum extends Outcomes {
  startsAt: Date | null;
  error: string | null;
  eventType: string | null;
}

/** The `Outcomes` of a group of rollups. */
export const OUTCOME_SUMS = `
  coalesce(sum(attempts) filter (where error = ''), 0)::float8 as delivered,
  coalesce(sum(attempts) filter (where error <> ''), 0)::float8 as "failedAttempts",
  coalesce(sum(greatest(attempts - dead_letters, 0)) filter (where error <> ''), 0)::float8 as retried,
  coalesce(sum(dead_letters), 0)::float8 as "deadLettered",
  (sum(total_duration_ms) / nullif(sum(attempts), 0))::int as "averageDurationMs",
  max(max_duration_ms) filter (where attempts > 0) as "maxDurationMs"`;

/** Gives each rollup its `bucket`, of those that start at the rising times $1. */
export const BUCKET = "lateral (select ($1::timestamptz[])[width_bucket(hour, $1)] as bucket) as start";

export const TOP = 10;
const PERIODS = {
  "24h": { count: 24, hours: 1 },
  "7d": { count: 28, hours: 6 },
  "30d": { count: 30, hours: 24 },
};
const NOTHING: Outcomes = {
  delivered: 0,
  failedAttempts: 0,
  retried: 0,
  deadLettered: 0,
  averageDurationMs: null,
  maxDurationMs: null,
};

export type Activity = Pick<Stats, "totals" | "successRate" | "bucketSeconds" | "series" | "byError" | "byEventType">;

/** `sumRollups` answers with the busiest groups first. */
export async function viewActivity(
  { period, timeZone }: StatsQuery,
  sumRollups: (bucketStarts: Date[]) => Promise<RollupSum[]>,
): Promise<Activity> {
  const { count, hours } = PERIODS[period];
  const buckets = bucketsOf(count, hours, timeZone, new Date());
  const sums = await sumRollups(buckets.map(({ startsAt }) => startsAt));

  const totals = sums.find((sum) => (sum.startsAt ?? sum.error ?? sum.eventType) === null) ?? NOTHING;
  const attempts = totals.delivered + totals.failedAttempts;
  const byStart = new Map(sums.map((sum) => [sum.startsAt?.getTime(), sum]));
  return {
    totals,
    successRate: attempts > 0 ? totals.delivered / attempts : null,
    bucketSeconds: hours * 3600,
    series: buckets.map((bucket) => ({ ...(byStart.get(bucket.startsAt.getTime()) ?? NOTHING), ...bucket })),
    byError: sums
      .flatMap(({ error, failedAttempts: attempts }) => (error && attempts ? [{ error, attempts }] : []))
      .slice(0, TOP),
    byEventType: sums.flatMap(({ eventType, ...sum }) => (eventType ? [{ ...sum, eventType }] : [])).slice(0, TOP),
  };
}
