import type { TenantContext } from "@/lib/accounts/access/context";
import { notFound } from "@/lib/foundation/errors";
import { LAST_ID } from "@/lib/foundation/ids/ulid";
import { toPage, type Page } from "@/lib/foundation/schemas/pages";
import type { DeliveryQuery, DeliveryView } from "./delivery-schemas";
import { toDeliveryViews, WITH_WEBHOOK } from "./delivery-view";
import { filterValues } from "./sql/matching-deliveries";
import { selectDeliveryPage } from "./sql/select-delivery-page";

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
