import type { Prisma } from "@/lib/db/generated/client";
import type { DeliveryView } from "./delivery-schemas";
import { DEAD_LETTER_DAYS, DELIVERY_STATUSES, type DeliveryStatus } from "./delivery-status";

export const WITH_WEBHOOK = {
  webhook: { select: { code: true, description: true, profile: true, status: true, deletedAt: true } },
} satisfies Prisma.DeliveryInclude;

export type DeliveryRow = Prisma.DeliveryGetPayload<{ include: typeof WITH_WEBHOOK }>;

export function toDeliveryView({ webhook, finishedAt, ...delivery }: DeliveryRow): DeliveryView {
  const status = DELIVERY_STATUSES[delivery.status] as DeliveryStatus;
  return {
    ...delivery,
    status,
    webhookCode: webhook.code,
    webhookDescription: webhook.description,
    webhookStatus: webhook.deletedAt ? "DELETED" : webhook.status,
    nextAttemptAt: status === "RETRYING" ? null : delivery.nextAttemptAt,
    deliveredAt: status === "SUCCESS" ? finishedAt : null,
    expiresAt:
      status === "FAILED" && finishedAt ? new Date(finishedAt.getTime() + DEAD_LETTER_DAYS * 86_400_000) : null,
  };
}
