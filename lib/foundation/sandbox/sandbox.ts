// Runs owners' JavaScript in QuickJS, in other threads. Owners take turns. One whose calls are slow, or pass a limit, moves
// to a thread for such owners, so that it holds up the others only once.
import { setTimeout as sleep } from "node:timers/promises";
import { LOADS, TIME_LIMIT_MS, type Call, type Load, type Result, type TurnResult } from "./sandbox-protocol";
import { SandboxThread, type Breakdown } from "./sandbox-thread";

const CALLS_PER_TURN = 32;
/** A longer input takes milliseconds to read, whatever the function does. */
const LIGHT_INPUT_LENGTH = 64 * 1024;
/** After a call that passed a limit. Even at a low priority, a core that is always busy doubles the others' latency. */
const REST_MS = 3 * TIME_LIMIT_MS;
const MOVED_FOR_MS = 10 * 60_000;

interface Job extends PromiseWithResolvers<Result> {
  call: Call;
  signal: AbortSignal | undefined;
}

type Batch = [owner: string, jobs: Job[]][];

interface Queue {
  thread: SandboxThread;
  waiting: Map<string, Job[]>;
  isServed: boolean;
  /** The owners who have been moved here, each with the timer that ends that. */
  moved: Map<string, NodeJS.Timeout>;
}

function newQueue(load: Load): Queue {
  return { thread: new SandboxThread(load), waiting: new Map(), isServed: false, moved: new Map() };
}

const queues: Record<Load, Queue> = {
  light: newQueue("light"),
  heavy: newQueue("heavy"),
  overrun: newQueue("overrun"),
};

function queueOf(owner: string, { input }: Call): Queue {
  if (queues.overrun.moved.has(owner)) return queues.overrun;
  return queues.heavy.moved.has(owner) || (input?.length ?? 0) > LIGHT_INPUT_LENGTH ? queues.heavy : queues.light;
}

function enqueue(owner: string, job: Job): void {
  const queue = queueOf(owner, job.call);
  const line = queue.waiting.get(owner);
  if (line) line.push(job);
  else queue.waiting.set(owner, [job]);
  if (queue.isServed) return;
  queue.isServed = true;
  // Whatever else this turn of the event loop starts goes in the same message.
  setImmediate(() => void serve(queue));
}

function moveOwner(owner: string, load: Load): void {
  const { moved } = queues[load];
  clearTimeout(moved.get(owner));
  moved.set(owner, setTimeout(() => moved.delete(owner), MOVED_FOR_MS).unref());
  for (const lighter of LOADS.slice(0, LOADS.indexOf(load))) {
    const line = queues[lighter].waiting.get(owner) ?? [];
    queues[lighter].waiting.delete(owner);
    for (const job of line) enqueue(owner, job);
  }
}

function takeTurn(line: Job[]): Job[] {
  const jobs: Job[] = [];
  for (let length = 0; line.length > 0 && jobs.length < CALLS_PER_TURN && length <= LIGHT_INPUT_LENGTH;) {
    const job = line.shift() as Job;
    if (job.signal?.aborted) job.reject(job.signal.reason);
    else jobs.push(job);
    length += job.call.input?.length ?? 0;
  }
  return jobs;
}

function takeBatch({ waiting }: Queue): Batch {
  const batch: Batch = [];
  for (const [owner, line] of waiting) {
    batch.push([owner, takeTurn(line)]);
    if (line.length === 0) waiting.delete(owner);
  }
  return batch;
}

/** A call has no effects, so one that wasn't made, or whose result was lost, can go back to the front of its line. */
function putBack({ waiting }: Queue, owner: string, jobs: Job[]): void {
  if (jobs.length > 0) waiting.set(owner, [...jobs, ...(waiting.get(owner) ?? [])]);
}

function settleBreakdown(queue: Queue, batch: Batch, { at, cause }: Breakdown): void {
  const [culprit, jobs] = (at && batch[at.turn]) ?? [];
  const failed = at && jobs ? jobs.splice(at.call, 1) : batch.flatMap(([, all]) => all.splice(0));
  for (const { resolve, reject } of failed) {
    if (cause instanceof Error) reject(cause);
    else resolve({ failure: { message: cause, line: null }, logs: [] });
  }
  for (const [owner, rest] of batch) putBack(queue, owner, rest);
  if (culprit !== undefined) moveOwner(culprit, "overrun");
}

function settleTurns(queue: Queue, batch: Batch, turns: TurnResult[]): void {
  turns.forEach(({ results, load }, index) => {
    const [owner, jobs] = batch[index] as Batch[number];
    results.forEach((result, at) => jobs[at]?.resolve(result));
    putBack(queue, owner, jobs.slice(results.length));
    if (load !== "light") moveOwner(owner, load);
  });
}

async function serve(queue: Queue): Promise<void> {
  while (queue.waiting.size > 0) {
    const batch = takeBatch(queue);
    const answer = await queue.thread
      .run(batch.map(([owner, jobs]) => ({ owner, calls: jobs.map(({ call }) => call) })))
      .catch((cause: Error): Breakdown => ({ at: null, cause }));
    if (Array.isArray(answer)) settleTurns(queue, batch, answer);
    else settleBreakdown(queue, batch, answer);
    const hasOverrun = !Array.isArray(answer) || answer.some(({ load }) => load === "overrun");
    if (hasOverrun && queue === queues.overrun && queue.waiting.size > 0) await sleep(REST_MS);
  }
  queue.isServed = false;
}

/** Whatever the script does wrong is a result. It rejects for a fault of ours, or if `signal` aborts while it waits. */
export function callInSandbox(owner: string, call: Call, signal?: AbortSignal): Promise<Result> {
  const job = { ...Promise.withResolvers<Result>(), call, signal };
  enqueue(owner, job);
  return job.promise;
}
