import type { TenantContext } from "@/lib/accounts/access/context";
import { keysOf } from "@/lib/accounts/api-keys/find-api-keys";
import { notFound } from "@/lib/foundation/errors";
import { firstIdAt, LAST_ID } from "@/lib/foundation/ids/ulid";
import { toPage, type Page } from "@/lib/foundation/schemas/pages";
import { RawJson } from "@/lib/foundation/schemas/raw-json";
import { toDeliveryViews, WITH_WEBHOOK } from "./delivery-view";
import type { EventQuery, EventSummary, EventView } from "./event-schemas";
import { selectEventPage } from "./sql/select-event-page";

/** An event names its key only to a caller who may read that key. */
async function hideKeys(ctx: TenantContext, events: EventSummary[]): Promise<EventSummary[]> {
  if (ctx.permissions.includes("staff")) return events;
  const where = { ...keysOf(ctx), id: { in: events.flatMap(({ apiKeyId }) => apiKeyId ?? []) } };
  const keys = ctx.permissions.includes("api-keys") ? await ctx.db.apiKey.findMany({ where }) : [];
  return events.map((event) => (keys.some(({ id }) => id === event.apiKeyId) ? event : { ...event, apiKeyId: null }));
}

export async function listEvents(ctx: TenantContext, query: EventQuery): Promise<Page<EventSummary>> {
  const { db, pool, tenant } = ctx;
  const { type, idempotencyKey, from = new Date(0), to, cursor = LAST_ID, limit } = query;
  const range = [firstIdAt(from), to ? firstIdAt(to) : LAST_ID, cursor] as const;
  const matches = await selectEventPage(pool, tenant.id, ...range, type, idempotencyKey, limit + 1);
  const { data, nextCursor } = toPage(matches, query);
  const where = { id: { in: data.map(({ id }) => id) } };
  const events = await db.event.findMany({ where, omit: { data: true }, orderBy: { id: "desc" } });
  return { data: await hideKeys(ctx, events), nextCursor };
}

export async function viewEvent(ctx: TenantContext, id: string): Promise<EventView> {
  const event = await ctx.db.event.findFirst({
    where: { id, tenantId: ctx.tenant.id },
    include: { deliveries: { include: WITH_WEBHOOK, orderBy: { webhookId: "asc" } } },
  });
  if (!event) throw notFound("event");
  const [shown] = await hideKeys(ctx, [event]);
  return {
    ...(shown as EventSummary),
    data: new RawJson(event.data),
    deliveries: await toDeliveryViews(ctx, event.deliveries),
  };
}
