import { existsSync, readFileSync } from "node:fs";
import { endianness } from "node:os";

/**
 * The IPv4 gateway of Linux's default route, or null. In a container it is the address that the host's own connections
 * come from, which differs from one Docker network to the next.
 */
export function defaultGateway(routeFile = "/proc/net/route"): string | null {
  const routes = existsSync(routeFile) ? readFileSync(routeFile, "utf8") : "";
  // The interface, destination, gateway, four counters and the mask. Routes come in the order of their metrics.
  const hex = /^\S+\t0{8}\t(?!0{8})(\w{8})(?:\t\S+){4}\t0{8}\t/m.exec(routes)?.[1];
  if (!hex) return null;
  const bytes = Buffer.from(hex, "hex");
  return (endianness() === "LE" ? bytes.reverse() : bytes).join(".");
}
