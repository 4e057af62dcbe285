import { statement } from "@/lib/db/statement";
import { DEAD_LETTER_DAYS } from "@/lib/deliveries/delivery-status";

/** Up to $1 expired dead letters. One that is being replayed just now is locked, and so left alone. */
export const purgeDeadLetters = statement<{ id: string }>(
  "purge-dead-letters",
  `delete from hookwright.webhook_delivery
   where id = any(array(
     select id from hookwright.webhook_delivery
     where status = 3 and finished_at < now() - interval '${DEAD_LETTER_DAYS} days'
     order by finished_at
     limit $1
     for update skip locked
   ))
   returning id`,
);
