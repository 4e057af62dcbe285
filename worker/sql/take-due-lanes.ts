import { statement } from "@/lib/foundation/db/statement";
import type { LaneAddress } from "@/lib/foundation/jobs/queues";
import { HORIZON_SECONDS } from "./select-due";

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
