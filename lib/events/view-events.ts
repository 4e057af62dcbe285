import type { TenantContext } from "@/lib/access/context";
import { toDeliveryView, WITH_WEBHOOK } from "@/lib/deliveries/delivery-view";
import { notFound } from "@/lib/errors/app-error";
import { firstIdAt } from "@/lib/ids/ulid";
import { pageArguments, toPage, type Page } from "@/lib/schemas/pages";
import { RawJson } from "@/lib/schemas/raw-json";
import type { EventQuery, EventSummary, EventView } from "./event-schemas";

export async function listEvents({ db, tenant }: TenantContext, query: EventQuery): Promise<Page<EventSummary>> {
  const { type, idempotencyKey, from, to } = query;
  const where = {
    tenantId: tenant.id,
    type,
    idempotencyKey,
    id: { gte: from && firstIdAt(from), lt: to && firstIdAt(to) },
  };
  return toPage(await db.event.findMany({ ...pageArguments(query, where), omit: { data: true } }), query);
}

export async function viewEvent({ db, tenant }: TenantContext, id: string): Promise<EventView> {
  const event = await db.event.findFirst({
    where: { id, tenantId: tenant.id },
    include: { deliveries: { include: WITH_WEBHOOK, orderBy: { webhookId: "asc" } } },
  });
  if (!event) throw notFound("event");
  return { ...event, data: new RawJson(event.data), deliveries: event.deliveries.map(toDeliveryView) };
}
