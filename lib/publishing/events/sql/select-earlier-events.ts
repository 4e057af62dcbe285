import { statement } from "@/lib/foundation/db/statement";

interface Row {
  idempotencyKey: string;
  id: string;
  type: string;
  webhookCode: string | null;
  dataHash: Buffer;
  deliveries: { id: string; webhookId: string }[];
}

/** The events of tenant $1 that hold the idempotency keys $2. */
export const selectEarlierEvents = statement<[tenantId: string | undefined, keys: (string | null | undefined)[]], Row>(
  "select-earlier-events",
  `select e.idempotency_key as "idempotencyKey", e.id, e.type, e.webhook_code as "webhookCode", sha256(e.data) as "dataHash",
     array(
       select json_build_object('id', d.id, 'webhookId', d.webhook_id)
       from hookwright.webhook_delivery d
       where d.event_id = e.id
       order by d.webhook_id
     ) as deliveries
   from hookwright.webhook_event e
   where e.tenant_id = $1 and e.idempotency_key = any($2::text[])`,
);
