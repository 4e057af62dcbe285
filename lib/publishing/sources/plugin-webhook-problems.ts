import type { Transaction } from "@/lib/foundation/db/prisma";
import type { FieldProblems } from "@/lib/foundation/errors";

/** Why a signed source can't take its secrets from this webhook. */
export async function pluginWebhookProblems(db: Transaction, tenantId: string, id: string): Promise<FieldProblems> {
  const webhook = await db.webhook.findFirst({ where: { id, tenantId, deletedAt: null }, select: { profile: true } });
  if (!webhook) return { webhookId: "No such webhook in this tenant." };
  if (webhook.profile === "plugin") return {};
  return { webhookId: `Choose a webhook with the plugin profile. This one has ${webhook.profile}.` };
}
