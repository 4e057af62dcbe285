export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** For what a form holds: text, booleans, lists and records. A member that is undefined counts as absent. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => isSame(item, b[i]));
  if (isRecord(a) && isRecord(b)) return Object.keys({ ...a, ...b }).every((name) => isSame(a[name], b[name]));
  return a === b;
}

/** A three-way merge of two edits of `base`. A list gets what each added and removed; elsewhere mine wins a clash. */
export function merge<Value>(base: Value, mine: Value, theirs: Value): Value {
  if (isSame(base, mine)) return theirs;
  if (Array.isArray(base) && Array.isArray(mine) && Array.isArray(theirs)) {
    const has = (list: unknown[], item: unknown): boolean => list.some((other) => isSame(other, item));
    const kept: unknown[] = mine.filter((item) => has(theirs, item) || !has(base, item));
    return kept.concat(theirs.filter((item) => !has(base, item) && !has(mine, item))) as Value;
  }
  if (isRecord(base) && isRecord(mine) && isRecord(theirs)) {
    const names = Object.keys({ ...theirs, ...mine });
    return Object.fromEntries(names.map((name) => [name, merge(base[name], mine[name], theirs[name])])) as Value;
  }
  return mine;
}
