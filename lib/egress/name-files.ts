import { readFileSync } from "node:fs";
import { isIP } from "node:net";

/** What the system's own resolver would take from the hosts file and resolv.conf. */
export interface NameFiles {
  hosts: Map<string, string[]>;
  searchDomains: string[];
  /** A name with fewer dots is tried in the search domains first. */
  ndots: number;
}

export function readNameFiles(hostsFile: string, resolvConfFile: string): NameFiles {
  const files: NameFiles = { hosts: new Map(), searchDomains: [], ndots: 1 };
  for (const [address = "", ...names] of readWords(hostsFile)) {
    if (!isIP(address)) continue;
    for (const name of names) files.hosts.set(name, [...(files.hosts.get(name) ?? []), address]);
  }
  for (const [keyword, ...values] of readWords(resolvConfFile)) {
    if (keyword === "search" || keyword === "domain") files.searchDomains = values.filter((domain) => domain !== ".");
    const ndots = keyword === "options" && values.findLast((option) => /^ndots:\d+$/.test(option));
    if (ndots) files.ndots = Number(ndots.slice("ndots:".length));
  }
  return files;
}

/** The names to ask for, in the order that resolv.conf(5) gives. */
export function candidateNames(hostname: string, { searchDomains, ndots }: NameFiles): string[] {
  if (hostname.endsWith(".")) return [hostname];
  const searched = searchDomains.map((domain) => `${hostname}.${domain}`);
  return hostname.split(".").length > ndots ? [hostname, ...searched] : [...searched, hostname];
}

function readWords(file: string): string[][] {
  try {
    const lines = readFileSync(file, "utf8").toLowerCase().split("\n");
    return lines.map((line) =>
      line
        .replace(/[#;].*/, "")
        .trim()
        .split(/\s+/),
    );
  } catch {
    // As for the system's resolver, a file that is missing or closed to us says nothing.
    return [];
  }
}
