import { statement } from "@/lib/foundation/db/statement";

/** Those of the events $1 that no delivery needs. An event gets its deliveries as it is stored, and never a later one. */
export const purgeEvents = statement<[eventIds: string[]]>(
  "purge-events",
  `delete from hookwright.webhook_event e
   where id = any($1::uuid[]) and not exists (select from hookwright.webhook_delivery where event_id = e.id offset 0)`,
);
