import { statement } from "@/lib/foundation/db/statement";

/** The tenant $1's newest $7 events from the id $2 and before both $3 and $4, of the type $5 and with the key $6 if given. */
export const selectEventPage = statement<
  [
    tenantId: string,
    fromId: string,
    toId: string,
    beforeId: string,
    type: string | undefined,
    idempotencyKey: string | undefined,
    limit: number,
  ],
  { id: string }
>(
  "select-event-page",
  `select id from hookwright.webhook_event
   where tenant_id = $1 and id >= $2 and id < $3 and id < $4
     and ($5::text is null or lower(type collate "C") = lower($5 collate "C"))
     and ($6::text is null or idempotency_key = $6)
   order by id desc
   limit $7`,
);
