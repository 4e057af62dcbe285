import { statement, type Statement } from "@/lib/foundation/db/statement";
import { DEAD_LETTER_DAYS, STATUS } from "@/lib/wire/delivery-status";

/** Removes deliveries with their executions. One that is being replayed just now is locked, and so left alone. */
function purge<Values extends unknown[]>(name: string, which: string): Statement<Values, { id: string }> {
  return statement(
    name,
    `with gone as (
       delete from hookwright.webhook_delivery
       where id = any(array(select id from hookwright.webhook_delivery where ${which} for update skip locked))
       returning id
     ),
     executions as (delete from hookwright.webhook_execution where delivery_id = any(array(select id from gone)))
     select id from gone`,
  );
}

/** Up to $1 expired dead letters. */
export const purgeDeadLetters = purge<[limit: number]>(
  "purge-dead-letters",
  `status = ${STATUS.FAILED} and finished_at < now() - interval '${DEAD_LETTER_DAYS} days' order by finished_at limit $1`,
);

/** Up to $3 deliveries of the events $1 that were delivered before $2. */
export const purgeDelivered = purge<[eventIds: string[], before: Date, limit: number]>(
  "purge-delivered",
  `event_id = any($1::uuid[]) and status = ${STATUS.SUCCESS} and finished_at < $2 limit $3`,
);
