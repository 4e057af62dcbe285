import { statement } from "@/lib/db/statement";

/** Up to $3 deliveries of the events $1 that were delivered before $2. */
export const purgeDelivered = statement<{ id: string }>(
  "purge-delivered",
  `delete from hookwright.webhook_delivery
   where id = any(array(
     select id from hookwright.webhook_delivery
     where event_id = any($1::uuid[]) and status = 2 and finished_at < $2
     limit $3
     for update skip locked
   ))
   returning id`,
);
