import { hash } from "node:crypto";
import { statement, type Sql } from "@/lib/foundation/db/statement";
import { AppError, conflict } from "@/lib/foundation/errors";
import { publicId } from "@/lib/foundation/ids/public-id";
import type { FieldNamer } from "./prepare-events";
import type { NewEvent, StoredEvent } from "./store-events";

interface Row {
  idempotencyKey: string;
  id: string;
  type: string;
  webhookCode: string | null;
  dataHash: Buffer;
  deliveries: { id: string; webhookId: string }[];
}

/** The events of tenant $1 that hold the idempotency keys $2. */
const selectEarlierEvents = statement<[tenantId: string | undefined, keys: (string | null | undefined)[]], Row>(
  "select-earlier-events",
  `select e.idempotency_key as "idempotencyKey", e.id, e.type, e.webhook_code as "webhookCode", sha256(e.data) as "dataHash",
     array(
       select json_build_object('id', d.id, 'webhookId', d.webhook_id)
       from hookwright.deliveries_of(e.id) d
       order by d.webhook_id
     ) as deliveries
   from hookwright.webhook_event e
   where e.tenant_id = $1 and e.idempotency_key = any($2::text[])`,
);

export const KEY_BUSY = new AppError("unavailable", "Another transaction is using this idempotency key. Try again.", {
  code: "idempotency_key_busy",
  retryAfterSeconds: 1,
});

/** Puts the first event in the place of each one that wasn't stored, provided that it is the same event. */
export async function answerRepeats(
  sql: Sql,
  events: NewEvent[],
  stored: (StoredEvent | undefined)[],
  fieldName: FieldNamer,
): Promise<StoredEvent[]> {
  const keys = events.filter((_, index) => !stored[index]).map((event) => event.idempotencyKey);
  const rows = keys.length > 0 ? await selectEarlierEvents(sql, events[0]?.tenantId, keys) : [];
  const earlier = new Map(rows.map((row) => [row.idempotencyKey, row]));

  return events.map((event, index) => {
    if (stored[index]) return stored[index];
    const first = earlier.get(event.idempotencyKey ?? "");
    // It was purged just now.
    if (!first) throw KEY_BUSY;
    const differences = [
      first.type !== event.type && "type",
      !first.dataHash.equals(hash("sha256", event.data, "buffer")) && "data",
      first.webhookCode?.toLowerCase() !== event.webhookCode?.toLowerCase() && "webhookCode",
    ].filter(Boolean);
    if (differences.length === 0) return first;
    const field = fieldName(index, "idempotencyKey");
    const problem = `Already used by ${publicId("event", first.id)}, which differs in ${differences.join(" and ")}.`;
    throw conflict("idempotency_conflict", `${field}: ${problem}`, { [field]: problem });
  });
}
