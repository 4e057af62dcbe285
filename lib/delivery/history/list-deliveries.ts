import type { TenantContext } from "@/lib/accounts/access/context";
import { statement } from "@/lib/foundation/db/statement";
import { notFound } from "@/lib/foundation/errors";
import { LAST_ID } from "@/lib/foundation/ids/ulid";
import { toPage, type Page } from "@/lib/foundation/schemas/pages";
import type { DeliveryQuery, DeliveryView } from "./delivery-schemas";
import { toDeliveryViews, WITH_WEBHOOK } from "./delivery-view";
import {
  FILTERED_STATUSES,
  filterValues,
  inOrder,
  MATCHING_DELIVERIES,
  type FilterValues,
} from "./matching-deliveries";

/**
 * The newest $10 matches before the id $9. With $11, those that failed with that error, in the end or in any attempt:
 * a delivery that its webhook's disabling ended has no execution for that.
 */
const selectDeliveryPage = statement<
  [...FilterValues, beforeId: string, limit: number, failedWith: string | undefined],
  { id: string }
>(
  "select-delivery-page",
  `select page.id
   from ${FILTERED_STATUSES}
   cross join lateral (
     select d.id from ${MATCHING_DELIVERIES} and ($11::text is null or d.last_error = $11)
       and (${inOrder("d.id")}) < (${inOrder("$9")})
     order by ${inOrder("d.id", "desc")} limit $10
   ) as page
   union
   (select distinct x.delivery_id
    from hookwright.webhook_execution x
    where x.tenant_id = $1 and x.error = $11 and x.delivery_id >= $3 and x.delivery_id < least($4, $9)
      and exists (select from ${FILTERED_STATUSES}, ${MATCHING_DELIVERIES} and d.id = x.delivery_id offset 0)
    order by x.delivery_id desc limit $10)
   order by id desc
   limit $10`,
);

export async function listDeliveries(ctx: TenantContext, query: DeliveryQuery): Promise<Page<DeliveryView>> {
  const { db, pool, tenant } = ctx;
  const matches = await selectDeliveryPage(
    pool,
    ...filterValues(tenant.id, query),
    query.cursor ?? LAST_ID,
    query.limit + 1,
    query.failedWith,
  );
  const { data, nextCursor } = toPage(matches, query);
  const rows = await db.delivery.findMany({
    where: { id: { in: data.map(({ id }) => id) } },
    include: WITH_WEBHOOK,
    orderBy: { id: "desc" },
  });
  // A delivery may have moved on between the two reads.
  const views = (await toDeliveryViews(ctx, rows)).filter(({ status }) => query.status?.includes(status) ?? true);
  return { data: views, nextCursor };
}

/** A deleted webhook's history stays readable. */
export async function listWebhookDeliveries(
  ctx: TenantContext,
  webhookId: string,
  query: DeliveryQuery,
): Promise<Page<DeliveryView>> {
  if ((await ctx.db.webhook.count({ where: { id: webhookId, tenantId: ctx.tenant.id } })) === 0)
    throw notFound("webhook");
  return listDeliveries(ctx, { ...query, webhookId });
}
