import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { changeConfiguration } from "@/lib/configuration/change-configuration";
import { findWebhook, webhookAsTarget } from "./find-webhook";
import { followRotations } from "./follow-rotations";

/** The row stays, for the history. Its lane ends what was waiting, since a publish may still be adding to that. */
export async function deleteWebhook(ctx: TenantContext, webhookId: string): Promise<void> {
  const tenantId = ctx.tenant.id;
  await changeConfiguration(ctx, async (tx) => {
    const webhook = await findWebhook(tx, tenantId, webhookId);
    await tx.webhook.update({
      where: { id: webhookId },
      data: { deletedAt: new Date(), status: "DISABLED", headerNames: [], sealedHeaders: null, sealedTransform: null },
    });
    await tx.signingSecret.deleteMany({ where: { webhookId } });
    await tx.webhookAuthConfig.deleteMany({ where: { webhookId } });
    await tx.testInbox.deleteMany({ where: { webhookId } });
    await tx.notification.deleteMany({ where: { webhookId, kind: "rotation_due" } });
    await audit(tx, ctx, "webhook.deleted", webhookAsTarget(webhook));
    await followRotations(tx, ctx, webhookId);
  });
  await ctx.wakeLanes([webhookId]);
}
