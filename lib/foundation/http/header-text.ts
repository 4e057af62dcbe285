import { isUtf8 } from "node:buffer";
import type { IncomingHttpHeaders } from "node:http";

/** Node reads a header as Latin-1. Most clients send UTF-8, which is then the same text as in a body. */
export function headerText(headers: IncomingHttpHeaders, name: string): string | undefined {
  const sent = headers[name];
  if (typeof sent !== "string" || sent === "") return undefined;
  const bytes = Buffer.from(sent, "latin1");
  return isUtf8(bytes) ? bytes.toString() : sent;
}
