import { extname } from "node:path";
import { createJobThread } from "@/lib/foundation/concurrency/job-thread";
import type { WireEvent } from "@/lib/wire/body";
import type { Filter } from "@/lib/wire/filter";
import type { FilterJob } from "./filter-program";

/** Bytes times conditions, since each condition may go through the whole payload. This much takes a millisecond or two at most. */
const MAX_INLINE_WORK = 64 * 1024;

// It lies beside this file, in the source and in the bundle.
const PROGRAM = new URL(`filter-program${extname(import.meta.url)}`, import.meta.url);
const filterInThread = createJobThread<FilterJob, string | null>(PROGRAM);

/** The condition that the event fails, or null. A big job is done in another thread, in its tenant's turn. */
export async function failedCondition(
  tenantId: string,
  filter: Filter,
  { id, type, occurredAt, data }: Pick<WireEvent, "id" | "type" | "occurredAt" | "data">,
): Promise<string | null> {
  if (data.length * Math.max(1, filter.conditions) <= MAX_INLINE_WORK)
    return filter.failedCondition({ id, type, occurredAt, data: data.toString() });
  return filterInThread(tenantId, { json: filter.json, event: { id, type, occurredAt, data } });
}
