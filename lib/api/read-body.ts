import type { IncomingMessage } from "node:http";
import { AppError, invalid } from "@/lib/errors/app-error";
import { exceedsDepth } from "@/lib/wire/json-spans";

export const MIB = 1024 * 1024;
export const BODY_LIMIT = 5 * MIB;
export const NESTING_LIMIT = 256;

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const BYTE_ORDER_MARK = Buffer.from("\uFEFF");

/** The request's bytes, counted as they come, so that an endless body costs no more than the limit. */
export function readBody(incoming: IncomingMessage, limit = BODY_LIMIT): Promise<Buffer> {
  const tooLarge = (): AppError => new AppError("too_large", `The body is larger than ${limit / MIB} MiB.`);
  const cutShort = (): AppError => new AppError("unreadable", "The connection closed before the body was complete.");
  if (Number(incoming.headers["content-length"]) > limit) return Promise.reject(tooLarge());
  if (incoming.destroyed) return Promise.reject(cutShort());

  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= limit) return void chunks.push(chunk);
      if (size - chunk.length <= limit) reject(tooLarge());
      chunks.length = 0;
    });
    incoming.on("end", () => resolve(Buffer.concat(chunks)));
    incoming.on("close", () => incoming.readableEnded || reject(cutShort()));
  });
}

export interface JsonBody {
  value: unknown;
  /** What `value` was parsed from. */
  bytes: Uint8Array;
}

export function parseJsonBody(body: Buffer): JsonBody {
  const bytes = body.subarray(0, 3).equals(BYTE_ORDER_MARK) ? body.subarray(3) : body;
  if (exceedsDepth(bytes, NESTING_LIMIT)) throw invalid({ body: `Nested more than ${NESTING_LIMIT} levels deep.` });
  try {
    return { value: JSON.parse(utf8.decode(bytes)), bytes };
  } catch (error) {
    const reason =
      error instanceof SyntaxError ? `isn't valid JSON: ${error.message}` : "isn't UTF-8 text. Save it as UTF-8";
    throw new AppError("unreadable", `The body ${reason}.`, { code: "invalid_json" });
  }
}
