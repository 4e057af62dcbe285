import type { Sql } from "@/lib/foundation/db/statement";
import { publicId } from "@/lib/foundation/ids/public-id";
import { newId } from "@/lib/foundation/ids/ulid";
import type { LaneAddress } from "@/lib/foundation/jobs/queues";
import { isOwnEventType, raiseOperationalEvents } from "@/lib/publishing/events/operational-events";
import { countDeadLettersInNotices } from "./sql/count-dead-letters-in-notices";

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

/** Call it in the transaction that made the dead letters. Answers with the lanes to wake after the commit. */
export async function announceDeadLetters(sql: Sql, deadLetters: DeadLetter[]): Promise<LaneAddress[]> {
  if (deadLetters.length === 0) return [];
  const groups = [...Map.groupBy(deadLetters, ({ webhookId }) => webhookId)];
  await countDeadLettersInNotices(
    sql,
    groups.map(() => newId()),
    groups.map(([webhookId]) => webhookId),
    groups.map(([, group]) => group.length),
    groups.map(([, group]) => group.at(-1)?.lastError),
  );

  const happenings = deadLetters
    .filter(({ eventType }) => !isOwnEventType(eventType))
    .map(({ tenantId, id, webhookId, eventId, ...facts }) => ({
      tenantId,
      data: {
        deliveryId: publicId("delivery", id),
        webhookId: publicId("webhook", webhookId),
        eventId: publicId("event", eventId),
        ...facts,
      },
    }));
  return raiseOperationalEvents(sql, "hookwright.delivery.failed", happenings);
}
