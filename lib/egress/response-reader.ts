export const MAX_RESPONSE_BYTES = 64 * 1024;

const STATUS_LINE = /^HTTP\/1\.([01])[ \t]+([1-9]\d\d)(?:[ \t]|$)/i;
const FIELD = /^([\w!#$%&'*+.^`|~-]+)([ \t]*):(.*)$/s;
const CONTROL_CHARACTERS = /[^\t -~\x80-\xff]/g;
const CHUNK_SIZE = /^([\da-f]{1,12})[ \t]*(?:;|$)/i;

type Part = "status" | "field" | "body" | "chunk size" | "chunk" | "chunk end" | "trailer" | "nothing";

/**
 * Reads one HTTP/1.1 answer, as leniently as RFC 9112 (2.2, 5.2, 6.3) lets a client: a receiver that has handled the event
 * mustn't get it again for a sloppy reply. The parsers of Node.js and undici refuse those.
 * All text here is Latin-1, a character to a byte.
 */
export class ResponseReader {
  /** Set once the final head is whole. */
  statusCode: number | null = null;
  /** With lower-case names. A repeated field's values are joined by commas. */
  headers: Record<string, string> = {};
  /** Up to the limit. */
  body = "";
  /** False if the receiver will close the connection, or where the answer ends is in any doubt. */
  isReusable = true;
  private awaited: Part = "status";
  private status = 0;
  private isHttp10 = false;
  private lastName = "";
  /** The start of a line whose end hasn't come. */
  private partial = "";
  /** Of the head, or since the last chunk. */
  private lineBytes = 0;
  /** Of the body or the chunk. */
  private remaining = 0;

  /** Nothing more will be read. Without a status, it wasn't HTTP. */
  get isOver(): boolean {
    return this.awaited === "nothing";
  }

  /** Takes what the socket gave, in pieces of any size. */
  read(text: string): void {
    let at = 0;
    while (at < text.length && !this.isOver) {
      at = this.awaited === "body" || this.awaited === "chunk" ? this.readContent(text, at) : this.readLine(text, at);
    }
    if (at < text.length) this.isReusable = false;
  }

  private giveUp(): void {
    this.awaited = "nothing";
    this.isReusable = false;
  }

  private readContent(text: string, at: number): number {
    const length = Math.min(text.length - at, this.remaining, MAX_RESPONSE_BYTES - this.body.length);
    this.body += text.slice(at, at + length);
    this.remaining -= length;
    this.lineBytes = 0;
    if (this.remaining === 0) this.awaited = this.awaited === "chunk" ? "chunk end" : "nothing";
    else if (this.body.length === MAX_RESPONSE_BYTES) this.giveUp();
    return at + length;
  }

  private readLine(text: string, at: number): number {
    const end = text.indexOf("\n", at) + 1 || text.length;
    const line = this.partial + text.slice(at, end);
    const isWhole = text[end - 1] === "\n";
    this.partial = isWhole ? "" : line;
    this.lineBytes += end - at;
    if (this.lineBytes > MAX_RESPONSE_BYTES) this.giveUp();
    else if (isWhole && line.endsWith("\r\n")) this.takeLine(line.slice(0, -2));
    else if (isWhole) {
      this.isReusable = false;
      this.takeLine(line.slice(0, -1));
    } else if (this.awaited === "status" && !"HTTP/".startsWith(line.trimStart().slice(0, 5).toUpperCase()))
      this.giveUp();
    return end;
  }

  private takeLine(line: string): void {
    switch (this.awaited) {
      case "status":
        return this.takeStatus(line);
      case "field":
        return line === "" ? this.endHead() : this.takeField(line);
      case "chunk size":
        this.remaining = parseInt(CHUNK_SIZE.exec(line)?.[1] ?? "", 16);
        if (Number.isNaN(this.remaining)) return this.giveUp();
        this.awaited = this.remaining > 0 ? "chunk" : "trailer";
        return;
      case "chunk end":
        if (line !== "") return this.giveUp();
        this.awaited = "chunk size";
        return;
      default:
        if (line === "") this.awaited = "nothing";
    }
  }

  private takeStatus(line: string): void {
    if (!line.startsWith("HTTP/1.")) this.isReusable = false;
    if (line.trim() === "") return;
    const match = STATUS_LINE.exec(line.trimStart());
    if (!match) return this.giveUp();
    this.isHttp10 = match[1] === "0";
    this.status = Number(match[2]);
    this.awaited = "field";
  }

  private takeField(given: string): void {
    const { headers } = this;
    const line = given.replace(CONTROL_CHARACTERS, " ");
    const [, givenName, gap, text = ""] = FIELD.exec(line) ?? [];
    if (line !== given || gap !== "") this.isReusable = false;
    if (givenName) {
      const name = (this.lastName = givenName.toLowerCase());
      headers[name] = Object.hasOwn(headers, name) ? `${headers[name]}, ${trimSpace(text)}` : trimSpace(text);
    } else if (STATUS_LINE.test(line)) this.giveUp();
    else if (/^[ \t]/.test(line) && this.lastName) headers[this.lastName] += ` ${trimSpace(line)}`;
  }

  private endHead(): void {
    const { status, headers } = this;
    this.lineBytes = 0;
    // An interim answer needn't have been asked for (RFC 9110, 15.2). After a 101, nothing is HTTP.
    if (status < 200 && status !== 101) {
      Object.assign(this, { awaited: "status", headers: {}, lastName: "" });
      return;
    }
    this.statusCode = status;
    const { connection = "", "content-length": length, "transfer-encoding": encoding } = headers;
    if (this.isHttp10 ? !/\bkeep-alive\b/i.test(connection) : /\bclose\b/i.test(connection)) this.isReusable = false;

    if (status === 101) this.giveUp();
    else if (status === 204 || status === 304) {
      this.awaited = "nothing";
      if (encoding !== undefined || Number(length ?? 0) !== 0) this.isReusable = false;
    } else if (encoding !== undefined && /(^|,)[ \t]*chunked$/i.test(encoding)) {
      this.awaited = "chunk size";
      if (length !== undefined) this.isReusable = false;
    } else this.awaitBody(encoding === undefined ? length : undefined);
  }

  /** Without a length, the body ends with the connection. With lengths that disagree it can't be told, and the status still decides. */
  private awaitBody(length: string | undefined): void {
    const [, agreed, repeats] = /^(\d{1,15})((?:[ \t]*,[ \t]*\1)*)$/.exec(length ?? "") ?? [];
    if (repeats !== "") this.isReusable = false;
    this.remaining = length === undefined ? Infinity : Number(agreed ?? 0);
    this.awaited = this.remaining > 0 ? "body" : "nothing";
  }
}

/** `trim` would also take byte A0, which may be the end of a character in UTF-8. */
function trimSpace(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && text.charCodeAt(start) <= 32) start += 1;
  while (end > start && text.charCodeAt(end - 1) <= 32) end -= 1;
  return text.slice(start, end);
}
