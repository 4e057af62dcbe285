import type { Sql } from "@/lib/foundation/db/statement";
import { newId, timeOfId } from "@/lib/foundation/ids/ulid";
import type { LaneAddress } from "@/lib/foundation/jobs/queues";
import { insertEvents } from "./sql/insert-events";

export interface NewEvent {
  tenantId: string;
  type: string;
  /** Valid JSON. */
  data: Uint8Array;
  apiVersion: string;
  idempotencyKey?: string | null;
  apiKeyId?: string | null;
  occurredAt?: Date | null;
  webhookCode?: string | null;
  /** The webhook that `webhookCode` means. */
  onlyWebhookId?: string | null;
  /** The webhook that the event came from or is about, which doesn't get it. */
  exceptWebhookId?: string | null;
}

export interface StoredEvent {
  id: string;
  deliveries: { id: string; webhookId: string }[];
}

/**
 * Every event is stored through here. Answers in order, with undefined for an event whose idempotency key was taken.
 * The caller wakes the lanes once it has committed.
 */
export async function storeEvents(
  sql: Sql,
  events: NewEvent[],
  lockTimeout = "5s",
): Promise<(StoredEvent | undefined)[]> {
  let dataFrom = 1;
  const rows = events.map(({ data, ...event }) => {
    const id = newId();
    const createdAt = timeOfId(id).toISOString();
    const row = {
      ...event,
      id,
      createdAt,
      occurredAt: event.occurredAt ?? createdAt,
      dataFrom,
      dataLength: data.length,
    };
    dataFrom += data.length;
    return row;
  });
  const payloads = Buffer.concat(events.map(({ data }) => data));

  const stored = new Map<string, StoredEvent>();
  for (const { eventId, ...delivery } of await insertEvents(sql, JSON.stringify(rows), payloads, lockTimeout)) {
    const event = stored.get(eventId) ?? { id: eventId, deliveries: [] };
    if (delivery.id !== null) event.deliveries.push(delivery);
    stored.set(eventId, event);
  }
  return rows.map(({ id }) => stored.get(id));
}

export function lanesOf(tenantId: string, events: (StoredEvent | undefined)[]): LaneAddress[] {
  const webhookIds = new Set(events.flatMap((event) => event?.deliveries.map(({ webhookId }) => webhookId) ?? []));
  return Array.from(webhookIds, (webhookId) => ({ tenantId, webhookId }));
}
