import type { IncomingMessage } from "node:http";
import { AppError, overloaded } from "@/lib/foundation/errors";

const MIB = 1024 * 1024;
export const BODY_LIMIT = 5 * MIB;
// Over all requests. A small body is read whatever the total, so stalled uploads can't shut out ordinary publishes.
const MAX_BUFFERED_BYTES = 256 * MIB;
export const SMALL_BODY_BYTES = 64 * 1024;
let bytesBeingRead = 0;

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
      else if (size > SMALL_BODY_BYTES && bytesBeingRead > MAX_BUFFERED_BYTES) end(() => reject(overloaded()));
    });
    incoming.on("end", () => end((all) => resolve(Buffer.concat(all))));
    incoming.on("close", () => end(() => reject(cutShort())));
  });
}
