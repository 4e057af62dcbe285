import type { TenantContext } from "@/lib/accounts/access/context";
import { keysOf } from "@/lib/accounts/api-keys/find-api-keys";
import { statement } from "@/lib/foundation/db/statement";
import { notFound } from "@/lib/foundation/errors";
import { RawJson } from "@/lib/foundation/schemas/fields";
import { toDeliveryViews, WITH_WEBHOOK } from "./delivery-view";
import type { EventQuery, EventSummary, EventView } from "./event-schemas";
import { inOrder, type IdRange } from "./matching-deliveries";
import { searchPage, type Candidate } from "./search-page";
import type { SearchedPage } from "./search-schemas";

type PageValues = [
  tenantId: string,
  ...IdRange,
  type: string | undefined,
  idempotencyKey: string | undefined,
  limit: number,
];

const MEETS_FILTER = `($4::text is null or lower(type collate "C") = lower($4 collate "C"))
  and ($5::text is null or idempotency_key = $5)`;

/** The tenant $1's newest $6 events from the id $2 and before $3, of the type $4 and with the key $5 if given. */
const selectEvents = statement<PageValues, Candidate>(
  "select-events",
  `select id, id as "eventId" from hookwright.webhook_event
   where tenant_id = $1 and (${inOrder("id")}) >= (${inOrder("$2")}) and (${inOrder("id")}) < (${inOrder("$3")})
     and ${MEETS_FILTER}
   order by ${inOrder("id", "desc")}
   limit $6`,
);

/** The same among those with the tag $7. */
const selectTaggedEvents = statement<[...PageValues, tag: string], Candidate>(
  "select-tagged-events",
  `select t.event_id as id, t.event_id as "eventId" from hookwright.event_tag t
   where t.tenant_id = $1 and t.tag = hookwright.tag_key($7) and t.event_id >= $2 and t.event_id < $3
     and exists (select from hookwright.webhook_event where id = t.event_id and ${MEETS_FILTER} offset 0)
   order by t.event_id desc
   limit $6`,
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

export async function listEvents(
  ctx: TenantContext,
  query: EventQuery,
  searchMs?: number,
): Promise<SearchedPage<EventSummary>> {
  const { db, pool, tenant } = ctx;
  const { type, idempotencyKey, tag } = query;
  function read(range: IdRange, limit: number): Promise<Candidate[]> {
    const values: PageValues = [tenant.id, ...range, type, idempotencyKey, limit];
    return tag ? selectTaggedEvents(pool, ...values, tag) : selectEvents(pool, ...values);
  }
  const { data, ...rest } = await searchPage(ctx, query, read, searchMs);
  const where = { id: { in: data.map(({ id }) => id) } };
  const events = await db.event.findMany({ where, omit: { data: true }, orderBy: { id: "desc" } });
  return { data: await hideKeys(ctx, events), ...rest };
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
