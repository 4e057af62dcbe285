import { existsSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { compileProcess } from "./child";
import { progress } from "./figures";
import { processTree, roleOf } from "./usage";

// For V8 to list the code that it has compiled, which stalls the process.
const STARTING_MS = 1000;

export interface Profiler {
  /** What a process must start with to be profiled. */
  env: Record<string, string>;
  /** Writes a V8 CPU profile of each web and worker process for the time of `work`. */
  during<Result>(work: () => Promise<Result>): Promise<Result>;
}

export function createProfiler(folder: string): Profiler {
  mkdirSync(folder, { recursive: true });
  const preload = `--import=${pathToFileURL(compileProcess("profiler")).href}`;
  let written = 0;

  async function collect(pid: number): Promise<void> {
    const file = join(folder, `${pid}.cpuprofile`);
    // Signal 0 throws if the process has died.
    while (!existsSync(file) && process.kill(pid, 0)) await sleep(50);
    const named = join(folder, `${++written}-${roleOf(pid)}.cpuprofile`);
    renameSync(file, named);
    progress(`Wrote ${named}`);
  }

  return {
    env: { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} ${preload}`, BENCH_PROFILE_FOLDER: folder },
    async during(work) {
      const pids = processTree(process.pid).filter((pid) => ["web", "worker"].includes(roleOf(pid) ?? ""));
      for (const pid of pids) process.kill(pid, "SIGUSR2");
      await sleep(STARTING_MS);
      const result = await work();
      for (const pid of pids) process.kill(pid, "SIGUSR2");
      for (const pid of pids) await collect(pid);
      return result;
    },
  };
}
