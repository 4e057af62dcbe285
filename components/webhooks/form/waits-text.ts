const UNITS = [
  { size: 86_400, short: "d", spellings: /^(d|days?)$/ },
  { size: 3_600, short: "h", spellings: /^(h|hrs?|hours?)$/ },
  { size: 60, short: "min", spellings: /^(m|mins?|minutes?)$/ },
  { size: 1, short: "s", spellings: /^(s|secs?|seconds?)?$/ },
];

/** What a form starts with. */
export const EXAMPLE_WAITS = [60, 600, 3600];

/** Reads "30, 5 min, 2h" as seconds. Null if any wait is unreadable, or could be read in two ways. */
export function parseWaits(text: string): number[] | null {
  // "1,5 h" and "60, 3,600" may have a comma inside a number. "5,10,30" is a plain list.
  if (/\d,\d/.test(text) && /[^\d,]/.test(text.trim())) return null;
  const waits: number[] = [];
  let bareBefore = Infinity;
  for (const piece of text.toLowerCase().split(",")) {
    if (piece.trim() === "") continue;
    // Three digits after a point may be thousands.
    const [, digits, word = ""] = /^(\d+(?:\.\d\d?)?)\s*([a-z]*)$/.exec(piece.trim()) ?? [];
    const unit = UNITS.find(({ spellings }) => spellings.test(word));
    if (digits === undefined || !unit) return null;
    const amount = Number(digits);
    // "1, 5, 10 min" may share its unit.
    if (unit.size > 1 && bareBefore <= amount) return null;
    if (unit.size === 1 && !Number.isInteger(amount)) return null;
    bareBefore = word === "" ? amount : Infinity;
    waits.push(Math.round(amount * unit.size));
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
