import type { IncomingMessage } from "node:http";
import { FairShare } from "@/lib/foundation/concurrency/fair-share";
import { AppError, overloaded } from "@/lib/foundation/errors";

const MIB = 1024 * 1024;
export const BODY_LIMIT = 5 * MIB;
/** Up to here a body costs about what its connection does, and is read whatever its owner holds. */
export const SMALL_BODY_BYTES = 64 * 1024;

const budget = new FairShare(128 * MIB);

export function hasSmallBody({ headers }: IncomingMessage): boolean {
  return Number(headers["content-length"]) <= SMALL_BODY_BYTES;
}

function tooLarge(limit: number): AppError {
  return new AppError(
    "too_large",
    `The body is larger than ${limit < MIB ? `${limit / 1024} KiB` : `${limit / MIB} MiB`}.`,
  );
}

function cutShort(): AppError {
  return new AppError("unreadable", "The connection closed before the body was complete.");
}

/** The request's bytes. `admit` is told how many have come so far, and may answer with a refusal. */
function readBody(incoming: IncomingMessage, admit: (size: number) => AppError | undefined): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    let chunks: Buffer[] | null = [];
    let size = 0;
    function fail(error: AppError): void {
      chunks = null;
      reject(error);
    }
    incoming.on("data", (chunk: Buffer) => {
      if (!chunks) return;
      chunks.push(chunk);
      const refusal = admit((size += chunk.length));
      if (refusal) fail(refusal);
    });
    incoming.on("end", () => {
      if (chunks) resolve(chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks));
      chunks = null;
    });
    incoming.on("close", () => chunks && fail(cutShort()));
  });
}

/**
 * Reads the request's body for `use`. Its bytes are counted as they come, so that an endless one costs no more than the
 * limit. Until `use` ends they count against `owner`'s share of what all bodies may hold.
 */
export async function withBody<Result>(
  incoming: IncomingMessage,
  { owner, limit = BODY_LIMIT }: { owner: string; limit?: number },
  use: (body: Buffer) => Promise<Result>,
): Promise<Result> {
  if (Number(incoming.headers["content-length"]) > limit) throw tooLarge(limit);
  if (incoming.destroyed) throw cutShort();

  let held = 0;
  function hold(bytes: number): void {
    if (bytes !== held) budget.take(owner, bytes - held);
    held = bytes;
  }
  function admit(size: number): AppError | undefined {
    if (size > limit) return tooLarge(limit);
    if (size <= SMALL_BODY_BYTES) return;
    if (!budget.allows(owner)) return overloaded();
    hold(size);
  }
  try {
    return await use(await readBody(incoming, admit));
  } finally {
    hold(0);
  }
}
