import type { TenantContext } from "@/lib/access/context";
import { audit } from "@/lib/audit/audit";
import { CLOSED_BREAKER } from "@/lib/webhooks/breaker";
import { changeConfiguration } from "@/lib/webhooks/change-configuration";
import { findWebhook, webhookAsTarget } from "@/lib/webhooks/find-webhook";
import type { Recovery, RecoveryCounts } from "./replay-schemas";
import { addReplay, findMatches, sumOf, type Matches } from "./start-replay";

async function survey(
  ctx: TenantContext,
  webhookId: string,
  since?: Date,
): Promise<RecoveryCounts & { matches: Matches }> {
  await findWebhook(ctx.db, ctx.tenant.id, webhookId);
  const [matches, waiting] = await Promise.all([
    findMatches(ctx, { webhookId, finishedFrom: since }),
    ctx.db.delivery.count({ where: { webhookId, finishedAt: null } }),
  ]);
  return { matches, waiting, deadLetters: sumOf(matches) };
}

export const previewRecovery: (ctx: TenantContext, webhookId: string, since?: Date) => Promise<RecoveryCounts> = survey;

/** The one action after an outage: enable, close the breaker, make what waits due, and replay the dead letters. */
export async function recoverWebhook(ctx: TenantContext, webhookId: string, since?: Date): Promise<Recovery> {
  const tenantId = ctx.tenant.id;
  const { matches, ...counts } = await survey(ctx, webhookId, since);
  const replay = await changeConfiguration(ctx, async (tx) => {
    const webhook = await findWebhook(tx, tenantId, webhookId);
    await tx.webhook.update({ where: { id: webhookId }, data: { status: "ENABLED", disabledReason: null } });
    await tx.$executeRaw`
      update hookwright.webhook_delivery set next_attempt_at = now()
      where webhook_id = ${webhookId}::uuid and next_attempt_at > now()`;
    await tx.lane.update({ where: { webhookId }, data: { ...CLOSED_BREAKER, failingSince: null } });
    await audit(tx, ctx, "webhook.recovered", webhookAsTarget(webhook), {
      ...counts,
      since: since?.toISOString() ?? null,
    });
    return addReplay(tx, ctx, { webhookId, finishedFrom: since }, matches);
  });
  await ctx.wakeLanes([{ tenantId, webhookId }]);
  return { ...counts, replay };
}
