import { statement, type Sql } from "@/lib/foundation/db/statement";
import { publicId } from "@/lib/foundation/ids/public-id";
import { newId } from "@/lib/foundation/ids/ulid";
import {
  isOwnEventType,
  type OperationalEvent,
  raiseOperationalEvents,
} from "@/lib/publishing/events/operational-events";

/**
 * Adds the counts $3 to the open notice of each webhook $2, or opens one with the id $1 in place of one that was read.
 * $4 is the latest error.
 */
const countDeadLettersInNotices = statement<
  [newIds: string[], webhookIds: string[], counts: number[], lastErrors: (string | undefined)[]]
>(
  "count-dead-letters-in-notices",
  `with superseded as (
     delete from hookwright.notification
     where tenant_id = any(array(select tenant_id from hookwright.tenant_webhook where id = any($2::uuid[])))
       and webhook_id = any($2::uuid[]) and kind = 'dead_letters' and read_at is not null
   )
   insert into hookwright.notification as n (id, tenant_id, kind, webhook_id, count, detail)
   select given.id, w.tenant_id, 'dead_letters', w.id, given.count, given.error
   from unnest($1::uuid[], $2::uuid[], $3::int[], $4::text[]) as given(id, webhook_id, count, error)
   join hookwright.tenant_webhook w on w.id = given.webhook_id and w.deleted_at is null
   order by w.id
   on conflict (webhook_id) where kind = 'dead_letters' and read_at is null
   do update set count = n.count + excluded.count, detail = excluded.detail, updated_at = now()`,
);

export interface DeadLetter {
  id: string;
  tenantId: string;
  webhookId: string;
  eventId: string;
  eventType: string;
  attempts: number;
  lastStatusCode: number | null;
  lastError: string;
}

/** A `DeadLetter` from the delivery `d`. */
export const DEAD_LETTER_COLUMNS = `d.id, d.tenant_id as "tenantId", d.webhook_id as "webhookId", d.event_id as "eventId",
  d.event_type as "eventType", d.attempts, d.last_status_code as "lastStatusCode", d.last_error as "lastError"`;

/** Call it in the transaction that made the dead letters. */
export async function announceDeadLetters(sql: Sql, deadLetters: DeadLetter[]): Promise<void> {
  if (deadLetters.length === 0) return;
  const groups = [...Map.groupBy(deadLetters, ({ webhookId }) => webhookId)];
  await countDeadLettersInNotices(
    sql,
    groups.map(() => newId()),
    groups.map(([webhookId]) => webhookId),
    groups.map(([, group]) => group.length),
    groups.map(([, group]) => group.at(-1)?.lastError),
  );

  const raised = deadLetters
    .filter(({ eventType }) => !isOwnEventType(eventType))
    .map(({ tenantId, id, webhookId, eventId, ...facts }): OperationalEvent => ({
      type: "hookwright.delivery.failed",
      tenantId,
      data: {
        deliveryId: publicId("delivery", id),
        webhookId: publicId("webhook", webhookId),
        eventId: publicId("event", eventId),
        ...facts,
      },
    }));
  await raiseOperationalEvents(sql, raised);
}
