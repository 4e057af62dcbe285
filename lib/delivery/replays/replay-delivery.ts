import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import type { DeliveryView } from "@/lib/delivery/history/delivery-schemas";
import { toDeliveryViews, WITH_WEBHOOK, type DeliveryRow } from "@/lib/delivery/history/delivery-view";
import { reinsertDeliveries, replayedDelivery } from "@/lib/delivery/history/move-deliveries";
import { conflict, notFound } from "@/lib/foundation/errors";
import { STATUS } from "@/lib/wire/delivery-status";

// Each changes the delivery $1 only if it is still as it was read, with $2 attempts.
const REPLAY = `
  with replayed as (
    delete from hookwright.webhook_delivery_finished d where id = $1::uuid and attempts = $2
    returning ${replayedDelivery("nextval('hookwright.delivery_position')")}
  )
  ${reinsertDeliveries("replayed")}`;

const RETRY_NOW = `
  update hookwright.webhook_delivery_open set next_attempt_at = least(next_attempt_at, now())
  where id = $1::uuid and attempts = $2 and status <> ${STATUS.RETRYING}`;

const alreadyWaiting = (): Error => conflict("already_waiting", "This delivery is already on its way.");

function refuseUnlessReplayable(delivery: DeliveryRow, expectedAttempts: number | undefined): void {
  const { webhook, attempts, status } = delivery;
  if (webhook.deletedAt) throw conflict("webhook_deleted", "This delivery's webhook was deleted.");
  if (webhook.status === "DISABLED") throw conflict("webhook_disabled", `Enable the webhook ${webhook.code} first.`);
  if (expectedAttempts !== undefined && expectedAttempts !== attempts) {
    throw conflict("attempts_changed", `This delivery has changed: its attempts number ${attempts} by now.`);
  }
  const awaitsFirstTry = delivery.finishedAt === null && attempts === delivery.attemptsBeforeReplay;
  if (awaitsFirstTry || status === STATUS.RETRYING) throw alreadyWaiting();
}

/** Sends a finished delivery again. One that is waiting for its retry gets it now. */
export async function replayDelivery(ctx: TenantContext, id: string, expectedAttempts?: number): Promise<DeliveryView> {
  const tenantId = ctx.tenant.id;
  const replayed = await ctx.db.$transaction(async (tx) => {
    const delivery = await tx.delivery.findFirst({ where: { id, tenantId }, include: WITH_WEBHOOK });
    if (!delivery) throw notFound("delivery");
    if (await tx.event.count({ where: { id: delivery.eventId, erasedAt: { not: null } } })) {
      throw conflict("data_erased", "This event's data was erased, so it can't be sent again.");
    }
    refuseUnlessReplayable(delivery, expectedAttempts);

    const [change, action] = delivery.finishedAt
      ? ([REPLAY, "delivery.replayed"] as const)
      : ([RETRY_NOW, "delivery.retried"] as const);
    if ((await tx.$executeRawUnsafe(change, id, delivery.attempts)) === 0) throw alreadyWaiting();
    await audit(
      tx,
      ctx,
      action,
      { kind: "delivery", id, name: delivery.eventType },
      { webhook: delivery.webhook.code },
    );
    return tx.delivery.findUniqueOrThrow({ where: { id }, include: WITH_WEBHOOK });
  });
  await ctx.wakeLanes([replayed.webhookId]);
  const [view] = await toDeliveryViews(ctx, [replayed]);
  return view as DeliveryView;
}
