import { extname } from "node:path";
import { createJobThread } from "@/lib/foundation/concurrency/job-thread";
import { SCAN_THREAD, type RawMembers, type Scan } from "./json-scan";

// It lies beside this file, in the source and in the bundle.
const PROGRAM = new URL(`json-scan${extname(import.meta.url)}`, import.meta.url);

/** As `scanJson`. */
export const scanInThread = createJobThread<{ bytes: Buffer; raw?: RawMembers }, Scan>(PROGRAM, SCAN_THREAD);
