const UNITS = [
  { size: 86_400, short: "d", spellings: /^(d|days?)$/ },
  { size: 3_600, short: "h", spellings: /^(h|hrs?|hours?)$/ },
  { size: 60, short: "min", spellings: /^(m|mins?|minutes?)$/ },
  { size: 1, short: "s", spellings: /^(s|secs?|seconds?)?$/ },
];

/** Reads "30, 5 min, 2h" as seconds. Null if any wait is unreadable. */
export function parseWaits(text: string): number[] | null {
  const waits: number[] = [];
  for (const piece of text.toLowerCase().split(",")) {
    if (piece.trim() === "") continue;
    const [, amount, word = ""] = /^(\d+(?:\.\d+)?)\s*([a-z]*)$/.exec(piece.trim()) ?? [];
    const unit = UNITS.find(({ spellings }) => spellings.test(word));
    if (amount === undefined || !unit) return null;
    waits.push(Math.round(Number(amount) * unit.size));
  }
  return waits;
}

/** The inverse of `parseWaits`: each wait in the largest unit that divides it. */
export function printWaits(waits: readonly number[]): string {
  return waits
    .map((wait) => {
      const { size = 1, short = "s" } = UNITS.find((unit) => wait % unit.size === 0) ?? {};
      return `${wait / size} ${short}`;
    })
    .join(", ");
}
