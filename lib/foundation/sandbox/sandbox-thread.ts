import { extname } from "node:path";
import { Worker } from "node:worker_threads";
import type { ThreadData } from "./sandbox-program";
import {
  PROGRESS,
  STAGES,
  toMs,
  TOO_SLOW,
  type Load,
  type Stage,
  type Turn,
  type TurnResult,
} from "./sandbox-protocol";

const IDLE_MS = 60_000;
const WATCH_EVERY_MS = 25;
/** QuickJS gets this long to stop by itself, which keeps the thread and tells the line. */
const GRACE_MS = 30;
/** QuickJS counts only its stack in WebAssembly's memory. The thread's own must outlast that. */
const STACK_MB = 64;

// It lies beside this file, in the source and in the bundle.
const PROGRAM = new URL(`sandbox-program${extname(import.meta.url)}`, import.meta.url);

/** The thread ended in the middle of a batch, whose results are lost with it. */
export interface Breakdown {
  /** The call that it was making, if any. */
  at: { turn: number; call: number } | null;
  /** Which limit that call passed, or the fault. */
  cause: string | Error;
}

/** A thread that runs one batch at a time, and only while it is needed. */
export class SandboxThread {
  private running: { worker: Worker; progress: Float64Array } | undefined;
  private settle: ((answer: TurnResult[] | Breakdown) => void) | undefined;
  private idle: NodeJS.Timeout | undefined;

  constructor(private readonly load: Load) {}

  async run(turns: Turn[]): Promise<TurnResult[] | Breakdown> {
    const { worker, progress } = (this.running ??= this.start());
    // It also keeps the process alive.
    const watchdog = setInterval(() => void this.endIfStuck(worker, progress), WATCH_EVERY_MS);
    const answer = await new Promise<TurnResult[] | Breakdown>((resolve) => {
      this.settle = resolve;
      worker.postMessage(turns);
    });
    this.settle = undefined;
    clearInterval(watchdog);
    this.idle ??= setTimeout(() => this.settle ?? this.end(), IDLE_MS).unref();
    this.idle.refresh();
    return answer;
  }

  private start(): { worker: Worker; progress: Float64Array } {
    const progress = new Float64Array(new SharedArrayBuffer(8 * Object.keys(PROGRESS).length));
    progress[PROGRESS.turn] = -1;
    progress[PROGRESS.deadlineMs] = Infinity;
    const worker = new Worker(PROGRAM, {
      execArgv: [],
      workerData: { progress, load: this.load } satisfies ThreadData,
      resourceLimits: { stackSizeMb: STACK_MB },
    });
    const isCurrent = (): boolean => this.running?.worker === worker;
    worker.on("message", (results: TurnResult[]) => isCurrent() && this.settle?.(results));
    worker.on("error", (error: Error) => isCurrent() && this.breakDown(callOf(progress), error));
    worker.unref();
    return { worker, progress };
  }

  /** Many built-ins never ask QuickJS's interrupt handler, so only ending the thread stops them. */
  private async endIfStuck(worker: Worker, progress: Float64Array): Promise<void> {
    const usage = await worker.cpuUsage().catch(() => null);
    // In this order: a later call's deadline can't have passed by the time that was read.
    const at = callOf(progress);
    const stage = STAGES[progress[PROGRESS.stage] as number] as Stage;
    const isStuck = usage && toMs(usage) > (progress[PROGRESS.deadlineMs] as number) + GRACE_MS;
    if (isStuck && this.running?.worker === worker) this.breakDown(at, TOO_SLOW[stage]);
  }

  private breakDown(at: Breakdown["at"], cause: Breakdown["cause"]): void {
    this.end();
    this.settle?.({ at, cause });
  }

  private end(): void {
    void this.running?.worker.terminate();
    this.running = undefined;
  }
}

function callOf(progress: Float64Array): Breakdown["at"] {
  const turn = progress[PROGRESS.turn] as number;
  return turn < 0 ? null : { turn, call: progress[PROGRESS.call] as number };
}
