import { audit, type TenantAuthor } from "@/lib/accounts/audit/audit";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { CLOSED_BREAKER } from "@/lib/wire/receiver-health";
import { webhookAsTarget } from "./find-webhook";
import { makeRetriesDue } from "./move-retries";

// Call these inside `changeConfiguration`, and wake the webhooks' lanes after it.

/** Answers with the ids of those that had the status `from`. The others stay as they are. */
async function changeStatus(
  tx: Transaction,
  ctx: TenantAuthor,
  ids: string[],
  from: "ENABLED" | "PAUSED",
  status: "ENABLED" | "PAUSED",
): Promise<string[]> {
  const changed = await tx.webhook.updateManyAndReturn({
    where: { id: { in: ids }, tenantId: ctx.tenant.id, status: from },
    data: { status },
    select: { id: true, code: true },
  });
  for (const webhook of changed) {
    await audit(tx, ctx, "webhook.updated", webhookAsTarget(webhook), { fields: ["status"], status });
  }
  return changed.map(({ id }) => id);
}

/** Answers with the ids of those that were enabled. */
export function pauseWebhooks(tx: Transaction, ctx: TenantAuthor, ids: string[]): Promise<string[]> {
  return changeStatus(tx, ctx, ids, "ENABLED", "PAUSED");
}

/** Answers with the ids of those that were paused. All that waits for them goes now. */
export async function resumeWebhooks(tx: Transaction, ctx: TenantAuthor, ids: string[]): Promise<string[]> {
  const resumed = await changeStatus(tx, ctx, ids, "PAUSED", "ENABLED");
  await makeRetriesDue(tx, resumed);
  await tx.lane.updateMany({ where: { webhookId: { in: resumed } }, data: CLOSED_BREAKER });
  return resumed;
}
