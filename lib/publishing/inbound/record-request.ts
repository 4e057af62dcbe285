import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { statement } from "@/lib/foundation/db/statement";
import { newId } from "@/lib/foundation/ids/ulid";
import { outageLog } from "@/lib/foundation/log";
import { withoutRepeats } from "@/lib/foundation/schemas/fields";
import { isAccepted, REQUESTS_KEPT, type RequestOutcome } from "@/lib/publishing/sources/request-outcomes";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";

/** Like refusals become one row, here and with the one that is stored. The order keeps two processes from deadlocking. */
const insertRequests = statement<[requestsJson: string]>(
  "insert-source-requests",
  `with given as (
     select g.*, case when g.accepted then g.id end as apart
     from json_to_recordset($1::json) as g (
       id uuid, "sourceId" uuid, accepted boolean, outcome text, address text,
       "eventCount" int, "duplicateCount" int, "eventIds" uuid[]
     )
     where exists (select from hookwright.webhook_source s where s.id = g."sourceId")
   )
   insert into hookwright.source_request as stored
     (id, source_id, accepted, outcome, address, minute, count, event_count, duplicate_count, event_ids, received_at)
   select distinct on ("sourceId", outcome, address, apart)
     id, "sourceId", accepted, outcome, address, date_trunc('minute', now()),
     count(*) over (partition by "sourceId", outcome, address, apart), "eventCount", "duplicateCount", "eventIds", now()
   from given
   order by "sourceId", outcome, address, apart, id desc
   on conflict (source_id, outcome, address, minute) where not accepted
   do update set id = excluded.id, count = stored.count + excluded.count, received_at = excluded.received_at`,
);

/** Leaves each source its newest $2 accepted requests, and as many refused ones. */
const trimRequests = statement<[sourceIds: string[], kept: number]>(
  "trim-source-requests",
  `delete from hookwright.source_request where id = any(array(
     select old.id
     from unnest($1::uuid[]) as source (id), (values (true), (false)) as kind (accepted),
       lateral (
         select r.id from hookwright.source_request r
         where r.source_id = source.id and r.accepted = kind.accepted and r.id <= (
           select id from hookwright.source_request
           where source_id = source.id and accepted = kind.accepted
           order by id desc offset $2 limit 1)
         for update skip locked
       ) old))`,
);

const EVENTS_LINKED = 10;

export interface RequestRecord {
  sourceId: string;
  address: string;
  outcome: RequestOutcome;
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
