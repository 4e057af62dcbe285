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
import type { Credential } from "@/lib/wire/credentials";
import type { AuthConfigView, UpdateAuthConfigInput } from "./auth-config-schemas";
import { credentialProblems, withTrimmedToken } from "./credential-problems";
import { authConfigAsTarget, editableFields, findAuthConfig, type FoundAuthConfig } from "./find-auth-config";
import { refuseRevoked, revokeCredential } from "./revoked-credentials";
import { credentialToEdit, sealCredential } from "./stored-credential";

const SECRET_FIELDS = ["value", "username", "password"];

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
  { name, type, ...given }: UpdateAuthConfigInput,
  how: Replacement = "rotated",
): Promise<boolean> {
  const { id } = stored;
  const before = credentialToEdit(ctx.keyring, stored);
  const changes = withTrimmedToken(stored.type, given);
  const credential = { ...before, ...changes } as Credential;

  const problems: FieldProblems = credentialProblems(credential);
  if (type && type !== stored.type) problems.type = "The type is fixed. Make a new auth config instead.";
  for (const field of Object.keys(changes)) {
    if (!(field in before)) problems[field] = `${stored.type} doesn't use this field.`;
  }
  refuseIfAny(problems);

  const isNewValue = changedFields(before, changes).some((field) => SECRET_FIELDS.includes(field));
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

export function updateAuthConfig(
  ctx: TenantContext,
  id: string,
  { revision, ...input }: UpdateAuthConfigInput,
): Promise<AuthConfigView> {
  return changeConfiguration(ctx, async (tx) => {
    const stored = await findAuthConfig(tx, ctx.tenant.id, id);
    const fields = changedFields({ name: stored.name, ...credentialToEdit(ctx.keyring, stored) }, input);
    if (fields.length === 0) return stored;
    refuseUnseenChanges(revision, editableFields(stored), fields);
    await saveAuthConfig(tx, ctx, stored, input);
    await audit(tx, ctx, "auth_config.updated", authConfigAsTarget(stored), { fields });
    return findAuthConfig(tx, ctx.tenant.id, id);
  });
}
