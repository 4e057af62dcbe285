import type { TenantContext } from "@/lib/access/context";
import { audit } from "@/lib/audit/audit";
import { notFound } from "@/lib/errors/app-error";
import { changeConfiguration } from "@/lib/webhooks/change-configuration";
import { findWebhook, webhookAsTarget } from "@/lib/webhooks/find-webhook";

export function setInboxAnswer(ctx: TenantContext, webhookId: string, answerStatus: number): Promise<void> {
  return changeConfiguration(ctx, async (tx) => {
    const webhook = await findWebhook(tx, ctx.tenant.id, webhookId);
    if (!webhook.inbox) throw notFound("test inbox");
    await tx.testInbox.update({ where: { webhookId }, data: { answerStatus } });
    await audit(tx, ctx, "webhook.inbox_answer_set", webhookAsTarget(webhook), { answerStatus });
  });
}
