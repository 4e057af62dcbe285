import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { TenantSemaphore } from "./tenant-semaphore";

const IDLE_MS = 5000;

/** Gives jobs to a program that answers each message with one, in a thread that runs only while it is needed. Owners take turns. */
export function createJobThread<Job, Answer>(
  program: URL,
  workerData?: string,
): (owner: string, job: Job) => Promise<Answer> {
  const turns = new TenantSemaphore(1);
  let thread: Worker | undefined;
  let idle: NodeJS.Timeout | undefined;

  function endThread(): void {
    void thread?.terminate();
    thread = undefined;
  }

  return (owner, job) =>
    turns.run(owner, async () => {
      clearTimeout(idle);
      thread ??= new Worker(program, { workerData, execArgv: [] });
      thread.unref();
      try {
        thread.postMessage(job);
        return ((await once(thread, "message")) as [Answer])[0];
      } catch (error) {
        endThread();
        throw error;
      } finally {
        idle = setTimeout(endThread, IDLE_MS).unref();
      }
    });
}
