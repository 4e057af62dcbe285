import type { TenantContext } from "@/lib/accounts/access/context";
import { notFound } from "@/lib/foundation/errors";
import type { DeliveryDetail, DeliveryView } from "./delivery-schemas";
import { toDeliveryViews, WITH_WEBHOOK } from "./delivery-view";
import { toExecutionViews, WITH_EXECUTIONS } from "./executions";

export async function viewDelivery(ctx: TenantContext, id: string): Promise<DeliveryDetail> {
  // Prisma reads each relation with its own statement. One snapshot keeps the executions in step with the status.
  const delivery = await ctx.db.$transaction(
    (tx) =>
      tx.delivery.findFirst({
        where: { id, tenantId: ctx.tenant.id },
        include: { ...WITH_WEBHOOK, ...WITH_EXECUTIONS },
      }),
    { isolationLevel: "RepeatableRead" },
  );
  if (!delivery) throw notFound("delivery");
  const [view] = await toDeliveryViews(ctx, [delivery]);
  return { ...(view as DeliveryView), executions: toExecutionViews(ctx, delivery) };
}
