import { isIP, type LookupFunction, type Socket } from "node:net";
import type { TransportError } from "@/lib/wire/delivery-errors";
import { type Connection, type ConnectionUser, encodeRequest } from "./connection";
import { poolKey, type ConnectionPool } from "./connection-pool";
import type { Origin } from "./destination-url";
import { MAX_RESPONSE_BYTES, ResponseReader } from "./response-reader";
import type { TlsSettings } from "./tls-settings";
import {
  BLOCKED,
  classifyFailure,
  isReset,
  NOT_HTTP,
  timeoutFailure,
  type Phase,
  type TransportFailure,
} from "./transport-failure";
import { openTunnel, type EgressProxy } from "./tunnel";
import { watchAbort } from "./watch-abort";

export interface Message {
  headers: Record<string, string>;
  body: Buffer;
  /** One deadline over DNS, connect, TLS and the answer. */
  timeoutMs: number;
  signal?: AbortSignal;
  /** Whose request it is. Tenants take turns at opening connections. */
  tenantId?: string;
  tls?: TlsSettings;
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
  /** As `originText` gives it. */
  originText: string;
  /** For SNI. Empty where the host is an address. */
  serverName: string;
  pool: ConnectionPool;
  proxy: EgressProxy | undefined;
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

class PendingExchange implements ConnectionUser {
  private readonly response = new ResponseReader();
  private readonly key: string;
  private startedAt = 0;
  private phase: Phase = "connect";
  private connection: Connection | undefined;
  /** A socket to the proxy that isn't yet a connection. */
  private opening: Socket | undefined;
  /** The connection had been idle, and has said nothing since. */
  private mayHaveDied = false;
  private deadline: NodeJS.Timeout | undefined;
  private stopWatching: (() => void) | undefined;
  private ended = false;

  constructor(
    private readonly route: Route,
    private readonly path: string,
    private readonly message: Message,
    private readonly resolve: (exchange: Exchange) => void,
    private readonly reject: (error: unknown) => void,
  ) {
    this.key = poolKey(route.originText, message.tls);
  }

  start(): void {
    const { signal, tenantId = "" } = this.message;
    const { pool } = this.route;
    if (signal) this.stopWatching = watchAbort(signal, () => this.giveUp(signal.reason));
    const idle = pool.takeIdle(this.key);
    if (idle) this.begin(idle);
    else pool.connectQueue.take(tenantId, () => this.ended || this.begin(pool.takeIdle(this.key)));
  }

  onText(text: string): void {
    const { response } = this;
    this.mayHaveDied = false;
    response.read(text);
    if (!response.isOver) return;
    const connection = this.connection as Connection;
    // A receiver may answer before it has read everything, and then never read the rest.
    if (response.isReusable && connection.socket.writableLength <= MAX_RESPONSE_BYTES) {
      this.detach();
      this.route.pool.keep(connection, response.headers["keep-alive"]);
    }
    this.finish(NOT_HTTP);
  }

  onBroken(code: string): void {
    if (!this.mayHaveDied || !isReset(code) || this.route.pool.closed)
      return this.finish(classifyFailure(this.phase, code));
    this.mayHaveDied = false;
    this.detach();
    this.connect(this.message.headersForResend?.() ?? this.message.headers);
  }

  /** The receiver's time starts only now. */
  private begin(idle: Connection | undefined): void {
    const { timeoutMs, headers } = this.message;
    this.startedAt = performance.now();
    this.deadline = setTimeout(() => this.finish(timeoutFailure(this.phase, timeoutMs)), timeoutMs);
    this.mayHaveDied = idle !== undefined;
    if (idle) this.send(this.attach(idle), headers);
    else if (this.route.pool.closed) this.finish(classifyFailure(this.phase, "ECONNRESET"));
    else this.connect(headers);
  }

