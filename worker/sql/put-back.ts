import { statement } from "@/lib/foundation/db/statement";
import { STATUS } from "@/lib/wire/delivery-status";

/** Returns the delivery $1 to waiting with no attempt used, if its attempts still number $2. $3 seconds delay it. */
export const putBack = statement<[deliveryId: string, attempts: number, delaySeconds: number]>(
  "put-back",
  `update hookwright.webhook_delivery
   set status = case when status = ${STATUS.RETRYING} then ${STATUS.RETRY_FAILED} else status end,
     next_attempt_at = case when $3::int > 0 then now() + make_interval(secs => $3) else next_attempt_at end
   where id = $1 and attempts = $2 and status not in (${STATUS.SUCCESS}, ${STATUS.FAILED})`,
);
