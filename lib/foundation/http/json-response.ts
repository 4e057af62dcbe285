import { randomUUID } from "node:crypto";
import { RawJson } from "@/lib/foundation/schemas/fields";

// No stored text can imitate it, since it never leaves the process.
const MARK = randomUUID();
const MARKED = new RegExp(`"${MARK}(\\d+)"`, "g");
const utf8 = new TextDecoder();

/** As `JSON.stringify`, with each `RawJson` as its bytes. */
export function serialize(value: unknown): string {
  const payloads: RawJson[] = [];
  const json = JSON.stringify(value, (_key, member: unknown) =>
    member instanceof RawJson ? `${MARK}${payloads.push(member) - 1}` : member,
  );
  if (payloads.length === 0) return json;
  return json.replace(MARKED, (_mark, index: string) => utf8.decode(payloads[Number(index)]?.bytes));
}

export interface Answer {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** Nothing from the API is cached: some replies hold a secret, and the rest is live. */
export const COMMON_HEADERS = { "cache-control": "no-store", "x-content-type-options": "nosniff" };

export function jsonAnswer(status: number, value: unknown, headers: Record<string, string> = {}): Answer {
  return {
    status,
    headers: { ...COMMON_HEADERS, "content-type": "application/json", ...headers },
    body: serialize(value),
  };
}
