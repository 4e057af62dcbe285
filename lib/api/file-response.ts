import { Readable } from "node:stream";
import { COMMON_HEADERS } from "@/lib/foundation/http/json-response";

/** A download that is produced as it is sent. */
export async function fileResponse(name: string, mediaType: string, chunks: AsyncGenerator<Buffer>): Promise<Response> {
  // A failure up to the first chunk can still be answered with a status.
  const first = await chunks.next();
  async function* all(): AsyncGenerator<Buffer> {
    if (!first.done) yield first.value;
    yield* chunks;
  }
  return new Response(Readable.toWeb(Readable.from(all(), { objectMode: false })) as ReadableStream, {
    headers: {
      ...COMMON_HEADERS,
      "content-type": `${mediaType}; charset=utf-8`,
      "content-disposition": `attachment; filename="${name}"`,
      // Otherwise the server reads ahead to find a length, and takes a failure meanwhile for the end of the file.
      "transfer-encoding": "chunked",
    },
  });
}
