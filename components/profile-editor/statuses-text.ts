/** Reads "404, 410 420-424" and "4xx". Null if any part is unreadable, or isn't from 300 to 599. */
export function parseStatuses(text: string): number[] | null {
  const statuses = new Set<number>();
  const ranges = text
    .replace(/\b(\d)xx\b/gi, (_, hundred: string) => `${hundred}00-${hundred}99`)
    .replace(/\s*[-–]\s*/g, "-");
  for (const part of ranges.split(/[\s,;]+/).filter(Boolean)) {
    const [, first, last = first] = /^([345]\d\d)(?:-([345]\d\d))?$/.exec(part) ?? [];
    if (!(Number(first) <= Number(last))) return null;
    for (let status = Number(first); status <= Number(last); status++) statuses.add(status);
  }
  return [...statuses];
}

export function printStatuses(statuses: readonly number[]): string {
  const runs: [first: number, last: number][] = [];
  for (const status of statuses) {
    const run = runs.at(-1);
    if (run?.[1] === status - 1) run[1] = status;
    else runs.push([status, status]);
  }
  return runs.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(", ");
}
