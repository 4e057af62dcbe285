import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { webhookAsTarget } from "./find-webhook";
import { makeRetriesDue } from "./move-retries";

/** Network errors and 5xx in a row, after which deliveries wait behind one probe at a time. */
export const BREAKER_THRESHOLD = 50;
export const FIRST_PROBE_SECONDS = 10;
export const MAX_PROBE_SECONDS = 300;

/** A lane's columns when somebody has said that the receiver deserves a fresh start. */
export const CLOSED_BREAKER = { failureStreak: 0, nextProbeAt: null, probes: 0 };

// Call these inside `changeConfiguration`, and wake the webhooks' lanes after it.

/** Answers with the ids of those that had the status `from`. The others stay as they are. */
async function changeStatus(
  tx: Transaction,
  ctx: TenantContext,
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
export function pauseWebhooks(tx: Transaction, ctx: TenantContext, ids: string[]): Promise<string[]> {
  return changeStatus(tx, ctx, ids, "ENABLED", "PAUSED");
}

/** Answers with the ids of those that were paused. All that waits for them goes now. */
export async function resumeWebhooks(tx: Transaction, ctx: TenantContext, ids: string[]): Promise<string[]> {
  const resumed = await changeStatus(tx, ctx, ids, "PAUSED", "ENABLED");
  await makeRetriesDue(tx, resumed);
  await tx.lane.updateMany({ where: { webhookId: { in: resumed } }, data: CLOSED_BREAKER });
  return resumed;
}
