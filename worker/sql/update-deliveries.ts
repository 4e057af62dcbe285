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

/**
 * Makes the retry of the delivery $1 due, if its webhook no longer has the stored URL $2 (null for a test inbox). The
 * lock waits for an edit that is under way, which looked for this retry too early.
 */
export const retryIfMoved = statement<[deliveryId: string, urlId: string | null]>(
  "retry-if-moved",
  `update hookwright.webhook_delivery_open d set next_attempt_at = now()
   where id = $1 and next_attempt_at > now()
     and (select url_id from hookwright.tenant_webhook where id = d.webhook_id for share) is distinct from $2::uuid`,
);
