// Checks JSON in one pass over its bytes, and builds nothing. This file is also the program of the thread that scans
// big bodies, so it imports nothing of ours.

import { isUtf8 } from "node:buffer";
import { parentPort, workerData } from "node:worker_threads";

export const SCAN_THREAD = "json-scan";
export const MAX_DEPTH = 256;
/** Outside raw members. The fullest batch has 20,002. */
export const MAX_VALUES = 25_000;

/** The members of this name, or these, that lie within so many brackets. */
export interface RawMembers {
  name: string | readonly string[];
  depth: number;
}

export function namesOf({ name }: RawMembers): readonly string[] {
  return typeof name === "string" ? [name] : name;
}

export interface Scan {
  problem?: "encoding" | "syntax" | "depth";
  /** The offset at which the scan stopped. */
  at: number;
  /** How many values lie outside the raw members. Past `MAX_VALUES`, no more of those are looked for. */
  values: number;
  /** Where the raw members' values are. */
  spans: [start: number, end: number][];
}

const code = (character: string): number => character.charCodeAt(0);
const QUOTE = code('"');
const BACKSLASH = code("\\");
const COMMA = code(",");
const COLON = code(":");
const MINUS = code("-");
const PLUS = code("+");
const POINT = code(".");
const ZERO = code("0");
const NINE = code("9");
const SPACE = code(" ");
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = [code("{"), code("}"), code("["), code("]")];
const WORDS = new Map(["true", "false", "null"].map((word) => [code(word), word]));
const SHORT_ESCAPES = new Set(Array.from('"\\/bfnrt', code));
const HEX_DIGITS = new Set(Array.from("0123456789abcdefABCDEF", code));
const END = -1;

/** Each method that reads something steps over it, or answers false with `at` on the byte that doesn't fit. */
class Scanner {
  at = 0;
  values = 0;
  isTooDeep = false;
  readonly spans: Scan["spans"] = [];
  private isInRaw = false;
  private readonly bytes: Buffer;
  private readonly raw: RawMembers | undefined;

  constructor(bytes: Buffer, raw: RawMembers | undefined) {
    this.bytes = bytes;
    this.raw = raw;
  }

  document(): boolean {
    return this.value(0) && this.skipSpace() === END;
  }

  private value(depth: number): boolean {
    if (!this.isInRaw) this.values++;
    const first = this.skipSpace();
    if (first === QUOTE) return this.string();
    if (first === MINUS || (first >= ZERO && first <= NINE)) return this.number();
    if (first === OPEN_OBJECT) return this.container(depth + 1, CLOSE_OBJECT);
    if (first === OPEN_ARRAY) return this.container(depth + 1, CLOSE_ARRAY);
    return this.word(WORDS.get(first));
  }

  private container(depth: number, close: number): boolean {
    this.isTooDeep = depth > MAX_DEPTH;
    if (this.isTooDeep) return false;
    this.at++;
    if (this.skipSpace() === close) return this.take(close);
    do {
      if (!(close === CLOSE_OBJECT ? this.member(depth) : this.value(depth))) return false;
      this.skipSpace();
    } while (this.take(COMMA));
    return this.take(close);
  }

  private member(depth: number): boolean {
    if (this.skipSpace() !== QUOTE) return false;
    const nameStart = this.at;
    if (!this.string()) return false;
    const isRaw =
      depth === this.raw?.depth &&
      this.values <= MAX_VALUES &&
      namesOf(this.raw).includes(JSON.parse(this.bytes.toString("utf8", nameStart, this.at)) as string);
    this.skipSpace();
    if (!this.take(COLON)) return false;
    if (!isRaw) return this.value(depth);

    this.skipSpace();
    const start = this.at;
    this.values++;
    this.isInRaw = true;
    const isValid = this.value(depth);
    this.isInRaw = false;
    this.spans.push([start, this.at]);
    return isValid;
  }

  private string(): boolean {
    const { bytes } = this;
    this.at++;
    for (;;) {
      let { at } = this;
      let byte = bytes[at] ?? END;
      while (byte >= SPACE && byte !== QUOTE && byte !== BACKSLASH) byte = bytes[++at] ?? END;
      this.at = at;
      if (!this.take(BACKSLASH)) return this.take(QUOTE);
      if (!this.escape()) return false;
    }
  }

  private escape(): boolean {
    if (!this.take(code("u"))) return this.takeOneOf(SHORT_ESCAPES);
    for (let count = 0; count < 4; count++) if (!this.takeOneOf(HEX_DIGITS)) return false;
    return true;
  }

  private number(): boolean {
    this.take(MINUS);
    if (!this.take(ZERO) && !this.digits()) return false;
    if (this.take(POINT) && !this.digits()) return false;
    if (!this.take(code("e")) && !this.take(code("E"))) return true;
    if (!this.take(PLUS)) this.take(MINUS);
    return this.digits();
  }

  private digits(): boolean {
    const start = this.at;
    while (this.peek() >= ZERO && this.peek() <= NINE) this.at++;
    return this.at > start;
  }

  private word(expected: string | undefined): boolean {
    if (!expected) return false;
    for (const letter of expected) if (!this.take(code(letter))) return false;
    return true;
  }

  /** Answers with the next byte that is no space. */
  private skipSpace(): number {
    for (;;) {
      const byte = this.peek();
      if (byte !== SPACE && byte !== 0x0a && byte !== 0x0d && byte !== 0x09) return byte;
      this.at++;
    }
  }

  private take(byte: number): boolean {
    if (this.peek() !== byte) return false;
    this.at++;
    return true;
  }

  private takeOneOf(bytes: Set<number>): boolean {
    return bytes.has(this.peek()) && this.take(this.peek());
  }

  private peek(): number {
    return this.bytes[this.at] ?? END;
  }
}

/** Accepts what `JSON.parse` does, if it is UTF-8 and nested no deeper than `MAX_DEPTH`. */
export function scanJson(bytes: Buffer, raw?: RawMembers): Scan {
  if (!isUtf8(bytes)) return { problem: "encoding", at: 0, values: 0, spans: [] };
  const scanner = new Scanner(bytes, raw);
  const problem = scanner.document() ? undefined : scanner.isTooDeep ? "depth" : "syntax";
  return { problem, at: scanner.at, values: scanner.values, spans: scanner.spans };
}

if (workerData === SCAN_THREAD) {
  parentPort?.on("message", ({ bytes, raw }: { bytes: Uint8Array; raw?: RawMembers }) =>
    parentPort?.postMessage(scanJson(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), raw)),
  );
}
