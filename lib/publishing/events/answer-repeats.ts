import { hash } from "node:crypto";
import { statement, type Sql } from "@/lib/foundation/db/statement";
import { AppError, conflict } from "@/lib/foundation/errors";
import { publicId } from "@/lib/foundation/ids/public-id";
import type { FieldNamer } from "./prepare-events";
import type { NewEvent, StoredEvent } from "./store-events";

interface Row {
  /** The event's place among those that were asked about, from 0. */
  index: number;
  id: string;
  type: string;
  webhookCode: string | null;
  /** Null once the data is erased. */
  dataHash: Buffer | null;
  deliveries: { id: string; webhookId: string }[];
}

/** The events that hold the idempotency keys $2, each in the tenant at the same place in $1. */
const selectEarlierEvents = statement<[tenantIds: string[], keys: NewEvent["idempotencyKey"][]], Row>(
  "select-earlier-events",
  `select given.n::int - 1 as index, e.id, e.type, e.webhook_code as "webhookCode",
     case when e.erased_at is null then sha256(e.data) end as "dataHash",
     array(
       select json_build_object('id', d.id, 'webhookId', d.webhook_id)
       from hookwright.deliveries_of(e.id) d
       order by d.webhook_id
     ) as deliveries
   from unnest($1::uuid[], $2::text[]) with ordinality as given(tenant_id, key, n),
     lateral (
       select * from hookwright.webhook_event where tenant_id = given.tenant_id and idempotency_key = given.key offset 0
     ) as e`,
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
  const tenantIds = events.map(({ tenantId }) => tenantId);
  const keys = events.map(({ idempotencyKey }, index) => (stored[index] ? null : idempotencyKey));
  const rows = keys.some(Boolean) ? await selectEarlierEvents(sql, tenantIds, keys) : [];
  const earlier = new Map(rows.map((row) => [row.index, row]));

  return events.map((event, index) => {
    if (stored[index]) return stored[index];
    const first = earlier.get(index);
    // It was purged just now.
    if (!first) throw KEY_BUSY;
    const differences = [
      first.type !== event.type && "type",
      first.dataHash && !first.dataHash.equals(hash("sha256", event.data, "buffer")) && "data",
      first.webhookCode?.toLowerCase() !== event.webhookCode?.toLowerCase() && "webhookCode",
    ].filter(Boolean);
    if (differences.length === 0) return first;
    const field = fieldName(index, "idempotencyKey");
    const problem = `Already used by ${publicId("event", first.id)}, which differs in ${differences.join(" and ")}.`;
    throw conflict("idempotency_conflict", `${field}: ${problem}`, { [field]: problem });
  });
}