  private connect(headers: Record<string, string>): void {
    const { origin, proxy } = this.route;
    this.phase = "connect";
    if (proxy) return void this.tunnel(proxy, headers).catch((error: unknown) => this.giveUp(error));
    // The socket connects to the very addresses that were vetted: there is no second resolution to race.
    const lookup: LookupFunction = (_hostname, _options, done) =>
      void this.vetAddresses().then((addresses) => {
        if (this.ended) return;
        this.phase = "connect";
        done(
          null,
          addresses.map((address) => ({ address, family: isIP(address) })),
        );
      });
    const connection = this.dial({ lookup });
    connection?.socket.once("connect", () => (this.phase = "tls"));
    connection?.socket.once(origin.secure ? "secureConnect" : "connect", () => this.send(connection, headers));
  }

  /** With none, the exchange has ended. */
  private async vetAddresses(): Promise<string[]> {
    const { origin, permittedAddresses } = this.route;
    this.phase = "dns";
    try {
      const addresses = await permittedAddresses(origin.hostname);
      if (addresses.length === 0) this.finish(BLOCKED);
      return addresses;
    } catch (error) {
      this.finish(classifyFailure("dns", (error as NodeJS.ErrnoException).code ?? "UNKNOWN"));
      return [];
    }
  }

  private async tunnel(proxy: EgressProxy, headers: Record<string, string>): Promise<void> {
    const { origin, pool } = this.route;
    const addresses = isIP(origin.hostname) ? [origin.hostname] : await this.vetAddresses();
    const watcher = {
      onSocket: (socket: Socket) => void (this.opening = pool.own(socket)),
      onPhase: (phase: Phase) => void (this.phase = phase),
    };
    for (const [index, address] of addresses.entries()) {
      if (pool.closed) this.finish(classifyFailure("connect", "ECONNRESET"));
      if (this.ended) return;
      const isLast = index === addresses.length - 1;
      const opened = await openTunnel(proxy, { address, port: origin.port, isLast }, watcher);
      if (this.ended) return;
      if ("error" in opened) {
        if (isLast || opened.error === "proxy_failure") this.finish(opened);
        continue;
      }
      this.phase = "tls";
      const connection = this.dial({ socket: opened });
      if (connection) this.opening = undefined;
      return void connection?.socket.once("secureConnect", () => this.send(connection, headers));
    }
  }

  private dial(way: Parameters<ConnectionPool["dial"]>[1]): Connection | undefined {
    const { origin, serverName, pool } = this.route;
    try {
      return this.attach(pool.dial({ origin, serverName, settings: this.message.tls, key: this.key }, way));
    } catch (error) {
      // Settings that were sound when they were saved may be refused by a later OpenSSL.
      this.finish(classifyFailure("tls", (error as NodeJS.ErrnoException).code ?? "UNKNOWN"));
    }
  }

  private send({ socket }: Connection, headers: Record<string, string>): void {
    this.phase = "response";
    try {
      socket.write(encodeRequest(this.route.origin.host, this.path, headers, this.message.body));
    } catch (error) {
      this.giveUp(error);
    }
  }

  private attach(connection: Connection): Connection {
    connection.user = this;
    return (this.connection = connection);
  }

  private detach(): void {
    if (this.connection) this.connection.user = undefined;
    this.connection = undefined;
  }

  /** A status that has arrived wins over the failure. */
  private finish(failure: TransportFailure): void {
    if (this.ended) return;
    this.release();
    const durationMs = Math.round(performance.now() - this.startedAt);
    const { statusCode, headers, body } = this.response;
    if (statusCode === null) return this.resolve(unanswered(failure, durationMs));
    const bytes = body === "" ? EMPTY : Buffer.from(body, "latin1");
    this.resolve({ statusCode, headers, body: bytes, durationMs, error: null, errorDetail: null });
  }

  private giveUp(error: unknown): void {
    this.release();
    this.reject(error);
  }

  private release(): void {
    this.ended = true;
    clearTimeout(this.deadline);
    this.stopWatching?.();
    this.opening?.destroy();
    this.connection?.socket.destroy();
    this.detach();
  }
}
