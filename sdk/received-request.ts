import { isAnyArrayBuffer } from "node:util/types";

export type RawBody = string | Uint8Array | ArrayBuffer;

/** Node's `request.headers`, a `Headers`, a `Map` or a plain object. */
export type ReceivedHeaders =
  | Readonly<Record<string, string | readonly string[] | undefined>>
  | { forEach(visit: (value: string, name: string) => void): void };

export function bytesOf(body: RawBody): Buffer {
  if (typeof body === "string") return Buffer.from(body);
  if (isAnyArrayBuffer(body)) return Buffer.from(body);
  if (ArrayBuffer.isView(body)) return Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  throw new TypeError(
    "verify needs the raw body, as a string or bytes. The signature covers the exact bytes that were sent, and " +
      "JSON that has been parsed can't be turned back into them. Read the body before any parser does: " +
      'express.raw({ type: "*/*" }) in Express, or await request.arrayBuffer() for a fetch Request.',
  );
}

/** With lower-case names. */
export function headersOf(headers: ReceivedHeaders): Record<string, string> {
  const pairs: [name: string, value: unknown][] = [];
  if (typeof headers.forEach === "function") headers.forEach((value, name) => pairs.push([name, value]));
  else pairs.push(...Object.entries(headers));
  return Object.fromEntries(
    pairs.filter(([, value]) => value != null).map(([name, value]) => [name.toLowerCase(), String(value).trim()]),
  );
}
