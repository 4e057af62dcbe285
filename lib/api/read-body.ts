import type { IncomingMessage } from "node:http";
import { AppError, invalid, overloaded } from "@/lib/foundation/errors";
import { exceedsDepth } from "@/lib/wire/json-spans";

export const MIB = 1024 * 1024;
export const BODY_LIMIT = 5 * MIB;
export const NESTING_LIMIT = 256;

// Over all requests. A small body is read whatever the total, so stalled uploads can't shut out ordinary publishes.
const MOST_BEING_READ = 256 * MIB;
export const SMALL_BODY_BYTES = 64 * 1024;
let bytesBeingRead = 0;

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const BYTE_ORDER_MARK = Buffer.from("\uFEFF");

/** The request's bytes, counted as they come, so that an endless body costs no more than the limit. */
export function readBody(incoming: IncomingMessage, limit = BODY_LIMIT): Promise<Buffer> {
  const tooLarge = (): AppError =>
    new AppError("too_large", `The body is larger than ${limit < MIB ? `${limit / 1024} KiB` : `${limit / MIB} MiB`}.`);
  const cutShort = (): AppError => new AppError("unreadable", "The connection closed before the body was complete.");
  if (Number(incoming.headers["content-length"]) > limit) return Promise.reject(tooLarge());
  if (incoming.destroyed) return Promise.reject(cutShort());

  return new Promise((resolve, reject) => {
    let chunks: Buffer[] | null = [];
    let size = 0;
    function end(settle: (chunks: Buffer[]) => void): void {
      if (!chunks) return;
      bytesBeingRead -= size;
      settle(chunks);
      chunks = null;
    }
    incoming.on("data", (chunk: Buffer) => {
      if (!chunks) return;
      chunks.push(chunk);
      size += chunk.length;
      bytesBeingRead += chunk.length;
      if (size > limit) end(() => reject(tooLarge()));
      else if (size > SMALL_BODY_BYTES && bytesBeingRead > MOST_BEING_READ) end(() => reject(overloaded()));
    });
    incoming.on("end", () => end((all) => resolve(Buffer.concat(all))));
    incoming.on("close", () => end(() => reject(cutShort())));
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
