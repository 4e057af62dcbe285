import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { changeConfiguration } from "@/lib/configuration/change-configuration";
import { findWebhook, webhookAsTarget } from "@/lib/configuration/webhooks/find-webhook";
import { followRotations } from "@/lib/configuration/webhooks/follow-rotations";
import { makeRetriesDue } from "@/lib/configuration/webhooks/move-retries";
import { FRESH_START } from "@/lib/wire/receiver-health";
import { toReplayView } from "./find-replays";
import type { RecoverInput, Recovery, RecoveryCounts, RecoveryRange } from "./replay-schemas";
import { addReplay, countReplay, sumOf, type Count } from "./start-replay";

export async function previewRecovery(
  ctx: TenantContext,
  webhookId: string,
  { since, until }: RecoveryRange,
): Promise<RecoveryCounts & Count> {
  await findWebhook(ctx.db, ctx.tenant.id, webhookId);
  const [{ filter, matches }, waiting] = await Promise.all([
    countReplay(ctx, { webhookId, finishedFrom: since, finishedTo: until }),
    ctx.db.delivery.count({ where: { webhookId, finishedAt: null } }),
  ]);
  const oldestCreatedAt = matches[0]?.oldestCreatedAt ?? null;
  return { filter, matches, waiting, deadLetters: sumOf(matches), oldestCreatedAt, countedAt: filter.finishedTo };
}

/** The one action after an outage: enable, close the breaker, make what waits due, and replay the dead letters. */
export async function recoverWebhook(ctx: TenantContext, webhookId: string, input: RecoverInput): Promise<Recovery> {
  const tenantId = ctx.tenant.id;
  const counts = await previewRecovery(ctx, webhookId, input);
  const replay = await changeConfiguration(ctx, async (tx) => {
    const webhook = await findWebhook(tx, tenantId, webhookId);
    await tx.webhook.update({ where: { id: webhookId }, data: { status: "ENABLED", disabledReason: null } });
    await makeRetriesDue(tx, [webhookId]);
    await tx.lane.update({ where: { webhookId }, data: FRESH_START });
    await audit(tx, ctx, "webhook.recovered", webhookAsTarget(webhook), {
      waiting: counts.waiting,
      deadLetters: counts.deadLetters,
      since: input.since?.toISOString() ?? null,
    });
    await followRotations(tx, ctx, webhookId);
    return addReplay(tx, ctx, counts, input.expectedCount);
  });
  await ctx.wakeLanes([webhookId]);
  return { ...counts, replay: await toReplayView(ctx, replay) };
}
