import type { ActorContext } from "@/lib/accounts/access/context";
import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { statement } from "@/lib/foundation/db/statement";
import { refuseIfAny, type FieldProblems } from "@/lib/foundation/errors";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";
import type { PublishInput } from "./event-schemas";
import type { NewEvent } from "./store-events";

/**
 * For each event, in order: the webhook that its code means, whether its API key is the tenant's, and whether its
 * idempotency key is taken. A repeat finds the webhook of the first event, so that it is still answered once that
 * webhook is renamed or deleted.
 */
const selectReferences = statement<
  [eventsJson: string],
  { webhookId: string | null; keyExists: boolean; isRepeat: boolean }
>(
  "select-references",
  `select
     case when g."webhookCode" is not null then coalesce(
       (select w.id from hookwright.tenant_webhook w
        where w.tenant_id = g."tenantId" and lower(w.code collate "C") = lower(g."webhookCode" collate "C")
          and w.deleted_at is null),
       (select d.webhook_id from hookwright.webhook_event e, hookwright.deliveries_of(e.id) d
        where e.tenant_id = g."tenantId" and e.idempotency_key = g."idempotencyKey" limit 1)
     ) end as "webhookId",
     (select count(*) > 0 from hookwright.api_key k where k.id = g."apiKeyId" and k.tenant_id = g."tenantId") as "keyExists",
     (select count(*) > 0 from hookwright.webhook_event e
      where e.tenant_id = g."tenantId" and e.idempotency_key = g."idempotencyKey") as "isRepeat"
   from rows from (
     json_to_recordset($1::json) as ("tenantId" uuid, "webhookCode" text, "apiKeyId" uuid, "idempotencyKey" text)
   ) with ordinality as g
   order by g.ordinality`,
);

/** How an error names a field of the event at this index. */
export type FieldNamer = (index: number, field: string) => string;

const lookUp = perProcess(({ hotPool }) =>
  createBatcher(
    (events: NewEvent[]) =>
      selectReferences(hotPool, JSON.stringify(events, ["tenantId", "webhookCode", "apiKeyId", "idempotencyKey"])),
    { capacity: 1000, refusesWhenStalled: true },
  ),
);

/** Whether a stored event has its idempotency key, so that it would add nothing. */
export async function isRepeat(services: Services, event: NewEvent): Promise<boolean> {
  return Boolean(event.idempotencyKey) && (await lookUp(services)(event)).isRepeat;
}

/** Fills in the defaults, and checks the webhooks and keys that the events name. `tenantIds` has one for each. */
export async function prepareEvents(
  ctx: ActorContext,
  inputs: PublishInput[],
  tenantIds: string[],
  fieldName: FieldNamer,
): Promise<NewEvent[]> {
  const ownKeyId = ctx.actor.kind === "tenant-key" ? ctx.actor.keyId : null;
  const problems: FieldProblems = {};

  async function prepare(input: PublishInput, index: number): Promise<NewEvent> {
    const event: NewEvent = {
      ...input,
      tenantId: tenantIds[index] as string,
      data: input.data.bytes,
      apiKeyId: input.apiKeyId ?? ownKeyId,
    };
    if (!input.webhookCode && !input.apiKeyId) return event;
    const { webhookId, keyExists } = await lookUp(ctx)(event);
    if (input.webhookCode && !webhookId) problems[fieldName(index, "webhookCode")] = "No webhook has this code.";
    if (input.apiKeyId && !keyExists) problems[fieldName(index, "apiKeyId")] = "No such API key in this tenant.";
    return { ...event, onlyWebhookId: webhookId };
  }

  const events = await Promise.all(inputs.map(prepare));
  refuseIfAny(problems);
  return events;
}
