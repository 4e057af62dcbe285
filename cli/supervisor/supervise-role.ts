import cluster, { type Worker } from "node:cluster";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { StartupError } from "@/lib/foundation/errors";
import type { Role } from "@/lib/foundation/settings/settings";
import { packageRoot } from "@/lib/foundation/settings/standard-folders";
import { answer, ask } from "../metrics-exchange";
import type { RoleReport } from "../run-role";

/** Longer than the longest request that a worker lets finish. */
const STOP_DEADLINE_MS = 75_000;
const FIRST_WAIT_MS = 250;
const MAX_WAIT_MS = 30_000;

/** The bundle's entry. It names its chunks by their contents, so it changes when any of them does. */
export function programFile(): string {
  return join(packageRoot(), "dist", "hookwright.js");
}

export interface SupervisedRole {
  /** Adds processes up to `count`. Gives their notice once all are at work, and rejects if one refuses to start. */
  growTo(count: number): Promise<string>;
  /** Ends the processes cleanly. Unless `stop` has aborted, new ones follow. */
  end(): Promise<void>;
}

interface SupervisedProcess {
  ready: Promise<string>;
  current(): Worker;
  end(): Promise<void>;
}

/** Runs a role's processes until `stop` aborts. They share the ports that they listen on. */
export function superviseRole(role: Role, flags: string[], stop: AbortSignal, log: Logger): SupervisedRole {
  const processes: SupervisedProcess[] = [];

  function fork(): Worker {
    // Each process accepts for itself. By default, every connection would pass through this one.
    cluster.schedulingPolicy = cluster.SCHED_NONE;
    // JSON would turn a metric's NaN into null.
    cluster.setupPrimary({ exec: programFile(), args: [role, "--supervised", ...flags], serialization: "advanced" });
    // glibc otherwise keeps an arena for each of V8's threads, with what compiling once took in it.
    const child = cluster.fork({ MALLOC_ARENA_MAX: process.env.MALLOC_ARENA_MAX ?? "1" });
    // A lone process has its own reading at hand.
    answer(child, "readings", () =>
      Promise.all(processes.length > 1 ? processes.map((each) => ask(each.current(), "reading")) : []),
    );
    return child;
  }

  return {
    async growTo(count) {
      while (processes.length < count && !stop.aborted) processes.push(superviseProcess(role, fork, stop, log));
      const [notice = ""] = await Promise.all(processes.map(({ ready }) => ready));
      return notice;
    },
    end: async () => void (await Promise.all(processes.map((each) => each.end()))),
  };
}

/** Starts a process again, ever more patiently, when it dies. */
function superviseProcess(role: Role, fork: () => Worker, stop: AbortSignal, log: Logger): SupervisedProcess {
  const ready = Promise.withResolvers<string>();
  let wasReady = false;
  let ending = false;
  let child: Worker;
  let closed: Promise<unknown>;

  function receive(report: RoleReport): void {
    if ("ready" in report) {
      wasReady = true;
      ready.resolve(report.ready);
    } else if (!("refused" in report)) return;
    else if (wasReady) log.error(report.refused);
    else {
      ending = true;
      ready.reject(new StartupError(report.refused));
    }
  }

  async function keepRunning(): Promise<void> {
    for (let wait = FIRST_WAIT_MS; !stop.aborted; wait = Math.min(wait * 2, MAX_WAIT_MS)) {
      const startedAt = Date.now();
      ending = false;
      child = fork().on("message", receive);
      child.on("error", (err) => ending || log.error({ err }, `Can't start or reach a ${role} process`));
      // It also follows a failure to start.
      closed = new Promise((resolve) => child.process.once("close", resolve));
      await closed;
      if (ending || Date.now() - startedAt > MAX_WAIT_MS) wait = FIRST_WAIT_MS;
      if (!ending && !stop.aborted) {
        const { signalCode, exitCode } = child.process;
        log.error(`The ${role} process died (${signalCode ?? exitCode}); starting it again in ${wait} ms`);
      }
      await sleep(wait);
    }
  }

  async function end(): Promise<void> {
    const ended = child.process;
    ending = true;
    ended.kill("SIGTERM");
    const deadline = setTimeout(() => ended.kill("SIGKILL"), STOP_DEADLINE_MS);
    await closed;
    clearTimeout(deadline);
  }

  void keepRunning();
  return { ready: ready.promise, current: () => child, end };
}
