const HOUR_MS = 3_600_000;

export interface Bucket {
  startsAt: Date;
  endsAt: Date;
}

/**
 * The last `count` spans of so many `hours` on a zone's clocks, counted from its midnight, oldest first. The rollups
 * are by the hour of UTC, so where a zone is off by part of an hour, an hour belongs to the span in which it starts.
 */
export function bucketsOf(count: number, hours: number, timeZone: string, now: Date): Bucket[] {
  const clock = new Intl.DateTimeFormat("en", { timeZone, day: "numeric", hour: "numeric", hourCycle: "h23" });
  function spanOf(time: number): string {
    if (hours === 1) return String(time);
    const [day, hour] = clock.format(time).match(/\d+/g) ?? [];
    return `${day} ${Math.floor(Number(hour) / hours)}`;
  }
  function lastHourOfSpan(time: number, step: number): number {
    const span = spanOf(time);
    while (spanOf(time + step) === span) time += step;
    return time;
  }

  const buckets: Bucket[] = [];
  let end = lastHourOfSpan(Math.floor(now.getTime() / HOUR_MS) * HOUR_MS, HOUR_MS) + HOUR_MS;
  while (buckets.length < count) {
    const start = lastHourOfSpan(end - HOUR_MS, -HOUR_MS);
    buckets.unshift({ startsAt: new Date(start), endsAt: new Date(end) });
    end = start;
  }
  return buckets;
}
