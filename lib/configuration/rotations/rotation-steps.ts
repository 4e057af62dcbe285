import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import type { AuthConfigValues } from "@/lib/configuration/auth-configs/auth-config-schemas";
import { revealAuthConfig } from "@/lib/configuration/auth-configs/auth-config-values";
import { changeConfiguration } from "@/lib/configuration/change-configuration";
import { revealSecret } from "@/lib/configuration/secrets/reveal-secret";
import { dropHolds, resumeUnlessHeld } from "@/lib/configuration/webhooks/follow-rotations";
import { findRotation } from "./find-rotations";
import type { RotationView } from "./rotation-schemas";

/** Where whoever picks the rotation up will start. */
export async function moveToStep(ctx: TenantContext, id: string, step: RotationView["step"]): Promise<RotationView> {
  await findRotation(ctx.db, ctx, id);
  await ctx.db.rotation.updateMany({ where: { id }, data: { step } });
  return findRotation(ctx.db, ctx, id);
}

export async function revealNewValue(ctx: TenantContext, id: string): Promise<AuthConfigValues & { secret?: string }> {
  const { authConfigId, webhookId, eventTypeId } = (await findRotation(ctx.db, ctx, id)).secret;
  if (authConfigId) return revealAuthConfig(ctx, authConfigId);
  return { secret: await revealSecret(ctx, { webhookId, eventTypeId }, { inRotation: true }) };
}

/** Answers with the ids of the webhooks that it resumed. */
export async function finishRotation(ctx: TenantContext, id: string, resume: boolean): Promise<string[]> {
  const resumed = await changeConfiguration(ctx, async (tx) => {
    const { secret, webhooks } = await findRotation(tx, ctx, id);
    const held = webhooks.filter((webhook) => webhook.held).map((webhook) => webhook.id);
    await tx.rotation.delete({ where: { id } });
    await audit(tx, ctx, "rotation.finished", { kind: "rotation", id, name: secret.name }, { resume });
    if (resume) return resumeUnlessHeld(tx, ctx, held);
    await dropHolds(tx, held);
    return [];
  });
  await ctx.wakeLanes(resumed);
  return resumed;
}
