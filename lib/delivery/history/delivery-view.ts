import type { TenantContext } from "@/lib/accounts/access/context";
import type { Prisma } from "@/lib/foundation/db/generated/client";
import { DEAD_LETTER_DAYS, DELIVERY_STATUSES, STATUS, type DeliveryStatus } from "@/lib/wire/delivery-status";
import type { DeliveryView } from "./delivery-schemas";
import { readLaneStates, waitReasonOf, type LaneState } from "./wait-reasons";

export const WITH_WEBHOOK = {
  webhook: {
    select: { code: true, description: true, profile: true, firstProfile: true, status: true, deletedAt: true },
  },
} satisfies Prisma.DeliveryInclude;

export type DeliveryRow = Prisma.DeliveryGetPayload<{ include: typeof WITH_WEBHOOK }>;

type Wait = Pick<DeliveryView, "waitReason" | "waitsBehind">;

function waitOf({ id, status, nextAttemptAt }: DeliveryRow, lane: LaneState | undefined): Wait {
  if (!nextAttemptAt || !lane) return { waitReason: null, waitsBehind: null };
  const isInFlight = status === STATUS.RETRYING && lane.hasWorker;
  const waitReason = isInFlight ? "sending" : waitReasonOf(lane, nextAttemptAt, lane.front.includes(id));
  return { waitReason, waitsBehind: waitReason === "order" ? (lane.front[0] ?? null) : null };
}

function toView(row: DeliveryRow, lane: LaneState | undefined, dataErasedAt: Date | null): DeliveryView {
  const { webhook, finishedAt, ...delivery } = row;
  const status = DELIVERY_STATUSES[delivery.status] as DeliveryStatus;
  return {
    ...delivery,
    ...waitOf(row, lane),
    status,
    dataErasedAt,
    webhookCode: webhook.code,
    webhookDescription: webhook.description,
    webhookStatus: webhook.deletedAt ? "DELETED" : webhook.status,
    nextAttemptAt: status === "RETRYING" ? null : delivery.nextAttemptAt,
    deliveredAt: status === "SUCCESS" ? finishedAt : null,
    expiresAt:
      status === "FAILED" && finishedAt ? new Date(finishedAt.getTime() + DEAD_LETTER_DAYS * 86_400_000) : null,
  };
}

export async function toDeliveryViews({ db, pool }: TenantContext, rows: DeliveryRow[]): Promise<DeliveryView[]> {
  const lanes = await readLaneStates(
    pool,
    rows.filter(({ finishedAt }) => !finishedAt).map(({ webhookId }) => webhookId),
  );
  const erased = await db.event.findMany({
    where: { id: { in: rows.map(({ eventId }) => eventId) }, erasedAt: { not: null } },
    select: { id: true, erasedAt: true },
  });
  const erasedAt = new Map(erased.map((event) => [event.id, event.erasedAt]));
  return rows.map((row) => toView(row, lanes.get(row.webhookId), erasedAt.get(row.eventId) ?? null));
}
