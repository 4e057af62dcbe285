import type { IncomingHttpHeaders } from "node:http";
import { isIP, type Socket } from "node:net";
import { errors, type Dispatcher } from "undici";
import type { TransportError } from "@/lib/wire/delivery-errors";
import type { Connection } from "./connection";
import type { ConnectionPool } from "./connection-pool";
import type { Origin } from "./destination-url";
import { MAX_RESPONSE_BYTES } from "./response-head";
import {
  BLOCKED,
  classifyFailure,
  codeOf,
  isReset,
  timeoutFailure,
  type Phase,
  type TransportFailure,
} from "./transport-failure";
import { watchAbort } from "./watch-abort";

export interface Message {
  headers: Record<string, string>;
  body: Buffer;
  /** One deadline over DNS, connect, TLS and the answer. */
  timeoutMs: number;
  signal?: AbortSignal;
  /** Whose request it is. Tenants take turns at opening connections. */
  tenantId?: string;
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

const EMPTY = Buffer.alloc(0);

export function unanswered(failure: TransportFailure, durationMs: number): Exchange {
  return { statusCode: null, headers: {}, body: EMPTY, durationMs, ...failure };
}

/** One POST and its answer. */
export function exchange(route: Route, path: string, message: Message): Promise<Exchange> {
  return new Promise((resolve, reject) => new PendingExchange(route, path, message, resolve, reject).start());
}

class PendingExchange implements Dispatcher.DispatchHandler {
  private startedAt = 0;
  private readonly chunks: Buffer[] = [];
  private received = 0;
  private statusCode: number | null = null;
  private headers: IncomingHttpHeaders = {};
  private phase: Phase = "connect";
  private socket: Socket | undefined;
  private connection: Connection | undefined;
  private isReusing = false;
  private deadline: NodeJS.Timeout | undefined;
  private stopWatching: (() => void) | undefined;
  private ended = false;

  constructor(
    private readonly route: Route,
    private readonly path: string,
    private readonly message: Message,
    private readonly resolve: (exchange: Exchange) => void,
    private readonly reject: (error: unknown) => void,
  ) {}

  start(): void {
    const { signal, tenantId = "" } = this.message;
    const { pool, origin } = this.route;
    if (signal) this.stopWatching = watchAbort(signal, () => this.giveUp(signal.reason));
    const idle = pool.takeIdle(origin);
    if (idle) this.begin(idle);
    else pool.connectQueue.take(tenantId, () => this.ended || this.begin(pool.takeIdle(origin)));
  }

  onRequestStart(): void {
    this.connection?.head.expect();
  }

  onResponseStart(_controller: unknown, statusCode: number, headers: IncomingHttpHeaders): void {
    if (statusCode < 100) return this.finish(classifyFailure(this.phase, "HPE_INVALID_STATUS"));
    this.statusCode = statusCode;
    this.headers = headers;
  }

  onResponseData(_controller: unknown, chunk: Buffer): void {
    this.chunks.push(chunk);
    this.received += chunk.length;
    if (this.received >= MAX_RESPONSE_BYTES) this.finish();
  }

  onResponseEnd(): void {
    const { connection } = this;
    // A receiver may answer before it has read everything, and then never read the rest.
    if (
      !this.ended &&
      connection &&
      !connection.head.wasSloppy &&
      connection.socket.writableLength <= MAX_RESPONSE_BYTES
    ) {
      this.route.pool.keep(connection);
      this.socket = undefined;
    }
    this.finish();
  }

  onResponseError(_controller: unknown, error: Error): void {
    if (this.ended) return;
    if (error instanceof errors.InvalidArgumentError) return this.giveUp(error);
    const code = codeOf(error);
    const isUnanswered = this.statusCode === null && !this.connection?.head.switchedProtocol;
    const idleSocketHadDied = this.isReusing && isUnanswered && isReset(code) && !this.route.pool.closed;
    if (!idleSocketHadDied) return this.finish(classifyFailure(this.phase, code));
    this.isReusing = false;
    this.connect(this.message.headersForResend?.() ?? this.message.headers);
  }

  /** The receiver's time starts only now. */
  private begin(idle: Connection | undefined): void {
    const { timeoutMs, headers } = this.message;
    this.startedAt = performance.now();
    this.deadline = setTimeout(() => this.finish(timeoutFailure(this.phase, timeoutMs)), timeoutMs);
    this.isReusing = idle !== undefined;
    if (idle) this.send(idle, headers);
    else if (this.route.pool.closed) this.finish(classifyFailure(this.phase, "ECONNRESET"));
    else this.connect(headers);
  }

  private connect(headers: Record<string, string>): void {
    const { origin, serverName, pool, permittedAddresses } = this.route;
    this.phase = "connect";
    // The socket connects to the very addresses that were vetted: there is no second resolution to race.
    const socket = pool.dial(origin, serverName, (hostname, _options, done) => {
      this.phase = "dns";
      permittedAddresses(hostname).then(
        (addresses) => {
          if (addresses.length === 0) return this.finish(BLOCKED);
          this.phase = "connect";
          done(
            null,
            addresses.map((address) => ({ address, family: isIP(address) })),
          );
        },
        (error: NodeJS.ErrnoException) => done(error, []),
      );
    });
    this.socket = socket;

    const fail = (error: Error): void => this.finish(classifyFailure(this.phase, codeOf(error)));
    socket.on("error", fail).once("connect", () => (this.phase = "tls"));
    socket.once(origin.secure ? "secureConnect" : "connect", () => {
      // From here on undici reports errors, and the socket may outlive this request.
      socket.off("error", fail).on("error", ignore);
      this.send(pool.adopt(origin, socket), headers);
    });
  }

  private send(connection: Connection, headers: Record<string, string>): void {
    this.phase = "response";
    this.connection = connection;
    this.socket = connection.socket;
    connection.post(this.path, headers, this.message.body, this);
  }

  private finish(failure?: TransportFailure): void {
    if (this.ended) return;
    this.release();
    const durationMs = Math.round(performance.now() - this.startedAt);
    const statusCode = this.connection?.head.switchedProtocol ? 101 : this.statusCode;
    if (statusCode === null && failure) return this.resolve(unanswered(failure, durationMs));
    const headers = this.headers as Record<string, string>;
    for (const name in headers) {
      const value = this.headers[name];
      if (Array.isArray(value)) headers[name] = value.join(", ");
    }
    const body = this.received > 0 ? Buffer.concat(this.chunks, Math.min(this.received, MAX_RESPONSE_BYTES)) : EMPTY;
    this.resolve({ statusCode, headers, body, durationMs, error: null, errorDetail: null });
  }

  private giveUp(error: unknown): void {
    this.release();
    this.reject(error);
  }

  private release(): void {
    this.ended = true;
    clearTimeout(this.deadline);
    this.stopWatching?.();
    this.socket?.destroy();
  }
}

function ignore(): void {}
