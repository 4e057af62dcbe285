import { StartupError } from "@/lib/foundation/errors";
import { availableMemory } from "@/lib/foundation/memory";
import type { AskedProcesses, Role } from "@/lib/foundation/settings/settings";

type ProcessCounts = Record<Role, number>;

/** The most that a process opens: its pools, its listeners, and one to ask about a silent connection. */
const CONNECTIONS: ProcessCounts = { web: 15, worker: 20 };
/** Of those, the ones that pass a transaction pooler by: two for the checks at start, or two listeners and the question. */
const DIRECT_CONNECTIONS: ProcessCounts = { web: 2, worker: 3 };

/** With more, one PostgreSQL is the limit, and idle processes only hold memory. */
const MAX_DEFAULT_PER_ROLE = 4;
/** Twice what a process may hold when it is flooded, which leaves half to PostgreSQL and other programs. */
const MB_FOR_A_DEFAULT_PROCESS = 1024;
const MB_OF_A_BUSY_PROCESS = 200;

export interface ConnectionLimit {
  /** Completes "… allows". */
  name: string;
  allowed: number;
  used: number;
}

export interface Resources {
  cores: number;
  memoryMb: number;
  limits: ConnectionLimit[];
  /** The private PostgreSQL shares the cores. Any other shares its connections. */
  isDatabasePrivate: boolean;
  /** Behind a transaction pooler, whose own limits can't be seen. */
  isPooled?: boolean;
}

export function availableMemoryMb(): number {
  return availableMemory() / 2 ** 20;
}

/** To PostgreSQL itself. */
export function connectionsOf({ web, worker }: ProcessCounts, isPooled = false): number {
  const each = isPooled ? DIRECT_CONNECTIONS : CONNECTIONS;
  return web * each.web + worker * each.worker;
}

/** The private PostgreSQL's max_connections: enough for the processes, their hold on it, and commands beside them. */
export function privateConnections(asked: AskedProcesses): number {
  const { web = MAX_DEFAULT_PER_ROLE, worker = MAX_DEFAULT_PER_ROLE } = asked;
  return Math.max(200, connectionsOf({ web, worker }) + web + worker + 50);
}

/** What was asked for, and for a role that was left open as many as there are resources to spare. */
export function chooseProcessCounts(asked: AskedProcesses, resources: Resources): ProcessCounts {
  const { cores, memoryMb, limits, isDatabasePrivate, isPooled } = resources;
  let counts = { web: asked.web ?? 1, worker: asked.worker ?? 1 };
  // One of each is the least that works, so it is always tried.
  if (counts.web + counts.worker > 2) requireRoom(counts, asked, resources);
  if (isPooled) return counts;

  // PostgreSQL does a third of the work for an event.
  const total = Math.min(isDatabasePrivate ? Math.round((cores * 2) / 3) : cores, memoryMb / MB_FOR_A_DEFAULT_PROCESS);
  const connections = Math.min(...limits.map(({ allowed, used }) => allowed - used)) / (isDatabasePrivate ? 1 : 2);
  for (let next = 2; next <= MAX_DEFAULT_PER_ROLE; next++) {
    // Sending costs more than publishing, so a worker comes first.
    for (const role of ["worker", "web"] as const) {
      if (asked[role] !== undefined) continue;
      const more = { ...counts, [role]: next };
      if (more.web + more.worker > total || connectionsOf(more) > connections) return counts;
      counts = more;
    }
  }
  return counts;
}

function requireRoom(counts: ProcessCounts, asked: AskedProcesses, { memoryMb, limits, isPooled }: Resources): void {
  const settings = (["web", "worker"] as const)
    .filter((role) => (asked[role] ?? 1) > 1)
    .map((role) => `HOOKWRIGHT_${role.toUpperCase()}_PROCESSES`);
  const refusal = (need: string): StartupError =>
    new StartupError(
      `${counts.web} web and ${counts.worker} worker processes ${need}. Lower ${settings.join(" or ")}.`,
    );

  const connections = connectionsOf(counts, isPooled);
  const [tightest] = limits.toSorted((a, b) => a.allowed - b.allowed);
  if (tightest && connections > tightest.allowed) {
    throw refusal(`open up to ${connections} connections, and ${tightest.name} allows ${tightest.allowed}`);
  }
  const neededMb = (counts.web + counts.worker) * MB_OF_A_BUSY_PROCESS;
  if (neededMb > memoryMb) throw refusal(`need ${neededMb} MB of memory, and there are ${Math.floor(memoryMb)}`);
}
