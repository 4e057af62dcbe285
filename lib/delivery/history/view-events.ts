import type { TenantContext } from "@/lib/accounts/access/context";
import { keysOf } from "@/lib/accounts/api-keys/find-api-keys";
import { statement } from "@/lib/foundation/db/statement";
import { notFound } from "@/lib/foundation/errors";
import { firstIdAt, LAST_ID } from "@/lib/foundation/ids/ulid";
import { RawJson } from "@/lib/foundation/schemas/fields";
import { toPage, type Page } from "@/lib/foundation/schemas/pages";
import { toDeliveryViews, WITH_WEBHOOK } from "./delivery-view";
import type { EventQuery, EventSummary, EventView } from "./event-schemas";
import { inOrder } from "./matching-deliveries";

/** The tenant $1's newest $7 events from the id $2 and before both $3 and $4, of the type $5 and with the key $6 if given. */
const selectEventPage = statement<
  [
    tenantId: string,
    fromId: string,
    toId: string,
    beforeId: string,
    type: string | undefined,
    idempotencyKey: string | undefined,
    limit: number,
  ],
  { id: string }
>(
  "select-event-page",
  `select id from hookwright.webhook_event
   where tenant_id = $1 and (${inOrder("id")}) >= (${inOrder("$2")}) and (${inOrder("id")}) < (${inOrder("least($3::uuid, $4)")})
     and ($5::text is null or lower(type collate "C") = lower($5 collate "C"))
     and ($6::text is null or idempotency_key = $6)
   order by ${inOrder("id", "desc")}
   limit $7`,
);

const selectDeliveriesOf = statement<[eventId: string], { id: string }>(
  "select-deliveries-of",
  "select id from hookwright.deliveries_of($1)",
);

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
  const event = await ctx.db.event.findFirst({ where: { id, tenantId: ctx.tenant.id } });
  if (!event) throw notFound("event");
  const deliveries = await ctx.db.delivery.findMany({
    where: { id: { in: (await selectDeliveriesOf(ctx.pool, id)).map((delivery) => delivery.id) } },
    include: WITH_WEBHOOK,
    orderBy: { webhookId: "asc" },
  });
  const [shown] = await hideKeys(ctx, [event]);
  return {
    ...(shown as EventSummary),
    data: new RawJson(event.data),
    deliveries: await toDeliveryViews(ctx, deliveries),
  };
}
