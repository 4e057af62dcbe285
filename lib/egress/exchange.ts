import http, { type ClientRequest, type IncomingMessage } from "node:http";
import https from "node:https";
import { isIP, type LookupFunction } from "node:net";
import type { TransportError } from "@/lib/wire/delivery-errors";
import { abortWatchers } from "./abort-watchers";
import type { ConnectionPool } from "./connection-pool";
import type { Origin } from "./destination-url";
import {
  BLOCKED,
  classifyFailure,
  isReset,
  timeoutFailure,
  type Phase,
  type TransportFailure,
} from "./transport-failure";

export const MAX_RESPONSE_BYTES = 64 * 1024;

export interface Message {
  headers: Record<string, string>;
  body: Buffer;
  /** One deadline over DNS, connect, TLS and the answer. */
  timeoutMs: number;
  signal?: AbortSignal;
  /** Gives new headers, and so a new nonce, if the request has to be sent again because an idle socket had died. */
  headersForResend?: () => Record<string, string>;
}

export interface Exchange {
  statusCode: number | null;
  /** With lower-case names. */
  headers: Record<string, string>;
  body: Buffer;
  durationMs: number;
  /** Null whenever a status arrived, whatever became of the body. */
  error: TransportError | null;
  errorDetail: string | null;
}

export interface Route {
  origin: Origin;
  /** For SNI. Empty where the host is an address. */
  serverName: string;
  pool: ConnectionPool;
  /** Those of the name's addresses that may be connected to. */
  permittedAddresses: (hostname: string) => Promise<string[]>;
}

export function unanswered(failure: TransportFailure, durationMs: number): Exchange {
  return { statusCode: null, headers: {}, body: Buffer.alloc(0), durationMs, ...failure };
}

/** One POST and its answer. */
export function exchange(route: Route, path: string, message: Message): Promise<Exchange> {
  const { origin, serverName, pool, permittedAddresses } = route;
  return new Promise((resolve, reject) => {
    const { body, timeoutMs, signal } = message;
    const startedAt = performance.now();
    const chunks: Buffer[] = [];
    let received = 0;
    let phase: Phase;
    let response: IncomingMessage | undefined;
    let ended = false;

    // The socket connects to the very addresses that were vetted: there is no second resolution to race.
    const lookup: LookupFunction = (hostname, _options, callback) => {
      phase = "dns";
      permittedAddresses(hostname).then(
        (addresses) => {
          if (addresses.length === 0) {
            finish(BLOCKED);
            // Left waiting, the socket would go back to the pool and swallow the next request.
            return callback(new Error(BLOCKED.errorDetail), []);
          }
          phase = "connect";
          callback(null, addresses.map(withFamily));
        },
        (error: NodeJS.ErrnoException) => callback(error, []),
      );
    };

    let request = send(message.headers, false);
    const deadline = setTimeout(() => finish(timeoutFailure(phase, timeoutMs)), timeoutMs);
    const watchers = signal && abortWatchers(signal).add(abort);

    function send(headers: Record<string, string>, fresh: boolean): ClientRequest {
      phase = "connect";
      const lines = ["Host", origin.host, "Content-Length", String(body.length)];
      for (const [name, value] of Object.entries(headers)) lines.push(name, value);
      const sent = (origin.secure ? https : http).request({
        method: "POST",
        host: origin.hostname,
        port: origin.port,
        servername: serverName,
        path,
        headers: lines,
        agent: pool.agent(origin.secure, fresh),
        maxHeaderSize: MAX_RESPONSE_BYTES,
        lookup,
      });
      if (sent.reusedSocket) {
        phase = "response";
      } else {
        sent.once("socket", (socket) => {
          socket.once("connect", () => (phase = origin.secure ? "tls" : "response"));
          socket.once("secureConnect", () => (phase = "response"));
        });
      }
      return sent.on("response", read).on("error", fail).on("upgrade", read).end(body);
    }

    function read(answer: IncomingMessage): void {
      response = answer;
      if (answer.statusCode === 101) {
        answer.socket.destroy();
        return finish();
      }
      answer.on("close", finish).on("end", finish);
      answer.on("data", (chunk: Buffer) => {
        chunks.push(chunk);
        received += chunk.length;
        if (received >= MAX_RESPONSE_BYTES) finish();
      });
    }

    function fail({ code = "UNKNOWN" }: NodeJS.ErrnoException): void {
      if (ended) return;
      const idleSocketHadDied = request.reusedSocket && !response && isReset(code) && !pool.closed;
      if (idleSocketHadDied) request = send(message.headersForResend?.() ?? message.headers, true);
      else finish(classifyFailure(phase, code));
    }

    function finish(failure?: TransportFailure): void {
      if (ended) return;
      release();
      const durationMs = Math.round(performance.now() - startedAt);
      if (response)
        resolve(answered(response, Buffer.concat(chunks, Math.min(received, MAX_RESPONSE_BYTES)), durationMs));
      else if (failure) resolve(unanswered(failure, durationMs));
    }

    function abort(): void {
      release();
      reject(signal?.reason as Error);
    }

    function release(): void {
      ended = true;
      clearTimeout(deadline);
      watchers?.delete(abort);
      // A socket goes back to the pool only when both sides have said everything.
      if (!response?.readableEnded || !request.writableFinished) request.destroy();
    }
  });
}

const withFamily = (address: string) => ({ address, family: isIP(address) });

function answered(response: IncomingMessage, body: Buffer, durationMs: number): Exchange {
  const { "set-cookie": cookies } = response.headers;
  const headers = response.headers as Record<string, string>;
  if (cookies) headers["set-cookie"] = cookies.join(", ");
  return { statusCode: response.statusCode ?? null, headers, body, durationMs, error: null, errorDetail: null };
}
