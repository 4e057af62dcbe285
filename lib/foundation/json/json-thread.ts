import { once } from "node:events";
import { extname } from "node:path";
import { Worker } from "node:worker_threads";
import { TenantSemaphore } from "@/lib/foundation/concurrency/tenant-semaphore";
import { SCAN_THREAD, type RawMembers, type Scan } from "./json-scan";

const IDLE_MS = 5000;

// It lies beside this file, in the source and in the bundle.
const PROGRAM = new URL(`json-scan${extname(import.meta.url)}`, import.meta.url);

const turns = new TenantSemaphore(1);
let thread: Worker | undefined;
let idle: NodeJS.Timeout | undefined;

function endThread(): void {
  void thread?.terminate();
  thread = undefined;
}

/** As `scanJson`, in a thread that runs only while it is needed. Owners take turns. */
export function scanInThread(owner: string, bytes: Buffer, raw?: RawMembers): Promise<Scan> {
  return turns.run(owner, async () => {
    clearTimeout(idle);
    thread ??= new Worker(PROGRAM, { workerData: SCAN_THREAD, execArgv: [] });
    thread.unref();
    try {
      thread.postMessage({ bytes, raw });
      return ((await once(thread, "message")) as [Scan])[0];
    } catch (error) {
      endThread();
      throw error;
    } finally {
      idle = setTimeout(endThread, IDLE_MS).unref();
    }
  });
}
