/** Sixteen digits may be more than a double holds. */
const LONG_NUMBER = /\d{16}/;

function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
  const isRounded =
    typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d{16,400}$/.test(context?.source ?? "");
  return isRounded ? BigInt(context?.source as string) : value;
}

/** As JSON.parse, but an integer that a double can't hold becomes a bigint. */
export function parseExactly(json: string): unknown {
  return JSON.parse(json, LONG_NUMBER.test(json) ? keepDigits : undefined);
}

/** The reverse. */
export function printExactly(value: unknown): string {
  if (typeof value === "bigint") return String(value);
  if (Array.isArray(value)) return `[${value.map(printExactly).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([name, member]) => `${JSON.stringify(name)}:${printExactly(member)}`)
    .join(",")}}`;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
