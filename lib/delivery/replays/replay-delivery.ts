import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import type { DeliveryView } from "@/lib/delivery/history/delivery-schemas";
import { toDeliveryViews, WITH_WEBHOOK, type DeliveryRow } from "@/lib/delivery/history/delivery-view";
import { conflict, notFound } from "@/lib/foundation/errors";
import { STATUS } from "@/lib/wire/delivery-status";

/** Makes a finished delivery due now, at the back of its webhook's line, with a fresh retry schedule. */
const REPLAYED_COLUMNS = `
  status = ${STATUS.RETRY_FAILED}, next_attempt_at = now(), finished_at = null,
  attempts_before_replay = attempts, position = nextval('hookwright.delivery_position')`;

const RETRY_NOW_COLUMNS = "next_attempt_at = least(next_attempt_at, now())";

function refuseUnlessReplayable(delivery: DeliveryRow, expectedAttempts: number | undefined): void {
  const { webhook, attempts, status } = delivery;
  if (webhook.deletedAt) throw conflict("webhook_deleted", "This delivery's webhook was deleted.");
  if (webhook.status === "DISABLED") throw conflict("webhook_disabled", `Enable the webhook ${webhook.code} first.`);
  if (expectedAttempts !== undefined && expectedAttempts !== attempts) {
    throw conflict("attempts_changed", `This delivery has changed: its attempts number ${attempts} by now.`);
  }
  const awaitsFirstTry = delivery.finishedAt === null && attempts === delivery.attemptsBeforeReplay;
  if (awaitsFirstTry || status === STATUS.RETRYING) {
    throw conflict("already_waiting", "This delivery is already on its way.");
  }
}

/** Sends a dead letter or a successful delivery again. One that is waiting for its retry gets it now. */
export async function replayDelivery(ctx: TenantContext, id: string, expectedAttempts?: number): Promise<DeliveryView> {
  const tenantId = ctx.tenant.id;
  const replayed = await ctx.db.$transaction(async (tx) => {
    await tx.$executeRaw`select from hookwright.webhook_delivery where id = ${id}::uuid and tenant_id = ${tenantId}::uuid for no key update`;
    const delivery = await tx.delivery.findFirst({ where: { id, tenantId }, include: WITH_WEBHOOK });
    if (!delivery) throw notFound("delivery");
    refuseUnlessReplayable(delivery, expectedAttempts);

    const [columns, action] = delivery.finishedAt
      ? ([REPLAYED_COLUMNS, "delivery.replayed"] as const)
      : ([RETRY_NOW_COLUMNS, "delivery.retried"] as const);
    await tx.$executeRawUnsafe(`update hookwright.webhook_delivery set ${columns} where id = $1::uuid`, id);
    await audit(
      tx,
      ctx,
      action,
      { kind: "delivery", id, name: delivery.eventType },
      { webhook: delivery.webhook.code },
    );
    return tx.delivery.findUniqueOrThrow({ where: { id }, include: WITH_WEBHOOK });
  });
  await ctx.wakeLanes([{ tenantId, webhookId: replayed.webhookId }]);
  const [view] = await toDeliveryViews(ctx, [replayed]);
  return view as DeliveryView;
}
