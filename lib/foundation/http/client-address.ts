import type { IncomingMessage } from "node:http";
import ipaddr from "ipaddr.js";

/** How the server tells the console's sign-in who is calling. It overwrites whatever a client sent under this name. */
export const CLIENT_ADDRESS_HEADER = "x-hookwright-client-address";

export function isInRanges(address: string, cidrs: readonly string[]): boolean {
  if (cidrs.length === 0 || !ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  return cidrs.some((cidr) => {
    const range = ipaddr.parseCIDR(cidr);
    return range[0].kind() === parsed.kind() && parsed.match(range);
  });
}

/** Some proxies add the client's port. */
function withoutPort(hop: string): string {
  return hop.trim().replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
}

/** The socket's peer or, where that is a trusted proxy, the nearest hop in `X-Forwarded-For` that isn't one. */
export function clientAddress(incoming: IncomingMessage, trustedProxies: readonly string[]): string {
  let address = (incoming.socket.remoteAddress ?? "").replace(/^::ffff:(?=\d+\.)/, "");
  const hops = String(incoming.headers["x-forwarded-for"] ?? "").split(",");
  while (isInRanges(address, trustedProxies)) {
    const hop = withoutPort(hops.pop() ?? "");
    if (!ipaddr.isValid(hop)) break;
    address = ipaddr.process(hop).toString();
  }
  return address;
}
