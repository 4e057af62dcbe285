import { statement } from "@/lib/foundation/db/statement";

/**
 * Makes the retry of the delivery $1 due, if its webhook no longer has the stored URL $2 (null for a test inbox). The
 * lock waits for an edit that is under way, which looked for this retry too early.
 */
export const retryIfMoved = statement<[deliveryId: string, urlId: string | null]>(
  "retry-if-moved",
  `update hookwright.webhook_delivery d set next_attempt_at = now()
   where id = $1 and next_attempt_at > now()
     and (select url_id from hookwright.tenant_webhook where id = d.webhook_id for share) is distinct from $2::uuid`,
);
