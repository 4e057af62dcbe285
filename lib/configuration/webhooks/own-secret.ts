// A webhook's own signing secret, as the webhook is made or changes its profile.
import type { TenantContext } from "@/lib/accounts/access/context";
import { refitSecrets } from "@/lib/configuration/secret-store/refit-secrets";
import { broughtSecretProblem } from "@/lib/configuration/secret-store/revoked-values";
import { addSigningSecret, secretOwner } from "@/lib/configuration/secret-store/signing-secrets";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { conflict, invalid } from "@/lib/foundation/errors";
import type { Profile } from "@/lib/wire/profiles/profile";
import type { FoundWebhook } from "./find-webhook";
import { followRotations } from "./follow-rotations";
import type { UpdateWebhookInput } from "./webhook-schemas";

export function hasOwnSecret({ secret }: Profile): boolean {
  return secret?.owner === "webhook";
}

export async function ownSecretProblem(
  db: Transaction,
  ctx: Pick<TenantContext, "keyring" | "tenant">,
  profile: Profile,
  brought: string,
): Promise<string | null> {
  if (hasOwnSecret(profile)) return broughtSecretProblem(db, ctx, profile, brought);
  return `A webhook with the ${profile.name} profile has no secret of its own.`;
}

/** Answers with what its receiver verifies with, where the profile gives a webhook a secret. */
export async function addOwnSecret(
  tx: Transaction,
  { tenant, keyring }: TenantContext,
  webhookId: string,
  profile: Profile,
  brought: string | undefined,
): Promise<string | undefined> {
  if (!hasOwnSecret(profile)) return undefined;
  return (await addSigningSecret(tx, keyring, secretOwner(tenant.id, { webhookId }), profile, brought)).secret;
}

/** Keeps the live secrets unless asked not to, or the profile has none. Answers with the new one, if there is one. */
export async function moveToProfile(
  tx: Transaction,
  ctx: TenantContext,
  { id: webhookId, secrets, firstProfile, profile: before }: FoundWebhook,
  profile: Profile,
  { secret: brought, replaceSecret }: UpdateWebhookInput,
): Promise<string | undefined> {
  const problem = brought && (await ownSecretProblem(tx, ctx, profile, brought));
  if (problem) throw invalid({ secret: problem });
  const source = await tx.source.findFirst({ where: { tenantId: ctx.tenant.id, webhookId } });
  if (source) {
    const message = `The source "${source.name}" verifies with this webhook's secret, and needs the plugin profile.`;
    throw conflict("source_needs_profile", message, { profile: message });
  }
  await tx.webhook.update({ where: { id: webhookId }, data: { firstProfile: firstProfile ?? before } });

  if (hasOwnSecret(profile) && secrets.length > 0 && !brought && !replaceSecret) {
    const misfit = await refitSecrets(tx, ctx.keyring, { id: webhookId }, profile);
    if (!misfit) return undefined;
    const message = `A live secret doesn't fit the ${profile.name} profile. ${misfit.problem}`;
    throw conflict("secret_mismatch", `${message} To replace it, give secret or replaceSecret.`, { profile: message });
  }
  // Their rotation goes with them, so it must let go of the webhook first.
  await tx.signingSecret.updateMany({ where: { webhookId, expiresAt: null }, data: { expiresAt: new Date() } });
  await followRotations(tx, ctx, webhookId);
  await tx.signingSecret.deleteMany({ where: { webhookId } });
  await tx.notification.deleteMany({ where: { webhookId, kind: "rotation_due" } });
  return addOwnSecret(tx, ctx, webhookId, profile, brought);
}
