import type { TenantContext } from "@/lib/accounts/access/context";
import { authorName } from "@/lib/accounts/audit/audit";
import { outliveOldConfigs } from "@/lib/configuration/config-life";
import type { Prisma } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { newId } from "@/lib/foundation/ids/ulid";

/** Rotating is routine. Revoking is for a leak. */
export type Replacement = "rotated" | "revoked";

/** With none, the automation secret. */
export type SecretSubject = Partial<Record<"webhookId" | "eventTypeId" | "authConfigId", string | null>>;

/** Clears the reminder, and tells the owners and admins of a revocation. */
export async function noteReplacement(
  tx: Transaction,
  ctx: TenantContext,
  subject: SecretSubject,
  how: Replacement,
): Promise<void> {
  const about = { tenantId: ctx.tenant.id, webhookId: null, eventTypeId: null, authConfigId: null, ...subject };
  await tx.notification.deleteMany({ where: { ...about, kind: "rotation_due" } });
  if (how === "revoked") {
    await tx.notification.create({ data: { id: newId(), ...about, kind: "secret_revoked", detail: authorName(ctx) } });
  }
}

/** A rotation that is under way goes on holding its webhooks, but a newer value has to be installed and tested anew. */
export async function restartRotation(
  tx: Transaction,
  ctx: TenantContext,
  where: Prisma.RotationWhereInput,
  how: Replacement,
  signingSecretId?: string,
): Promise<void> {
  const id = newId();
  const revoked = how === "revoked" || undefined;
  await tx.rotation.updateMany({
    where,
    data: { id, signingSecretId, revoked, step: "install", startedBy: authorName(ctx), startedAt: new Date() },
  });
  await tx.rotationWebhook.updateMany({
    where: { rotationId: id },
    data: { testedAt: null, testStatusCode: null, testError: null },
  });
}

/** Call it after the commit. When it resolves, no worker still holds a revoked value that it may sign with. */
export async function awaitWorkers(ctx: TenantContext, how: Replacement): Promise<void> {
  if (how === "revoked") await outliveOldConfigs(ctx);
}
