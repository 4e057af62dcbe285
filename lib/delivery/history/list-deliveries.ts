import type { TenantContext } from "@/lib/accounts/access/context";
import { statement } from "@/lib/foundation/db/statement";
import { notFound } from "@/lib/foundation/errors";
import type { DeliveryQuery, DeliveryView } from "./delivery-schemas";
import { toDeliveryViews, WITH_WEBHOOK } from "./delivery-view";
import {
  FILTERED_STATUSES,
  filterValues,
  inOrder,
  MATCHING_DELIVERIES,
  MEETS_FILTER,
  type FilterValues,
} from "./matching-deliveries";
import { searchPage, type Candidate } from "./search-page";
import type { SearchedPage } from "./search-schemas";

type PageValues = [...FilterValues, limit: number, failedWith: string | undefined];

/**
 * The newest $9 matches. With $10, those that failed with that error, in the end or in any attempt: a delivery that its
 * webhook's disabling ended has no execution for that.
 */
const selectDeliveries = statement<PageValues, Candidate>(
  "select-deliveries",
  `select page.id, page.event_id as "eventId"
   from ${FILTERED_STATUSES}
   cross join lateral (
     select d.id, d.event_id from ${MATCHING_DELIVERIES} and ($10::text is null or d.last_error = $10)
     order by ${inOrder("d.id", "desc")} limit $9
   ) as page
   union
   (select distinct on (x.delivery_id) x.delivery_id, failed.event_id
    from hookwright.webhook_execution x
    cross join lateral (
      select d.event_id from ${FILTERED_STATUSES}, ${MATCHING_DELIVERIES} and d.id = x.delivery_id offset 0
    ) as failed
    where x.tenant_id = $1 and x.error = $10 and x.delivery_id >= $3 and x.delivery_id < $4
    order by x.delivery_id desc limit $9)
   order by id desc
   limit $9`,
);

/** The same among the events with the tag $11. An event's id may lie after its delivery's, but in the same millisecond. */
const selectTaggedDeliveries = statement<[...PageValues, tag: string], Candidate>(
  "select-tagged-deliveries",
  `select d.id, d.event_id as "eventId"
   from hookwright.event_tag t, hookwright.deliveries_of(t.event_id) d, ${FILTERED_STATUSES}
   where t.tenant_id = $1 and t.tag = hookwright.tag_key($11)
     and t.event_id between $3 and (left($4::uuid::text, 14) || 'ffff-ffff-ffffffffffff')::uuid
     and ${MEETS_FILTER}
     and ($10::text is null or d.last_error = $10
       or exists (select from hookwright.webhook_execution where delivery_id = d.id and tenant_id = $1 and error = $10 offset 0))
   order by d.id desc
   limit $9`,
);

export async function listDeliveries(ctx: TenantContext, query: DeliveryQuery): Promise<SearchedPage<DeliveryView>> {
  const { db, pool, tenant } = ctx;
  const { data, ...rest } = await searchPage(ctx, query, (range, limit) => {
    const values: PageValues = [...filterValues(tenant.id, query, range), limit, query.failedWith];
    return query.tag ? selectTaggedDeliveries(pool, ...values, query.tag) : selectDeliveries(pool, ...values);
  });
  const rows = await db.delivery.findMany({
    where: { id: { in: data.map(({ id }) => id) } },
    include: WITH_WEBHOOK,
    orderBy: { id: "desc" },
  });
  // A delivery may have moved on between the two reads.
  const views = (await toDeliveryViews(ctx, rows)).filter(({ status }) => query.status?.includes(status) ?? true);
  return { data: views, ...rest };
}

/** A deleted webhook's history stays readable. */
export async function listWebhookDeliveries(
  ctx: TenantContext,
  webhookId: string,
  query: DeliveryQuery,
): Promise<SearchedPage<DeliveryView>> {
  if ((await ctx.db.webhook.count({ where: { id: webhookId, tenantId: ctx.tenant.id } })) === 0)
    throw notFound("webhook");
  return listDeliveries(ctx, { ...query, webhookId });
}
