import { statement, type Sql } from "@/lib/foundation/db/statement";
import { publicId } from "@/lib/foundation/ids/public-id";
import { type NewEvent, storeEvents } from "./store-events";

export interface OperationalEvent {
  type: `hookwright.${"delivery.failed" | "webhook.failing" | "webhook.recovered" | "webhook.disabled"}`;
  tenantId: string;
  /** A webhook that doesn't get it. */
  exceptWebhookId?: string;
  /** Never a payload or a receiver's words: erasing an event's data doesn't look here. */
  data: object;
}

interface Audience {
  tenantId: string;
  type: string;
  tenant: { slug: string; name: string; externalId: string | null };
  tenantListens: boolean;
  /** The platform's own tenant, if it listens. */
  platformId: string | null;
}

function listens(tenantId: string): string {
  return `exists (select from hookwright.subscribers(${tenantId}, hookwright.patterns_of(given.type), null))`;
}

/** For each customer among the tenants $1, with its type of $2. The platform's own tenant raises nothing, so nothing loops. */
const selectAudiences = statement<[tenantIds: string[], types: string[]], Audience>(
  "select-audiences",
  `select t.id as "tenantId", given.type, ${listens("t.id")} as "tenantListens",
     json_build_object('slug', t.slug, 'name', t.name, 'externalId', t.external_id) as tenant,
     (select p.id from hookwright.tenant p where p.is_platform and ${listens("p.id")}) as "platformId"
   from (select distinct * from unnest($1::uuid[], $2::text[])) as given(id, type),
     lateral (select * from hookwright.tenant where id = given.id offset 0) as t
   where not t.is_platform and t.status <> 'ERASING'`,
);

export function isOwnEventType(type: string): boolean {
  return type.startsWith("hookwright.");
}

function bytesOf(data: object): Buffer {
  return Buffer.from(JSON.stringify(data));
}

/**
 * Stores Hookwright's own events in the tenants that listen for them, and a copy of each that the platform listens for.
 * A copy is tagged with the id of the tenant that it names, by which erasure finds it.
 */
export async function raiseOperationalEvents(sql: Sql, raised: OperationalEvent[]): Promise<void> {
  if (raised.length === 0) return;
  const rows = await selectAudiences(
    sql,
    raised.map(({ tenantId }) => tenantId),
    raised.map(({ type }) => type),
  );
  const audiences = new Map(rows.map((row) => [row.tenantId + row.type, row]));

  const events: NewEvent[] = [];
  for (const { data, ...event } of raised) {
    const audience = audiences.get(event.tenantId + event.type);
    if (audience?.tenantListens) events.push({ ...event, data: bytesOf(data) });
    if (!audience?.platformId) continue;
    const tenant = { id: publicId("tenant", event.tenantId), ...audience.tenant };
    events.push({ ...event, tenantId: audience.platformId, data: bytesOf({ tenant, ...data }), tags: [tenant.id] });
  }
  if (events.length > 0) await storeEvents(sql, events);
}
