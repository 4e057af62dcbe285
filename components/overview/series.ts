import type { Schemas } from "@/components/api/client";
import { formatCount, formatMilliseconds } from "@/components/ui/format";

const HOUR = 3600;
const DAY = 24 * HOUR;

/** What a tenant's overview and the operator's have in common. */
export type Activity = Pick<
  Schemas["Stats"],
  "totals" | "successRate" | "bucketSeconds" | "series" | "waiting" | "deadLetters"
>;

export interface Point extends Pick<
  Activity["totals"],
  "delivered" | "retried" | "deadLettered" | "averageDurationMs"
> {
  id: string;
  /** The span that it covers. */
  label: string;
  /** Short, for an axis. */
  tick: string;
  successRate: number | null;
}

export interface Measure {
  key: Exclude<keyof Point, "id" | "label" | "tick">;
  label: string;
  colour: string;
  format: (value: number | null) => string;
}

/** Rounded down, so that 100% means that nothing failed. */
export function formatRate(rate: number | null): string {
  return rate === null ? "–" : `${Math.floor(rate * 1000 + 1e-9) / 10}%`;
}

export function formatLatency(milliseconds: number | null): string {
  return milliseconds === null ? "–" : formatMilliseconds(milliseconds);
}

const count = (value: number | null): string => formatCount(value ?? 0);

export const OUTCOMES: readonly Measure[] = [
  { key: "delivered", label: "Delivered", colour: "var(--color-chart-delivered)", format: count },
  { key: "retried", label: "Retried", colour: "var(--color-chart-retried)", format: count },
  { key: "deadLettered", label: "Dead letters", colour: "var(--color-chart-dead)", format: count },
];

const TREND = "var(--color-chart-delivered)";
export const SUCCESS_RATE: Measure = { key: "successRate", label: "Success rate", colour: TREND, format: formatRate };
export const LATENCY: Measure = {
  key: "averageDurationMs",
  label: "Average latency",
  colour: TREND,
  format: formatLatency,
};

const isMidnight = (time: Date): boolean => time.getHours() === 0 && time.getMinutes() === 0;

function nameBucket(start: Date, end: Date, seconds: number): Pick<Point, "label" | "tick"> {
  const day = { month: "short", day: "numeric" } as const;
  const time = { hour: "numeric", minute: "2-digit" } as const;
  const tick = start.toLocaleString(
    undefined,
    seconds > HOUR ? day : start.getMinutes() === 0 ? { hour: "numeric" } : time,
  );
  if (seconds === DAY && isMidnight(start) && isMidnight(end)) return { tick, label: tick };
  // So a day that starts at half past midnight, where the zone is off UTC by half an hour, says so.
  const until = end.toLocaleString(undefined, seconds === DAY ? { ...day, ...time } : time);
  return { tick, label: `${start.toLocaleString(undefined, { ...day, ...time })} – ${until}` };
}

export function pointsOf({ series, bucketSeconds }: Activity): Point[] {
  return series.map(({ startsAt, endsAt, ...outcomes }) => {
    const attempts = outcomes.delivered + outcomes.failedAttempts;
    const successRate = attempts > 0 ? outcomes.delivered / attempts : null;
    const name = nameBucket(new Date(startsAt), new Date(endsAt), bucketSeconds);
    return { id: startsAt, ...name, ...outcomes, successRate };
  });
}
