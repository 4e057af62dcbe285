import net, { type LookupFunction, type OnReadOpts, type Socket } from "node:net";
import tls, { type SecureContext } from "node:tls";
import { ConnectQueue } from "./connect-queue";
import { Connection } from "./connection";
import type { Origin } from "./destination-url";
import { secureContextOf, type TlsSettings } from "./tls-settings";

export interface PoolOptions {
  /** Over all hosts. The longest idle is closed first. */
  maxIdleSockets?: number;
  idleTimeoutMs?: number;
}

interface Target {
  origin: Origin;
  /** For SNI. Empty where the host is an address. */
  serverName: string;
  settings: TlsSettings | undefined;
  /** As `poolKey` gives it. */
  key: string;
}

/** Requests share a connection or a TLS session only if they have the same. Otherwise one would borrow another's identity or trust. */
export function poolKey(originText: string, settings: TlsSettings | undefined): string {
  return settings ? `${originText} ${settings.id}` : originText;
}

// Node gives an address up when it turns to the next, so its default of 250 ms would fail distant receivers.
const HAPPY_EYEBALLS = { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 1000 };
const MAX_SESSIONS = 1000;
const MAX_CONTEXTS = 1000;
const SWEEP_MS = 1000;
/** A connection is given up this long before its receiver said that it would close it. */
const KEEP_ALIVE_MARGIN_MS = 1000;

/** These sockets are our own, so proxies in the environment and NODE_TLS_REJECT_UNAUTHORIZED have no say. */
export class ConnectionPool {
  closed = false;
  readonly connectQueue = new ConnectQueue();
  private readonly defaultContext = tls.createSecureContext();
  private readonly contexts = new Map<string, SecureContext>();
  private readonly sessions = new Map<string, Buffer>();
  private readonly sockets = new Set<Socket>();
  /**
   * Longest idle first. A key stays until one of its connections closes: V8 rebuilds a map that keeps emptying, and
   * only a full collection frees the old tables.
   */
  private readonly idleByKey = new Map<string, Connection[]>();
  private idleCount = 0;
  private readonly sweeping = setInterval(() => this.closeExpired(), SWEEP_MS).unref();

  constructor(private readonly options: PoolOptions) {}

  /** A connection on its way to the target: directly, to the addresses that `lookup` gives, or through an open tunnel. */
  dial(target: Target, way: { lookup: LookupFunction } | { socket: Socket }): Connection {
    const { hostname: host, port, secure } = target.origin;
    const dial = (onread: OnReadOpts): Socket => {
      const options = { ...HAPPY_EYEBALLS, ...way, host, port, onread };
      return secure ? this.dialSecurely(target, options) : net.connect(options);
    };
    const connection = new Connection(target.key, dial, "socket" in way);
    this.own(connection.socket.setNoDelay()).once("close", () => this.forget(connection));
    return connection;
  }

  /** Has the socket closed with the pool. */
  own(socket: Socket): Socket {
    this.sockets.add(socket);
    return socket.once("close", () => this.sockets.delete(socket));
  }

  /** The one that was used last, which is the least likely to have been closed at the other end. */
  takeIdle(key: string): Connection | undefined {
    const idle = this.idleByKey.get(key);
    while (idle?.length) {
      const connection = idle.pop() as Connection;
      this.idleCount -= 1;
      if (!connection.socket.destroyed && performance.now() < connection.idleUntil) return connection;
      connection.socket.destroy();
    }
  }

  /** `keepAlive` is that header of its last answer. */
  keep(connection: Connection, keepAlive = ""): void {
    const offeredMs = Number(/timeout=(\d+)/i.exec(keepAlive)?.[1] ?? Infinity) * 1000 - KEEP_ALIVE_MARGIN_MS;
    connection.idleSince = performance.now();
    connection.idleUntil = connection.idleSince + Math.min(offeredMs, this.options.idleTimeoutMs ?? 30_000);
    const others = this.idleByKey.get(connection.key);
    if (others) others.push(connection);
    else this.idleByKey.set(connection.key, [connection]);
    this.idleCount += 1;
    if (this.idleCount > (this.options.maxIdleSockets ?? 2048)) this.closeLongestIdle(connection);
  }

  close(): void {
    this.closed = true;
    clearInterval(this.sweeping);
    for (const socket of this.sockets) socket.destroy();
  }

  private closeExpired(): void {
    const now = performance.now();
    for (const idle of this.idleByKey.values()) {
      for (const { idleUntil, socket } of idle) if (idleUntil <= now) socket.destroy();
    }
  }

  private closeLongestIdle(newest: Connection): void {
    let longest = newest;
    for (const [first] of this.idleByKey.values()) if (first && first.idleSince < longest.idleSince) longest = first;
    this.forget(longest);
    longest.socket.destroy();
  }

  private forget(connection: Connection): void {
    const idle = this.idleByKey.get(connection.key) ?? [];
    const index = idle.indexOf(connection);
    if (index !== -1) this.idleCount -= idle.splice(index, 1).length;
    if (idle.length === 0) this.idleByKey.delete(connection.key);
  }

  /** Making one parses its keys, so the most recently used are kept. */
  private contextFor(settings: TlsSettings | undefined): SecureContext {
    if (!settings) return this.defaultContext;
    const { contexts } = this;
    const context = contexts.get(settings.id) ?? secureContextOf(settings);
    contexts.delete(settings.id);
    if (contexts.size >= MAX_CONTEXTS) contexts.delete(contexts.keys().next().value as string);
    contexts.set(settings.id, context);
    return context;
  }

  /** Node checks the host's name only on a full handshake, so a session is kept once that has passed, for that key alone. */
  private dialSecurely({ key, serverName, settings }: Target, options: tls.ConnectionOptions): Socket {
    const { sessions } = this;
    const socket = tls.connect({
      ...options,
      servername: serverName,
      secureContext: this.contextFor(settings),
      rejectUnauthorized: true,
      session: sessions.get(key),
    });
    socket.on("session", (session) => {
      if (!socket.authorized) return;
      if (sessions.size >= MAX_SESSIONS) sessions.clear();
      sessions.set(key, session);
    });
    return socket.on("error", () => socket.authorized || sessions.delete(key));
  }
}
