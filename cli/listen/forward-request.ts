import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import type { OriginalRequest } from "@/lib/configuration/inbox/inbox-schemas";

/** These describe the connection to the inbox, not the request. */
const OF_THE_HOP = new Set(["host", "connection", "keep-alive", "content-length", "transfer-encoding", "expect"]);
const TIMEOUT_SECONDS = 60;

/** The local server's status, or why there is none. Null if nothing listens, in which case nothing was sent. */
export async function forwardRequest(
  target: URL,
  original: OriginalRequest,
  stop: AbortSignal,
): Promise<string | null> {
  const timeout = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  // Not fetch, which adds headers of its own.
  const request = (target.protocol === "https:" ? https : http).request(target, {
    method: "POST",
    headers: Object.fromEntries(Object.entries(original.headers).filter(([name]) => !OF_THE_HOP.has(name))),
    agent: false,
    signal: AbortSignal.any([stop, timeout]),
  });
  // A server may answer and hang up while the body is still being written.
  request.on("error", () => {}).end(Buffer.from(original.bodyBase64, "base64"));
  try {
    const [response] = (await once(request, "response")) as [IncomingMessage];
    response.resume();
    return String(response.statusCode);
  } catch (error) {
    stop.throwIfAborted();
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ECONNREFUSED") return null;
    return timeout.aborted
      ? `no answer within ${TIMEOUT_SECONDS} s`
      : `no answer (${code ?? message}): check --forward, and your server's log`;
  }
}
