import type { TenantContext } from "@/lib/accounts/access/context";
import { authorName } from "@/lib/accounts/audit/audit";
import { saveNewValue } from "@/lib/configuration/auth-configs/auth-config-values";
import { changeConfiguration } from "@/lib/configuration/change-configuration";
import { awaitWorkers, type Replacement } from "@/lib/configuration/secrets/after-replacing";
import { findSecrets } from "@/lib/configuration/secrets/list-secrets";
import { saveNewSecret } from "@/lib/configuration/secrets/replace-secret";
import type { SecretView } from "@/lib/configuration/secrets/secret-schemas";
import { joinRotation } from "@/lib/configuration/webhooks/follow-rotations";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { AppError, conflict, invalid } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import { findRotation } from "./find-rotations";
import type { StartedRotation, StartRotationInput } from "./rotation-schemas";

type BroughtValues = Omit<StartRotationInput, "secretId" | "revoke" | "pause" | "replaces">;

interface Replaced {
  subject: { signingSecretId: string } | { authConfigId: string };
  generated: string | undefined;
}

async function replace(
  tx: Transaction,
  ctx: TenantContext,
  current: SecretView,
  how: Replacement,
  brought: BroughtValues,
): Promise<Replaced> {
  const { authConfigId } = current;
  if (authConfigId) {
    const { value } = await saveNewValue(tx, ctx, authConfigId, how, brought);
    return { subject: { authConfigId }, generated: value };
  }
  const stray = Object.keys(brought).find((field) => field !== "secret");
  if (stray) throw invalid({ [stray]: "This is for an auth config. Give a signing secret as `secret`." });
  const holder = { webhookId: current.webhookId, eventTypeId: current.eventTypeId };
  const { id, secret } = await saveNewSecret(tx, ctx, holder, how, brought.secret);
  return { subject: { signingSecretId: id }, generated: brought.secret ? undefined : secret };
}

/** Replaces the value and pauses its webhooks in one transaction, and stores the steps that are left. */
export async function startRotation(
  ctx: TenantContext,
  { secretId, revoke = false, pause, replaces, ...brought }: StartRotationInput,
): Promise<StartedRotation> {
  const how = revoke ? "revoked" : "rotated";
  const started = await changeConfiguration(ctx, async (tx) => {
    const [current] = await findSecrets(tx, ctx, [secretId]);
    if (!current) throw new AppError("not_found", "No such secret. It may have been replaced since you read it.");
    const underWay = await tx.rotation.findFirst({
      where: { OR: [{ signingSecretId: secretId }, { authConfigId: secretId }] },
    });
    // Somebody may be installing its value. Only a leak can't wait for that.
    if (underWay && underWay.id !== replaces && !revoke) {
      throw conflict("rotation_under_way", "A rotation of this secret is under way. Nothing was changed.");
    }

    const { subject, generated } = await replace(tx, ctx, current, how, brought);
    const pauses = pause ?? (revoke || current.overlapSeconds === 0);
    const { id } = await tx.rotation.upsert({
      where: subject,
      create: { id: newId(), tenantId: ctx.tenant.id, ...subject, revoked: revoke, pauses, startedBy: authorName(ctx) },
      update: pauses ? { pauses } : {},
    });
    const webhookIds = current.usedBy.filter(({ status }) => status !== "DISABLED").map((webhook) => webhook.id);
    await joinRotation(tx, ctx, { id, pauses }, webhookIds);

    const rotation = await findRotation(tx, ctx, id);
    if (generated || rotation.steps.includes("test")) return { rotation, generated };
    await tx.rotation.delete({ where: { id } });
    return { rotation: null };
  });
  await awaitWorkers(ctx, how);
  return started;
}
