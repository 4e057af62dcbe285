// Finds where JSON values begin and end without parsing them, so that their bytes stay as they were.

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;

const opens = (byte: number | undefined) => byte === 0x7b || byte === 0x5b;
const closes = (byte: number | undefined) => byte === 0x7d || byte === 0x5d;
const isSpace = (byte: number | undefined) => byte === 0x20 || byte === 0x0a || byte === 0x0d || byte === 0x09;

const decoder = new TextDecoder();

/** The members of a valid JSON object, as views of `bytes`. The last of two equal keys wins, as in JSON.parse. */
export function objectMembers<Bytes extends Uint8Array>(bytes: Bytes, limit = Infinity): Map<string, Bytes> {
  const members = new Map<string, Bytes>();
  let key: string | null = null;
  for (const part of topLevelParts(bytes, 2 * limit)) {
    if (key === null) {
      key = JSON.parse(decoder.decode(part)) as string;
    } else {
      members.set(key, part);
      key = null;
    }
  }
  return members;
}

/** The items of a valid JSON array, as views of `bytes`. */
export function arrayItems<Bytes extends Uint8Array>(bytes: Bytes, limit = Infinity): Bytes[] {
  return [...topLevelParts(bytes, limit)];
}

/** What stands between the outermost brackets' own commas and colons, as far as the first `limit` parts. */
function* topLevelParts<Bytes extends Uint8Array>(bytes: Bytes, limit: number): Generator<Bytes> {
  let start = bytes.findIndex(opens) + 1;
  for (let count = 0; count < limit && start < bytes.length; count++) {
    const delimiter = nextDelimiter(bytes, start);
    let end = delimiter;
    while (isSpace(bytes[start])) start++;
    while (isSpace(bytes[end - 1])) end--;
    if (start < end) yield bytes.subarray(start, end) as Bytes;
    start = delimiter + 1;
  }
}

function nextDelimiter(bytes: Uint8Array, from: number): number {
  let depth = 0;
  for (let at = from; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) at = closingQuote(bytes, at);
    else if (opens(byte)) depth++;
    else if (closes(byte) && depth-- === 0) return at;
    else if (depth === 0 && (byte === COMMA || byte === COLON)) return at;
  }
  return bytes.length;
}

function closingQuote(bytes: Uint8Array, openingQuote: number): number {
  let at = openingQuote + 1;
  while (at < bytes.length && bytes[at] !== QUOTE) at += bytes[at] === BACKSLASH ? 2 : 1;
  return at;
}
