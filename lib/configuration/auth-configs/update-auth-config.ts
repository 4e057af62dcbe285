import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { changeConfiguration } from "@/lib/configuration/change-configuration";
import { storedProfiles } from "@/lib/configuration/profile-store/find-profiles";
import { noteReplacement, restartRotation, type Replacement } from "@/lib/configuration/secrets/after-replacing";
import { findClash } from "@/lib/configuration/webhooks/find-clash";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { urlOrOrigin } from "@/lib/foundation/encryption/stored-urls";
import { invalid, refuseIfAny, type FieldProblems } from "@/lib/foundation/errors";
import { changedFields, refuseUnseenChanges } from "@/lib/foundation/schemas/revisions";
import { VALUE_FIELDS, type AuthConfigView, type UpdateAuthConfigInput } from "./auth-config-schemas";
import { credentialProblems, tidied, tokenUrlProblems } from "./credential-problems";
import { authConfigAsTarget, editableFields, findAuthConfig, type FoundAuthConfig } from "./find-auth-config";
import { refuseRevoked, revokeCredential } from "./revoked-credentials";
import { credentialToEdit, sealCredential } from "./stored-credential";

async function refuseClashes(tx: Transaction, { keyring }: TenantContext, authConfigId: string): Promise<void> {
  const webhooks = await tx.webhook.findMany({
    where: { authConfigs: { some: { authConfigId } } },
    include: { url: true, authConfigs: { include: { authConfig: true } } },
  });
  const profileOf = await storedProfiles(
    tx,
    webhooks.map(({ profile }) => profile),
  );
  for (const webhook of webhooks) {
    const clash = findClash(
      profileOf(webhook.profile),
      { ...webhook, url: webhook.url && urlOrOrigin(keyring, webhook.url) },
      webhook.authConfigs.map((use) => use.authConfig),
    );
    if (clash) throw invalid({ "location.name": `On the webhook ${webhook.code}: ${clash.problem}` });
  }
}

/** Stores the changes, and answers whether the secret value is a new one. */
export async function saveAuthConfig(
  tx: Transaction,
  ctx: TenantContext,
  stored: FoundAuthConfig,
  { name, type, ...changes }: UpdateAuthConfigInput,
  how: Replacement = "rotated",
): Promise<boolean> {
  const { id } = stored;
  const before = credentialToEdit(ctx.keyring, stored);
  const credential = tidied({ ...before, ...changes });
  const changed: string[] = changedFields(before, credential);

  // A certificate that has expired since it was saved mustn't stand in the way of a new name.
  const isAsSaved = stored.type === "MTLS" && changed.length === 0 && stored.certificate !== "";
  const problems: FieldProblems = isAsSaved ? {} : credentialProblems(credential);
  // Or whoever may edit, but not reveal, could have the secret sent to themselves.
  if (changed.includes("tokenUrl") && changes.clientSecret === undefined) {
    problems.clientSecret = "Give the client secret again, since it will be sent to another URL.";
  }
  if (type && type !== stored.type) problems.type = "The type is fixed. Make a new auth config instead.";
  for (const field of Object.keys(changes)) {
    if (!(field in before)) problems[field] = `${stored.type} doesn't use this field.`;
  }
  refuseIfAny(problems);

  const isNewValue = changed.some((field) => VALUE_FIELDS.includes(field));
  if (how === "revoked") await revokeCredential(tx, ctx, before, credential);
  await refuseRevoked(tx, ctx, credential, before);

  const age = isNewValue ? { valueSetAt: new Date(), remindedAt: null } : {};
  await tx.authConfig.update({ where: { id }, data: { name, ...sealCredential(ctx.keyring, id, credential), ...age } });
  if (isNewValue) {
    await noteReplacement(tx, ctx, { authConfigId: id }, how);
    await restartRotation(tx, ctx, { authConfigId: id }, how);
  }
  if (changes.location) await refuseClashes(tx, ctx, id);
  return isNewValue;
}

export async function updateAuthConfig(
  ctx: TenantContext,
  id: string,
  { revision, ...input }: UpdateAuthConfigInput,
): Promise<AuthConfigView> {
  refuseIfAny(await tokenUrlProblems(ctx, input.tokenUrl));
  return changeConfiguration(ctx, async (tx) => {
    const stored = await findAuthConfig(tx, ctx, id);
    const fields = changedFields({ name: stored.name, ...credentialToEdit(ctx.keyring, stored) }, input);
    if (fields.length === 0) return stored;
    refuseUnseenChanges(revision, editableFields(stored), fields);
    await saveAuthConfig(tx, ctx, stored, input);
    await audit(tx, ctx, "auth_config.updated", authConfigAsTarget(stored), { fields });
    return findAuthConfig(tx, ctx, id);
  });
}
