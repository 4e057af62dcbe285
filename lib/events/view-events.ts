import type { TenantContext } from "@/lib/access/context";
import { toDeliveryView, WITH_WEBHOOK } from "@/lib/deliveries/delivery-view";
import { notFound } from "@/lib/errors/app-error";
import { firstIdAt, LAST_ID } from "@/lib/ids/ulid";
import { toPage, type Page } from "@/lib/schemas/pages";
import { RawJson } from "@/lib/schemas/raw-json";
import type { EventQuery, EventSummary, EventView } from "./event-schemas";
import { selectEventPage } from "./sql/select-event-page";

export async function listEvents({ db, pool, tenant }: TenantContext, query: EventQuery): Promise<Page<EventSummary>> {
  const { type, idempotencyKey, from = new Date(0), to, cursor = LAST_ID, limit } = query;
  const range = [firstIdAt(from), to ? firstIdAt(to) : LAST_ID, cursor];
  const matches = await selectEventPage(pool, tenant.id, ...range, type, idempotencyKey, limit + 1);
  const { data, nextCursor } = toPage(matches, query);
  const where = { id: { in: data.map(({ id }) => id) } };
  return { data: await db.event.findMany({ where, omit: { data: true }, orderBy: { id: "desc" } }), nextCursor };
}

export async function viewEvent({ db, tenant }: TenantContext, id: string): Promise<EventView> {
  const event = await db.event.findFirst({
    where: { id, tenantId: tenant.id },
    include: { deliveries: { include: WITH_WEBHOOK, orderBy: { webhookId: "asc" } } },
  });
  if (!event) throw notFound("event");
  return { ...event, data: new RawJson(event.data), deliveries: event.deliveries.map(toDeliveryView) };
}
