import { Resolver } from "node:dns/promises";
import { setTimeout as delay } from "node:timers/promises";
import { candidateNames, readNameFiles, type NameFiles } from "./name-files";

export interface NameResolverOptions {
  /** As `dns.setServers` takes them. By default the system's. */
  nameServers?: string[];
  hostsFile?: string;
  resolvConfFile?: string;
}

export interface NameResolver {
  /** At least one address, or a rejection with the DNS error's code. */
  resolve(hostname: string): Promise<string[]>;
  close(): void;
}

const FILES_FRESH_MS = 5000;
/** How long IPv4 addresses wait for IPv6 ones. Some name servers never answer an AAAA query. */
const IPV6_GRACE_MS = 200;
const SYSTEM_HOSTS_FILE =
  process.platform === "win32" ? `${process.env.SystemRoot}\\System32\\drivers\\etc\\hosts` : "/etc/hosts";

/**
 * `dns.lookup` blocks one of a few shared threads, so a few slow names would delay every webhook. This asks the name
 * servers without a thread, and adds what that leaves out: the hosts file, localhost and the search domains.
 */
export function createNameResolver(options: NameResolverOptions): NameResolver {
  const { nameServers, hostsFile = SYSTEM_HOSTS_FILE, resolvConfFile = "/etc/resolv.conf" } = options;
  const dns = new Resolver({ timeout: 2000, tries: 6 });
  if (nameServers) dns.setServers(nameServers);
  const underWay = new Map<string, Promise<string[]>>();
  let cached: { files: NameFiles; readAt: number } | undefined;

  function currentFiles(): NameFiles {
    if (!cached || performance.now() - cached.readAt > FILES_FRESH_MS) {
      cached = { files: readNameFiles(hostsFile, resolvConfFile), readAt: performance.now() };
    }
    return cached.files;
  }

  async function query(name: string): Promise<string[]> {
    const ipv6 = dns.resolve6(name).catch(() => []);
    try {
      const ipv4 = await dns.resolve4(name);
      return [...ipv4, ...(await Promise.race([ipv6, delay(IPV6_GRACE_MS, [], { ref: false })]))];
    } catch (error) {
      if ((await ipv6).length > 0) return ipv6;
      throw error;
    }
  }

  async function search(hostname: string): Promise<string[]> {
    const files = currentFiles();
    const name = hostname.replace(/\.$/, "");
    const listed = files.hosts.get(name);
    if (listed) return listed;
    if (name === "localhost" || name.endsWith(".localhost")) return ["127.0.0.1", "::1"];

    let failure: unknown;
    for (const candidate of candidateNames(hostname, files)) {
      const addresses = await query(candidate).catch((error: NodeJS.ErrnoException) => {
        if (error.code === "ETIMEOUT" || error.code === "ECANCELLED") throw error;
        if (candidate === hostname) failure = error;
        return [];
      });
      if (addresses.length > 0) return addresses;
    }
    throw failure;
  }

  return {
    resolve(hostname) {
      const addresses = underWay.get(hostname) ?? search(hostname).finally(() => underWay.delete(hostname));
      underWay.set(hostname, addresses);
      return addresses;
    },
    close: () => dns.cancel(),
  };
}
