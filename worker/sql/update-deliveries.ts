import { statement } from "@/lib/foundation/db/statement";
import { STATUS } from "@/lib/wire/delivery-status";
import { isUnchanged } from "./fragments";

/** For the deliveries $1, if their attempts still number $2. */
export const markRetrying = statement<[deliveryIds: string[], attempts: number[]]>(
  "mark-retrying",
  `update hookwright.webhook_delivery_open d set status = ${STATUS.RETRYING}
   from unnest($1::uuid[], $2::int[]) as given(id, attempts)
   where ${isUnchanged("given.id", "given.attempts")} and d.status = ${STATUS.RETRY_FAILED}`,
);

/** Returns the delivery $1 to waiting with no attempt used, if its attempts still number $2. $3 seconds delay it. */
export const putBack = statement<[deliveryId: string, attempts: number, delaySeconds: number]>(
  "put-back",
  `update hookwright.webhook_delivery_open
   set status = case when status = ${STATUS.RETRYING} then ${STATUS.RETRY_FAILED} else status end,
     next_attempt_at = case when $3::int > 0 then now() + make_interval(secs => $3) else next_attempt_at end
   where id = $1 and attempts = $2`,
);
