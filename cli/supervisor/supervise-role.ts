import { fork, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { StartupError } from "@/lib/foundation/errors";
import { packageRoot } from "@/lib/foundation/settings/standard-folders";
import type { Role, RoleReport } from "../run-role";

/** Longer than the longest request that a worker lets finish. */
const STOP_DEADLINE_MS = 75_000;
const FIRST_WAIT_MS = 250;
const MAX_WAIT_MS = 30_000;

/** The bundle's entry. It names its chunks by their contents, so it changes when any of them does. */
export function programFile(): string {
  return join(packageRoot(), "dist", "hookwright.js");
}

export interface SupervisedRole {
  /** The role's notice once it is first at work. Rejects if it refuses to start before that. */
  ready: Promise<string>;
  /** Ends the process cleanly. Unless `stop` has aborted, a new one follows. */
  end(): Promise<void>;
}

/** Runs a role as a child process until `stop` aborts, and starts it again, ever more patiently, when it dies. */
export function superviseRole(role: Role, flags: string[], stop: AbortSignal, log: Logger): SupervisedRole {
  const ready = Promise.withResolvers<string>();
  let wasReady = false;
  let ending = false;
  let child: ChildProcess;
  let closed: Promise<unknown>;

  function receive(report: RoleReport): void {
    if ("ready" in report) {
      wasReady = true;
      ready.resolve(report.ready);
    } else if (wasReady) log.error(report.refused);
    else {
      ending = true;
      ready.reject(new StartupError(report.refused));
    }
  }

  async function keepRunning(): Promise<void> {
    for (let wait = FIRST_WAIT_MS; !stop.aborted; wait = Math.min(wait * 2, MAX_WAIT_MS)) {
      const startedAt = Date.now();
      ending = false;
      child = fork(programFile(), [role, "--supervised", ...flags]).on("message", receive);
      closed = once(child, "close").catch((error: unknown) => log.error({ err: error }, `Can't start ${role}`));
      await closed;
      if (ending || Date.now() - startedAt > MAX_WAIT_MS) wait = FIRST_WAIT_MS;
      if (!ending && !stop.aborted) {
        log.error(`The ${role} process died (${child.signalCode ?? child.exitCode}); starting it again in ${wait} ms`);
      }
      await sleep(wait);
    }
  }

  async function end(): Promise<void> {
    const ended = child;
    ending = true;
    ended.kill("SIGTERM");
    const deadline = setTimeout(() => ended.kill("SIGKILL"), STOP_DEADLINE_MS);
    await closed;
    clearTimeout(deadline);
  }

  void keepRunning();
  return { ready: ready.promise, end };
}
