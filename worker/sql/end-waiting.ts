import { DEAD_LETTER_COLUMNS, type DeadLetter } from "@/lib/delivery/history/announce-dead-letters";
import { changedDelivery, reinsertDeliveries } from "@/lib/delivery/history/move-deliveries";
import { statement } from "@/lib/foundation/db/statement";
import { STATUS } from "@/lib/wire/delivery-status";
import { ADD_TO_ROLLUP, heldJobs } from "./fragments";

const ENDED = changedDelivery({
  status: STATUS.FAILED,
  next_attempt_at: "null::timestamptz",
  finished_at: "now()",
  last_error: "'endpoint_unavailable'",
});

/**
 * Makes dead letters of up to $4 of what waits for the webhook $1, but for the requests $3 in flight. It checks the
 * lane's job $2 and that the webhook is disabled itself, since it may have been enabled a moment ago.
 */
export const endWaiting = statement<
  [webhookId: string, jobId: string, inFlightIds: string[], limit: number],
  DeadLetter
>(
  "end-waiting",
  `with ended as (
     delete from hookwright.webhook_delivery_open d
     where id = any(array(
       select id from hookwright.webhook_delivery_open
       where webhook_id = $1 and finished_at is null and id <> all($3::uuid[])
         and exists (select from hookwright.tenant_webhook where id = $1 and status = 'DISABLED')
         and exists (${heldJobs("array[$2::uuid]")})
       order by position
       limit $4
     ))
     returning ${ENDED}
   ),
   moved as (${reinsertDeliveries("ended")}),
   rolled_up as (
     insert into hookwright.attempt_rollup as r
     select tenant_id, date_trunc('hour', now()), event_type, last_error, 0, count(*), 0, 0
     from ended
     group by tenant_id, event_type, last_error
     ${ADD_TO_ROLLUP}
   )
   select ${DEAD_LETTER_COLUMNS} from ended d`,
);
