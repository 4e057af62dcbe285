import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { changeConfiguration } from "@/lib/configuration/change-configuration";
import { broughtSecretProblem, markRevoked } from "@/lib/configuration/secret-store/revoked-values";
import { addSigningSecret, findLiveSecrets, openSigningSecret } from "@/lib/configuration/secret-store/signing-secrets";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { unlessUnreadable } from "@/lib/foundation/encryption/keyring";
import { conflict, invalid } from "@/lib/foundation/errors";
import { canonicalSecret, keyOf, secretProblem } from "@/lib/wire/secret-formats";
import { awaitWorkers, noteReplacement, restartRotation, type Replacement } from "./after-replacing";
import { findHolder, type HolderId } from "./find-holder";
import type { NewSecret } from "./secret-schemas";

const MAX_LIVE_SECRETS = 5;

/** Rotating leaves the old secret live for its profile's overlap. Revoking ends every live one now. */
export async function saveNewSecret(
  tx: Transaction,
  ctx: TenantContext,
  holderId: HolderId,
  how: Replacement,
  brought?: string,
): Promise<NewSecret & { id: string }> {
  const { owner, profile, target, action } = await findHolder(tx, ctx, holderId);
  const liveRows = await findLiveSecrets(tx, owner);
  const live = liveRows.flatMap((row) => {
    const text = unlessUnreadable<string | null>(
      () => openSigningSecret(ctx.keyring, row),
      () => null,
    );
    return text === null ? [] : { id: row.id, text, inUse: Buffer.from(keyOf(profile, text)) };
  });
  if (how === "revoked") await markRevoked(tx, ctx, live);
  if (brought) {
    const key = !secretProblem(profile, brought) && Buffer.from(keyOf(profile, canonicalSecret(profile, brought)));
    const problem = live.some(({ inUse }) => key && inUse.equals(key))
      ? "This is a live secret already. Use a new one."
      : await broughtSecretProblem(tx, ctx, profile, brought);
    if (problem) throw invalid({ secret: problem });
  }

  const overlaps = how === "rotated" && profile.overlapSeconds > 0 && live.length > 0;
  if (overlaps && live.length >= MAX_LIVE_SECRETS) {
    throw conflict(
      "too_many_secrets",
      `${MAX_LIVE_SECRETS} secrets are live already. Wait for an overlap to end, or revoke them all.`,
    );
  }
  const expiresAt = new Date(Date.now() + (overlaps ? profile.overlapSeconds * 1000 : 0));
  await tx.signingSecret.updateMany({ where: { ...owner, expiresAt: null }, data: { expiresAt } });
  const { id, prefix, secret } = await addSigningSecret(tx, ctx.keyring, owner, profile, brought);
  // Before the old secret goes, which would take its rotation along.
  await restartRotation(tx, ctx, { signingSecretId: { in: liveRows.map((row) => row.id) } }, how, id);
  // One that is damaged can't sign through an overlap either.
  const keptIds = [id, ...(overlaps ? live.map((kept) => kept.id) : [])];
  await tx.signingSecret.deleteMany({ where: { ...owner, id: { notIn: keptIds } } });

  await noteReplacement(tx, ctx, holderId, how);
  await audit(tx, ctx, `${action}${how}`, target, { brought: brought !== undefined });
  return { id, secret, secretPrefix: prefix, previousExpiresAt: overlaps ? expiresAt : null };
}

export async function replaceSecret(
  ctx: TenantContext,
  holderId: HolderId,
  how: Replacement,
  brought?: string,
): Promise<NewSecret> {
  const replaced = await changeConfiguration(ctx, (tx) => saveNewSecret(tx, ctx, holderId, how, brought));
  await awaitWorkers(ctx, how);
  return replaced;
}
