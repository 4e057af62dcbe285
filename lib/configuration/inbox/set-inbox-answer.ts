import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { changeConfiguration } from "@/lib/configuration/change-configuration";
import { findWebhook, webhookAsTarget } from "@/lib/configuration/webhooks/find-webhook";
import { notFound } from "@/lib/foundation/errors";

export function setInboxAnswer(ctx: TenantContext, webhookId: string, answerStatus: number): Promise<void> {
  return changeConfiguration(ctx, async (tx) => {
    const webhook = await findWebhook(tx, ctx.tenant.id, webhookId);
    if (!webhook.inbox) throw notFound("test inbox");
    await tx.testInbox.update({ where: { webhookId }, data: { answerStatus } });
    await audit(tx, ctx, "webhook.inbox_answer_set", webhookAsTarget(webhook), { answerStatus });
  });
}
