import { statement } from "@/lib/foundation/db/statement";
import { JOBS_SCHEMA, LANE_QUEUE, type LaneAddress } from "@/lib/foundation/jobs/queues";
import { LANE_DUE_AT } from "./fragments";

/**
 * The lanes that have work, no job and no alarm set in time: a wake-up was lost, or a holder died. It skips through the
 * unfinished deliveries with one probe a webhook, so a long backlog costs no more than a short one.
 *
 * It also notes, for the health check, the longest that due work has stood still. A webhook whose attempts keep ending
 * is held back by its own limits or its receiver, which is no reason to page the operator.
 */
export const findStrandedLanes = statement<[], LaneAddress>(
  "find-stranded-lanes",
  `with recursive unfinished(webhook_id) as (
     (select webhook_id from hookwright.webhook_delivery_open where finished_at is null order by webhook_id limit 1)
     union all
     select (
       select webhook_id from hookwright.webhook_delivery_open
       where finished_at is null and webhook_id > unfinished.webhook_id order by webhook_id limit 1
     )
     from unfinished
     where webhook_id is not null
   ),
   lanes as materialized (
     select w.id, w.tenant_id, l.due_at as alarm_at, ${LANE_DUE_AT} as due_at,
       greatest(l.last_success_at, l.last_failure_at, w.updated_at) as moved_at
     from unfinished
     join hookwright.tenant_webhook w on w.id = unfinished.webhook_id
     join hookwright.webhook_lane l on l.webhook_id = w.id
   ),
   noted as (
     update hookwright.installation set
       worker_seen_at = now(),
       oldest_overdue_at = (select min(greatest(due_at, moved_at)) from lanes where due_at <= now())
   )
   select id as "webhookId", tenant_id as "tenantId"
   from lanes
   where due_at < coalesce(alarm_at, 'infinity')
     and id::text not in (select singleton_key from ${JOBS_SCHEMA}.job where name = '${LANE_QUEUE}' and state <= 'active')`,
);
