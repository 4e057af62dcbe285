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

  constructor(private readonly options: PoolOptions) {}

  /** A socket on its way to the origin. `serverName` is for SNI, and empty where the host is an address. */
  dial(origin: Origin, serverName: string, lookup: LookupFunction): Socket {
    const target = { ...HAPPY_EYEBALLS, host: origin.hostname, port: origin.port, lookup };
    const socket = origin.secure
      ? this.dialSecurely(originText(origin), { ...target, servername: serverName })
      : net.connect(target);
    this.sockets.add(socket);
    return socket.setNoDelay().once("close", () => this.sockets.delete(socket));
  }

  /** Call it once the socket has connected. */
  adopt(origin: Origin, socket: Socket): Connection {
    const connection = new Connection(originText(origin), socket, this.options.idleTimeoutMs ?? 30_000);
    socket.once("close", () => this.forget(connection));
    return connection;
  }

  /** The one that was used last, which is the least likely to have been closed at the other end. */
  takeIdle(origin: Origin): Connection | undefined {
    const idle = this.idleByOrigin.get(originText(origin));
    while (idle?.length) {
      const connection = idle.pop() as Connection;
      this.idleCount -= 1;
      if (!connection.socket.destroyed) return connection;
    }
  }

  keep(connection: Connection): void {
    connection.idleSince = performance.now();
    const others = this.idleByOrigin.get(connection.origin);
    if (others) others.push(connection);
    else this.idleByOrigin.set(connection.origin, [connection]);
    this.idleCount += 1;
    if (this.idleCount > (this.options.maxIdleSockets ?? 2048)) this.closeLongestIdle(connection);
  }

  close(): void {
    this.closed = true;
    for (const socket of this.sockets) socket.destroy();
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
