export const MAX_RESPONSE_BYTES = 64 * 1024;

const NAME = /[\w!#$%&'*+.^`|~-]+/.source;
const TEXT = /[\t -~\x80-\xff]*/.source;
const OTHER_FIELDS = `(?:(?!content-length:|transfer-encoding:)${NAME}:${TEXT}\r\n)*`;
const FRAMING_FIELD = `(?:content-length: *\\d+ *|transfer-encoding:${TEXT})\r\n`;
const WELL_FORMED = new RegExp(
  `^HTTP/1\\.[01] \\d{3}(?: ${TEXT})?\r\n${OTHER_FIELDS}(?:${FRAMING_FIELD}${OTHER_FIELDS})?\r\n$`,
  "i",
);
const STATUS_LINE = /^HTTP\/1\.[01][ \t]+(\d{3})(?:[ \t]|$)/i;
const FIELD = new RegExp(`^(${NAME})[ \t]*:(.*)$`, "s");
const [CR, LF] = [0x0d, 0x0a];
const NOTHING = Buffer.alloc(0);

/**
 * Stands between the socket and undici, whose parser is strict and takes no options, until an answer's head is whole.
 * It drops 1xx heads, since undici refuses an unasked `100 Continue` (RFC 9110, 15.2), and rewrites a sloppy head.
 */
export class ResponseHead {
  /** The receiver answered 101, after which nothing it says is HTTP. */
  switchedProtocol = false;
  /** Where such an answer ends is in doubt, so its connection must carry no other. */
  wasSloppy = false;
  private isAwaited = false;
  private held: Buffer = NOTHING;

  /** Call it as a request is written. Bytes that come earlier answer nothing, and undici closes the socket for them. */
  expect(): void {
    this.isAwaited = true;
  }

  /** Takes what the socket gave, in pieces of any size. Gives what the parser may see, which may be nothing yet. */
  pass(chunk: Buffer): Buffer {
    if (!this.isAwaited) return chunk;
    let searched = this.held.length;
    let bytes = searched === 0 ? chunk : Buffer.concat([this.held, chunk]);
    for (let end; (end = endOfHead(bytes, searched)) !== -1; searched = 0) {
      const given = bytes.toString("latin1", 0, end);
      const head = given.startsWith("HTTP") && WELL_FORMED.test(given) ? given : tidy(given);
      if (head === null) return this.release(bytes);
      this.wasSloppy ||= head !== given;
      this.switchedProtocol = head.startsWith("101", "HTTP/1.1 ".length);
      if (this.switchedProtocol || head["HTTP/1.1 ".length] !== "1") {
        return this.release(head === given ? bytes : Buffer.concat([Buffer.from(head, "latin1"), bytes.subarray(end)]));
      }
      bytes = bytes.subarray(end);
    }
    const mayBeHttp = "HTTP/".startsWith(bytes.toString("latin1", 0, 16).trimStart().slice(0, 5).toUpperCase());
    if (!mayBeHttp || bytes.length > MAX_RESPONSE_BYTES) return this.release(bytes);
    this.held = bytes;
    return NOTHING;
  }

  private release(bytes: Buffer): Buffer {
    this.isAwaited = false;
    this.held = NOTHING;
    return bytes;
  }
}

/** Just past the first empty line that follows a line with text, or -1. */
function endOfHead(bytes: Buffer, from: number): number {
  for (let at = from; at < bytes.length; at++) {
    if (bytes[at] !== LF) continue;
    const before = at - (bytes[at - 1] === CR ? 2 : 1);
    if (bytes[before] === LF && before > 1) return at + 1;
  }
  return -1;
}

/** The head as RFC 9112 (2.2, 5.2, 6.3) lets a client read it. Null unless it has one status line, at its start. */
function tidy(head: string): string | null {
  const [statusLine = "", ...lines] = head
    .trimStart()
    .replace(/\r?\n[ \t]+/g, " ")
    .split(/\r?\n/);
  const status = STATUS_LINE.exec(statusLine)?.[1];
  if (!status || lines.some((line) => STATUS_LINE.test(line))) return null;

  const fields: string[] = [];
  const lengths = new Set<string>();
  let encoding = "";
  for (const line of lines) {
    const [, name, text = ""] = FIELD.exec(line) ?? [];
    const value = text.replace(/[^\t -~\x80-\xff]/g, " ").trim();
    if (!name) continue;
    if (name.toLowerCase() === "content-length") for (const length of value.split(",")) lengths.add(length.trim());
    else if (name.toLowerCase() === "transfer-encoding") encoding = value;
    else fields.push(`${name}: ${value}`);
  }
  // With lengths that disagree the body can't be told, and the status still decides.
  const length = [...lengths].join();
  if (encoding) fields.push(`transfer-encoding: ${encoding}`);
  else if (lengths.size > 0) fields.push(`content-length: ${/^\d{1,15}$/.test(length) ? length : 0}`);
  return [`HTTP/1.1 ${status} `, ...fields, "", ""].join("\r\n");
}
