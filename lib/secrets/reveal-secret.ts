import type { TenantContext } from "@/lib/access/context";
import { audit, type AuditTarget } from "@/lib/audit/audit";
import { conflict } from "@/lib/errors/app-error";
import { findWebhook, webhookAsTarget } from "@/lib/webhooks/find-webhook";
import { PROFILES } from "@/lib/wire/profiles";
import { openSigningSecret } from "./signing-secrets";

function reveal(ctx: TenantContext, webhookId: string | null, target: AuditTarget): Promise<string> {
  return ctx.db.$transaction(async (tx) => {
    const current = await tx.signingSecret.findFirstOrThrow({
      where: { tenantId: ctx.tenant.id, webhookId, expiresAt: null },
    });
    await audit(tx, ctx, webhookId ? "webhook.secret_revealed" : "automation_secret.revealed", target);
    return openSigningSecret(ctx.keyring, current);
  });
}

export async function revealWebhookSecret(ctx: TenantContext, id: string): Promise<string> {
  const webhook = await findWebhook(ctx.db, ctx.tenant.id, id);
  const { secret } = PROFILES[webhook.profile];
  if (secret?.owner !== "webhook") {
    throw conflict("no_own_secret", `A webhook with the ${webhook.profile} profile has no secret of its own.`);
  }
  if (!secret.revealable) {
    throw conflict(
      "not_revealable",
      `A ${webhook.profile} secret is shown only when it is made. Rotate it for a new one.`,
    );
  }
  return reveal(ctx, id, webhookAsTarget(webhook));
}

export function revealAutomationSecret(ctx: TenantContext): Promise<string> {
  return reveal(ctx, null, { kind: "tenant", id: ctx.tenant.id, name: ctx.tenant.slug });
}
