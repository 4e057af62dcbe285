import http from "node:http";
import https from "node:https";
import type { Duplex } from "node:stream";
import { createSecureContext } from "node:tls";

export interface PoolOptions {
  /** Over all hosts. The longest idle is closed first. */
  maxIdleSockets?: number;
  idleTimeoutMs?: number;
}

export interface ConnectionPool {
  /** With `fresh`, one that opens a new connection and doesn't keep it. */
  agent(secure: boolean, fresh: boolean): http.Agent;
  readonly closed: boolean;
  close: () => void;
}

// Node gives an address up when it turns to the next, so its default of 250 ms would fail distant receivers.
const HAPPY_EYEBALLS = { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 1000 };

/** These agents are our own, so proxies in the environment and NODE_TLS_REJECT_UNAUTHORIZED have no say. */
export function createConnectionPool({ maxIdleSockets = 1024, idleTimeoutMs = 30_000 }: PoolOptions): ConnectionPool {
  const tls = { secureContext: createSecureContext(), rejectUnauthorized: true, maxCachedSessions: 1000 };
  const keeping = { ...HAPPY_EYEBALLS, keepAlive: true, timeout: idleTimeoutMs, maxFreeSockets: maxIdleSockets };
  const kept = { http: new http.Agent(keeping), https: new https.Agent({ ...keeping, ...tls }) };
  const single = { http: new http.Agent(HAPPY_EYEBALLS), https: new https.Agent({ ...HAPPY_EYEBALLS, ...tls }) };
  limitIdleSockets(Object.values(kept), maxIdleSockets);

  const pool = {
    closed: false,
    agent: (secure: boolean, fresh: boolean) => (fresh ? single : kept)[secure ? "https" : "http"],
    close() {
      pool.closed = true;
      for (const agent of [kept.http, kept.https, single.http, single.https]) agent.destroy();
    },
  };
  return pool;
}

/** An agent's own limit is per host, which is no limit for a worker that talks to thousands. */
function limitIdleSockets(agents: http.Agent[], limit: number): void {
  const idle = new Set<Duplex>();
  function forget(this: Duplex): void {
    idle.delete(this);
  }

  for (const agent of agents) {
    const keepSocketAlive = agent.keepSocketAlive.bind(agent);
    const reuseSocket = agent.reuseSocket.bind(agent);
    agent.keepSocketAlive = (socket) => {
      idle.add(socket.on("close", forget));
      if (idle.size > limit) {
        const [oldest] = idle;
        if (oldest) idle.delete(oldest.destroy());
      }
      return keepSocketAlive(socket);
    };
    agent.reuseSocket = (socket, request) => {
      idle.delete(socket.off("close", forget));
      reuseSocket(socket, request);
    };
  }
}
