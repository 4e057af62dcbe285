const UNITS = [
  ["d", 86_400],
  ["h", 3_600],
  ["min", 60],
  ["s", 1],
] as const;

/** "2 h 8 min": the largest unit, and the next if it adds anything. */
export function formatSeconds(seconds: number, parts: 1 | 2 = 2): string {
  const whole = Math.round(seconds);
  const index = UNITS.findIndex(([, size]) => whole >= size);
  const [unit, size] = UNITS[index] ?? UNITS[3];
  const first = `${Math.floor(whole / size)} ${unit}`;
  const next = UNITS[index + 1];
  const rest = next ? Math.floor((whole % size) / next[1]) : 0;
  return parts === 2 && next && rest > 0 ? `${first} ${rest} ${next[0]}` : first;
}

export function formatMilliseconds(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function formatExactTime(time: string | number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "long" });
}

export function formatShortTime(time: string | number | Date): string {
  return new Date(time).toLocaleString(undefined, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}

/** A count that the API stops at `cap`. */
export function formatCapped(count: number, cap: number): string {
  return formatCount(count) + (count >= cap ? "+" : "");
}
