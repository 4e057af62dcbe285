import { once } from "node:events";
import { request, type IncomingMessage } from "node:http";
import net, { isIP, isIPv6, type Socket } from "node:net";
import { unescape } from "node:querystring";
import tls from "node:tls";
import { classifyFailure, tunnelRefusal, type Phase, type TransportFailure } from "./transport-failure";

export interface EgressProxy {
  secure: boolean;
  host: string;
  port: number;
  /** For each CONNECT. They hold its credentials. */
  headers: Record<string, string>;
}

interface TunnelWatcher {
  /** Given each socket as it is made. Destroying it gives the tunnel up. */
  onSocket(socket: Socket): void;
  onPhase(phase: Phase): void;
}

/** How long the proxy has for an address before the next is tried. */
const ADDRESS_TIMEOUT_MS = 2000;

export function parseProxy(url: string): EgressProxy {
  const { protocol, hostname, port, username, password } = new URL(url);
  const secure = protocol === "https:";
  const basic = Buffer.from(`${unescape(username)}:${unescape(password)}`).toString("base64");
  return {
    secure,
    host: hostname.replace(/^\[(.*)\]$/, "$1"),
    port: Number(port || (secure ? 443 : 80)),
    headers: username || password ? { "proxy-authorization": `Basic ${basic}` } : {},
  };
}

/** The proxy is the operator's own, so its address isn't guarded. */
function dialProxy({ secure, host, port }: EgressProxy): Socket {
  if (!secure) return net.connect({ host, port });
  return tls.connect({ host, port, servername: isIP(host) ? "" : host, rejectUnauthorized: true });
}

/**
 * A socket that leads through the proxy to this address. The proxy is never told the host's name: it would resolve that
 * again, perhaps to an address that the guard refuses.
 */
export async function openTunnel(
  proxy: EgressProxy,
  { address, port, isLast }: { address: string; port: number; isLast: boolean },
  watcher: TunnelWatcher,
): Promise<Socket | TransportFailure> {
  const path = `${isIPv6(address) ? `[${address}]` : address}:${port}`;
  const socket = dialProxy(proxy).setNoDelay();
  const headers = { host: path, connection: "keep-alive", ...proxy.headers };
  const asking = request({ method: "CONNECT", path, headers, createConnection: () => socket }).end();
  let impatience: NodeJS.Timeout | undefined;
  let refusal: TransportFailure | undefined;
  watcher.onSocket(socket);
  watcher.onPhase("proxy");
  socket.once(proxy.secure ? "secureConnect" : "connect", () => {
    watcher.onPhase("connect");
    if (isLast) return;
    impatience = setTimeout(() => {
      refusal = classifyFailure("connect", "ETIMEDOUT");
      socket.destroy();
    }, ADDRESS_TIMEOUT_MS);
  });

  try {
    const [{ statusCode = 0 }] = (await once(asking, "connect")) as [IncomingMessage];
    if (statusCode >= 200 && statusCode < 300) return socket;
    socket.destroy();
    return tunnelRefusal(statusCode);
  } catch (error) {
    return refusal ?? classifyFailure("proxy", (error as NodeJS.ErrnoException).code ?? "UNKNOWN");
  } finally {
    clearTimeout(impatience);
  }
}
