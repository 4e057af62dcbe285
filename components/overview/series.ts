import type { Schemas } from "@/components/api/client";
import { formatCount, formatMilliseconds } from "@/components/ui/format";

const HOUR = 3600;
const DAY = 24 * HOUR;

export interface Point extends Pick<
  Schemas["Stats"]["totals"],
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

function nameBucket(start: Date, seconds: number): Pick<Point, "label" | "tick"> {
  const day = { month: "short", day: "numeric" } as const;
  const time = { hour: "numeric", minute: "2-digit" } as const;
  // The API's days begin at midnight UTC, which is another date in half of the world.
  if (seconds === DAY) {
    const tick = start.toLocaleDateString(undefined, { ...day, timeZone: "UTC" });
    return { tick, label: `${tick} (UTC)` };
  }
  const end = new Date(start.getTime() + seconds * 1000);
  return {
    tick: start.toLocaleString(undefined, seconds > HOUR ? day : start.getMinutes() === 0 ? { hour: "numeric" } : time),
    label: `${start.toLocaleString(undefined, { ...day, ...time })} – ${end.toLocaleTimeString(undefined, time)}`,
  };
}

export function pointsOf({ series, bucketSeconds }: Schemas["Stats"]): Point[] {
  return series.map(({ startsAt, ...outcomes }) => {
    const attempts = outcomes.delivered + outcomes.failedAttempts;
    const successRate = attempts > 0 ? outcomes.delivered / attempts : null;
    return { id: startsAt, ...nameBucket(new Date(startsAt), bucketSeconds), ...outcomes, successRate };
  });
}
