// What a webhook's patterns take in, as `hookwright.patterns_of` has it, and how ticking a box changes them.

export function isReserved(name: string): boolean {
  return name.toLowerCase().startsWith("hookwright.");
}

/** Whether `pattern` takes in a type, or all that another pattern does. */
export function covers(pattern: string, name: string): boolean {
  if (pattern === "*") return !isReserved(name);
  const [wanted, given] = [pattern.toLowerCase(), name.toLowerCase()];
  return wanted.endsWith("*") ? given.startsWith(wanted.slice(0, -1)) : wanted === given;
}

/** The prefix that stands for a type's group. A type of one word has none. */
export function groupOf(name: string): string {
  const start = /^.*?[./:]/.exec(name);
  return start ? `${start[0].toLowerCase()}*` : "";
}

/** `*` doesn't count: whoever starts from it and ticks a type wants that one. */
export function isPicked(patterns: string[], name: string): boolean {
  return patterns.some((pattern) => pattern !== "*" && covers(pattern, name));
}

/** Adds a type or a pattern. What it makes needless goes, and so does a `*` that would make it needless. */
export function pick(patterns: string[], added: string): string[] {
  return [...patterns.filter((pattern) => !covers(added, pattern) && !covers(pattern, added)), added];
}

/** Takes a type or a pattern out. A prefix that took it in gives way to its other types among `names`. */
export function unpick(patterns: string[], removed: string, names: string[]): string[] {
  const kept = patterns.flatMap((pattern) => {
    if (covers(removed, pattern)) return [];
    if (!isPicked([pattern], removed)) return pattern;
    return names.filter((name) => covers(pattern, name) && !covers(removed, name));
  });
  return [...new Set(kept)];
}
