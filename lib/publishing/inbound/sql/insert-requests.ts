import { statement } from "@/lib/foundation/db/statement";

/** Like refusals become one row, here and with the one that is stored. The order keeps two processes from deadlocking. */
export const insertRequests = statement<[requestsJson: string]>(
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
