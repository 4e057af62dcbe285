import { statement } from "@/lib/foundation/db/statement";

/**
 * For each event, in order: the webhook that its code means, and whether its key is the tenant's. A repeat finds the
 * webhook of the first event, so that it is still answered once that webhook is renamed or deleted.
 */
export const selectReferences = statement<[eventsJson: string], { webhookId: string | null; keyExists: boolean }>(
  "select-references",
  `select
     case when g."webhookCode" is not null then coalesce(
       (select w.id from hookwright.tenant_webhook w
        where w.tenant_id = g."tenantId" and lower(w.code collate "C") = lower(g."webhookCode" collate "C")
          and w.deleted_at is null),
       (select d.webhook_id from hookwright.webhook_event e join hookwright.webhook_delivery d on d.event_id = e.id
        where e.tenant_id = g."tenantId" and e.idempotency_key = g."idempotencyKey" limit 1)
     ) end as "webhookId",
     (select count(*) > 0 from hookwright.api_key k where k.id = g."apiKeyId" and k.tenant_id = g."tenantId") as "keyExists"
   from rows from (
     json_to_recordset($1::json) as ("tenantId" uuid, "webhookCode" text, "apiKeyId" uuid, "idempotencyKey" text)
   ) with ordinality as g
   order by g.ordinality`,
);
