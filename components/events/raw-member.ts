import { objectMembers } from "@/lib/wire/json-spans";

/** A JSON object with one member left as its text. Parsing that one would round its numbers and reorder its keys. */
export function parseKeepingRaw<Parsed, Name extends keyof Parsed & string>(
  bytes: Uint8Array,
  name: Name,
): Omit<Parsed, Name> & Record<Name, string> {
  const decoder = new TextDecoder();
  const members = [...objectMembers(bytes)].map(([key, span]) => {
    const text = decoder.decode(span);
    return [key, key === name ? text : (JSON.parse(text) as unknown)];
  });
  return Object.fromEntries(members) as Omit<Parsed, Name> & Record<Name, string>;
}
