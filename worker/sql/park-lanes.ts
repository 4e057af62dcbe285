import { statement } from "@/lib/foundation/db/statement";
import type { LaneAddress } from "@/lib/foundation/jobs/queues";
import { LANE_DUE_AT } from "./fragments";
import { HORIZON_SECONDS } from "./select-due";

/**
 * Notes when each of the released lanes $1 is next due, and answers with those that are due already. It runs after the
 * jobs are deleted: a wake-up that came just before fell away as a duplicate, and only this second look finds its work.
 */
export const parkLanes = statement<[webhookIds: string[]], LaneAddress>(
  "park-lanes",
  `with looked as materialized (
     select w.id, w.tenant_id, ${LANE_DUE_AT} as due_at
     from hookwright.tenant_webhook w
     join hookwright.webhook_lane l on l.webhook_id = w.id
     where w.id = any($1::uuid[]) and l.webhook_id = any($1::uuid[])
   ),
   parked as (
     update hookwright.webhook_lane l set due_at = looked.due_at
     from looked
     where l.webhook_id = looked.id and looked.due_at > now() and l.due_at is distinct from looked.due_at
   )
   select id as "webhookId", tenant_id as "tenantId" from looked where due_at <= now()`,
);

/** The parked lanes that are due soon. They are woken a little early, so that a holder is there on the dot. */
export const takeDueLanes = statement<[], LaneAddress>(
  "take-due-lanes",
  `update hookwright.webhook_lane l set due_at = null
   where l.webhook_id = any(array(
     select webhook_id from hookwright.webhook_lane
     where due_at <= now() + interval '${HORIZON_SECONDS - 1} seconds'
     for no key update skip locked
   ))
   returning l.webhook_id as "webhookId",
     (select tenant_id from hookwright.tenant_webhook where id = l.webhook_id) as "tenantId"`,
);
