import { statement } from "@/lib/foundation/db/statement";
import { STATUS } from "@/lib/wire/delivery-status";

/** For the deliveries $1, if their attempts still number $2. */
export const markRetrying = statement<[deliveryIds: string[], attempts: number[]]>(
  "mark-retrying",
  `update hookwright.webhook_delivery d set status = ${STATUS.RETRYING}
   from unnest($1::uuid[], $2::int[]) as given(id, attempts)
   where d.id = given.id and d.attempts = given.attempts and d.status = ${STATUS.RETRY_FAILED}`,
);
