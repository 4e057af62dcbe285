import type { TenantContext } from "@/lib/access/context";
import { audit } from "@/lib/audit/audit";
import { conflict, invalid } from "@/lib/errors/app-error";
import { changeConfiguration } from "@/lib/webhooks/change-configuration";
import { generateSecret, macKey, secretProblem } from "@/lib/wire/secret-formats";
import type { ProfileName } from "@/lib/wire/profiles";
import { awaitWorkers, noteReplacement, type Replacement } from "./after-replacing";
import { findHolder, type HolderId } from "./find-holder";
import type { NewSecret } from "./secret-schemas";
import { addSigningSecret, findLiveSecrets, openSigningSecret } from "./signing-secrets";

const MOST_LIVE = 5;

function refuseUnusable(profile: ProfileName, brought: string, live: string[]): void {
  const problem = secretProblem(profile, brought);
  if (problem) throw invalid({ secret: problem });
  const keyOf = (secret: string): Buffer => Buffer.from(macKey(profile, secret));
  if (live.some((secret) => keyOf(secret).equals(keyOf(brought))))
    throw invalid({ secret: "This is a live secret already. Use a new one." });
}

/** Rotating leaves the old secret live for its profile's overlap. Revoking ends every live one now. */
export async function replaceSecret(
  ctx: TenantContext,
  holderId: HolderId,
  how: Replacement,
  brought?: string,
): Promise<NewSecret> {
  const replaced = await changeConfiguration(ctx, async (tx) => {
    const { owner, profile, rules, target, action } = await findHolder(tx, ctx, holderId);
    const live = await findLiveSecrets(tx, owner);
    if (brought)
      refuseUnusable(
        profile,
        brought,
        live.map((secret) => openSigningSecret(ctx.keyring, secret)),
      );

    const overlaps = how === "rotated" && rules.overlapSeconds > 0;
    if (overlaps && live.length >= MOST_LIVE) {
      throw conflict(
        "too_many_secrets",
        `${MOST_LIVE} secrets are live already. Wait for an overlap to end, or revoke them all.`,
      );
    }
    const previousExpiresAt = overlaps ? new Date(Date.now() + rules.overlapSeconds * 1000) : null;
    if (overlaps)
      await tx.signingSecret.updateMany({
        where: { ...owner, expiresAt: null },
        data: { expiresAt: previousExpiresAt },
      });
    else await tx.signingSecret.deleteMany({ where: owner });

    const secret = brought ?? generateSecret(profile);
    const { prefix } = await addSigningSecret(tx, ctx.keyring, owner, secret);
    await noteReplacement(tx, ctx, holderId, how);
    await audit(tx, ctx, `${action}${how}`, target, { brought: brought !== undefined });
    return { secret, secretPrefix: prefix, previousExpiresAt };
  });
  await awaitWorkers(how);
  return replaced;
}
