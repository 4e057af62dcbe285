import net, { type LookupFunction, type Socket } from "node:net";
import tls from "node:tls";
import { ConnectQueue } from "./connect-queue";
import { Connection, originText } from "./connection";
import type { Origin } from "./destination-url";

export interface PoolOptions {
  /** Over all hosts. The longest idle is closed first. */
  maxIdleSockets?: number;
  idleTimeoutMs?: number;
}

// Node gives an address up when it turns to the next, so its default of 250 ms would fail distant receivers.
const HAPPY_EYEBALLS = { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 1000 };
const MAX_SESSIONS = 1000;
const SWEEP_MS = 1000;
/** A connection is given up this long before its receiver said that it would close it. */
const KEEP_ALIVE_MARGIN_MS = 1000;

/** These sockets are our own, so proxies in the environment and NODE_TLS_REJECT_UNAUTHORIZED have no say. */
export class ConnectionPool {
  closed = false;
  readonly connectQueue = new ConnectQueue();
  private readonly secureContext = tls.createSecureContext();
  private readonly sessions = new Map<string, Buffer>();
  private readonly sockets = new Set<Socket>();
  /**
   * Longest idle first. An origin stays until a connection to it closes: V8 rebuilds a map that keeps emptying, and
   * only a full collection frees the old tables.
   */
  private readonly idleByOrigin = new Map<string, Connection[]>();
  private idleCount = 0;
  private readonly sweeping = setInterval(() => this.closeExpired(), SWEEP_MS).unref();

  constructor(private readonly options: PoolOptions) {}

  /** A connection on its way to the origin. `serverName` is for SNI, and empty where the host is an address. */
  dial(origin: Origin, serverName: string, lookup: LookupFunction): Connection {
    const connection = new Connection(originText(origin), (onread) => {
      const target = { ...HAPPY_EYEBALLS, host: origin.hostname, port: origin.port, lookup, onread };
      return origin.secure
        ? this.dialSecurely(originText(origin), { ...target, servername: serverName })
        : net.connect(target);
    });
    const { socket } = connection;
    this.sockets.add(socket);
    socket.setNoDelay().once("close", () => {
      this.sockets.delete(socket);
      this.forget(connection);
    });
    return connection;
  }

  /** The one that was used last, which is the least likely to have been closed at the other end. */
  takeIdle(origin: string): Connection | undefined {
    const idle = this.idleByOrigin.get(origin);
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
    const others = this.idleByOrigin.get(connection.origin);
    if (others) others.push(connection);
    else this.idleByOrigin.set(connection.origin, [connection]);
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
    for (const idle of this.idleByOrigin.values()) {
      for (const { idleUntil, socket } of idle) if (idleUntil <= now) socket.destroy();
    }
  }

  private closeLongestIdle(newest: Connection): void {
    let longest = newest;
    for (const [first] of this.idleByOrigin.values()) if (first && first.idleSince < longest.idleSince) longest = first;
    this.forget(longest);
    longest.socket.destroy();
  }

  private forget(connection: Connection): void {
    const idle = this.idleByOrigin.get(connection.origin) ?? [];
    const index = idle.indexOf(connection);
    if (index !== -1) this.idleCount -= idle.splice(index, 1).length;
    if (idle.length === 0) this.idleByOrigin.delete(connection.origin);
  }

  /** Node checks the host's name only on a full handshake, so a session is kept once that has passed, for that origin alone. */
  private dialSecurely(origin: string, target: tls.ConnectionOptions): Socket {
    const { secureContext, sessions } = this;
    const socket = tls.connect({ ...target, secureContext, rejectUnauthorized: true, session: sessions.get(origin) });
    socket.on("session", (session) => {
      if (!socket.authorized) return;
      if (sessions.size >= MAX_SESSIONS) sessions.clear();
      sessions.set(origin, session);
    });
    return socket.on("error", () => socket.authorized || sessions.delete(origin));
  }
}
