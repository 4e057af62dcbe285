import { extname } from "node:path";
import { Worker } from "node:worker_threads";
import type { Check, Finding } from "./ajv-program";

const IDLE_MS = 60_000;

// It lies beside this file, in the source and in the bundle.
const PROGRAM = new URL(`ajv-program${extname(import.meta.url)}`, import.meta.url);

const pending = new Map<number, PromiseWithResolvers<Finding>>();
let lastId = 0;
let thread: Worker | undefined;
let idle: NodeJS.Timeout | undefined;

function endThread(): void {
  void thread?.terminate();
  thread = undefined;
}

function startThread(): Worker {
  const worker = new Worker(PROGRAM, { execArgv: [] });
  worker.on("message", ([id, finding]: [number, Finding]) => {
    pending.get(id)?.resolve(finding);
    pending.delete(id);
    if (pending.size > 0) return;
    worker.unref();
    idle = setTimeout(endThread, IDLE_MS).unref();
  });
  worker.on("error", (error) => {
    endThread();
    for (const { reject } of pending.values()) reject(error);
    pending.clear();
  });
  return worker;
}

/** Has Ajv make the check, in a thread that runs only while it is needed. Owners take turns. */
export function checkInThread(check: Omit<Check, "id">): Promise<Finding> {
  clearTimeout(idle);
  thread ??= startThread();
  thread.ref();
  // Posting a view would copy all that it is cut from, such as a whole batch for each of its events.
  const data = new Uint8Array(check.data);
  const answer = Promise.withResolvers<Finding>();
  pending.set(++lastId, answer);
  thread.postMessage({ ...check, id: lastId, data }, [data.buffer]);
  return answer.promise;
}
