import { objectMembers } from "./json-spans";

const CLOSING_BRACE = 0x7d;

/** The JSON object `data` with the given members replaced or added. Every other byte stays as it was. */
export function mergeMembers(data: Buffer, members: Map<string, Buffer>): Buffer {
  const present = objectMembers(data);
  const replacements = [...members].flatMap(([name, value]) => {
    const old = present.get(name);
    return old ? [{ start: old.byteOffset - data.byteOffset, length: old.length, value }] : [];
  });

  const parts: Buffer[] = [];
  let copied = 0;
  for (const { start, length, value } of replacements.sort((a, b) => a.start - b.start)) {
    parts.push(data.subarray(copied, start), value);
    copied = start + length;
  }
  const end = data.lastIndexOf(CLOSING_BRACE);
  parts.push(data.subarray(copied, end));

  let separator = present.size > 0 ? "," : "";
  for (const [name, value] of members) {
    if (present.has(name)) continue;
    parts.push(Buffer.from(`${separator}${JSON.stringify(name)}:`), value);
    separator = ",";
  }
  return Buffer.concat([...parts, data.subarray(end)]);
}
