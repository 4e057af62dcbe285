import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { newId } from "@/lib/foundation/ids/ulid";
import { outageLog } from "@/lib/foundation/log";
import { withoutRepeats } from "@/lib/foundation/schemas/fields";
import { isAccepted, REQUESTS_KEPT, type Outcome } from "@/lib/publishing/sources/request-outcomes";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";
import { insertRequests } from "./sql/insert-requests";
import { trimRequests } from "./sql/trim-requests";

const EVENTS_LINKED = 10;

export interface RequestRecord {
  sourceId: string;
  address: string;
  outcome: Outcome;
  eventIds?: string[];
  duplicateCount?: number;
}

// However many requests come, listing them takes one connection, and two statements for all that gathered meanwhile.
const record = perProcess(({ pool }) =>
  createBatcher<RequestRecord, void>(
    async (records) => {
      const rows = records.map(({ eventIds = [], duplicateCount = 0, ...rest }) => ({
        ...rest,
        id: newId(),
        accepted: isAccepted(rest.outcome),
        eventCount: eventIds.length,
        eventIds: eventIds.slice(0, EVENTS_LINKED),
        duplicateCount,
      }));
      await insertRequests(pool, JSON.stringify(rows));
      await trimRequests(pool, withoutRepeats(records.map(({ sourceId }) => sourceId)), REQUESTS_KEPT);
    },
    { capacity: 2000, refusesWhenStalled: true },
  ),
);

const warn = perProcess(({ log }) => outageLog(log, "Couldn't list a request"));

/** Lists a request on its source's page. It never rejects: the sender's answer doesn't depend on that list. */
export function recordRequest(services: Services, request: RequestRecord): Promise<void> {
  return record(services)(request).catch(warn(services));
}
