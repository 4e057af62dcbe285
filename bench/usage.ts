// What processes use of the processor and of memory, from Linux's /proc. Elsewhere the figures are NaN.
import { readFileSync } from "node:fs";
import { basename } from "node:path";

// /proc counts in hundredths of a second, whatever the kernel's own tick.
const TICK_MICROSECONDS = 10_000;
/** By the command or the script that a process was started with. */
const ROLES = new Map([
  ["web", "web"],
  ["worker", "worker"],
  ["bare-relay.js", "relay"],
  ["receiver.js", "receiver"],
]);

export interface Usage {
  /** Processor time, by role. */
  microseconds: Map<string, number>;
  /** The part of all cores' time in which they had nothing to run. */
  idleShare: number;
}

/** Empty for a process that has ended. */
function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}

const numbersIn = (text: string): number[] => text.split(/\s+/).filter(Boolean).map(Number);
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** A process and all that it has started. */
export function processTree(pid: number): number[] {
  return [pid, ...numbersIn(readProc(`${pid}/task/${pid}/children`)).flatMap(processTree)];
}

export function roleOf(pid: number): string | undefined {
  const words = readProc(`${pid}/cmdline`).split(/[\0 ]/);
  return words.map((word) => ROLES.get(basename(word))).find(Boolean);
}

/** The proportional set size of a process and all that it has started: a page that several share is divided among them. */
export function treeMegabytes(root: number): number {
  const kilobytes = (pid: number): number => Number(/^Pss:\s+(\d+)/m.exec(readProc(`${pid}/smaps_rollup`))?.[1] ?? 0);
  return (sum(processTree(root).map(kilobytes)) * 1024) / 1e6 || NaN;
}

/** With the time of its children that have ended: fields 14 to 17 of proc_pid_stat(5). */
function ticksOf(pid: number): number {
  const fromThirdField = readProc(`${pid}/stat`).replace(/^.*\) /, "");
  return sum(numbersIn(fromThirdField).slice(11, 15));
}

function ticksByRole(postmasterPid: number): Map<string, number> {
  const ticks = new Map<string, number>();
  const add = (role: string, pid: number): unknown => ticks.set(role, (ticks.get(role) ?? 0) + ticksOf(pid));
  for (const pid of processTree(process.pid)) {
    const role = pid === process.pid ? "load" : roleOf(pid);
    if (role) add(role, pid);
  }
  for (const pid of processTree(postmasterPid)) add("PostgreSQL", pid);
  return ticks;
}

function machineTicks(): { idle: number; all: number } {
  // User, nice, system, idle, waiting for the disk, interrupts, soft interrupts and stolen.
  const ticks = numbersIn(readProc("stat")).slice(1, 9);
  return { idle: sum(ticks.slice(3, 5)), all: sum(ticks) };
}

/** Gives a function that tells what has been used since. This process is the load. */
export function watchUsage(postmasterPid: number): () => Usage {
  const [rolesBefore, machineBefore] = [ticksByRole(postmasterPid), machineTicks()];
  return () => {
    const [roles, machine] = [ticksByRole(postmasterPid), machineTicks()];
    return {
      microseconds: new Map(
        Array.from(roles, ([role, ticks]) => [role, (ticks - (rolesBefore.get(role) ?? 0)) * TICK_MICROSECONDS]),
      ),
      idleShare: (machine.idle - machineBefore.idle) / (machine.all - machineBefore.all),
    };
  };
}

/** The processor time for each of `count` things, of these roles and of what every measurement has. */
export function describeUsage({ microseconds, idleShare }: Usage, count: number, roles: string[]): string {
  const costs = [...roles, "PostgreSQL", "receiver", "load"]
    .filter((role) => microseconds.has(role))
    .map((role) => `${role} ${Math.round((microseconds.get(role) ?? NaN) / count)}`);
  return `CPU µs each: ${costs.join(", ")}; machine ${Math.round(idleShare * 100)} % idle`;
}
