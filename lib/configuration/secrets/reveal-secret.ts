import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { openSigningSecret, receiversSecret } from "@/lib/configuration/secret-store/signing-secrets";
import { conflict } from "@/lib/foundation/errors";
import { findHolder, type HolderId } from "./find-holder";

/** While its rotation is under way, any secret can be revealed: somebody has yet to install it. */
export function revealSecret(ctx: TenantContext, holderId: HolderId, { inRotation = false } = {}): Promise<string> {
  return ctx.db.$transaction(async (tx) => {
    const { owner, profile, target, action } = await findHolder(tx, ctx, holderId);
    const current = await tx.signingSecret.findFirstOrThrow({ where: { ...owner, expiresAt: null } });
    if (!current.revealable && !inRotation) {
      throw conflict("not_revealable", "This secret was shown only when it was made. Rotate it for a new one.");
    }
    await audit(tx, ctx, `${action}revealed`, target);
    return receiversSecret(profile, openSigningSecret(ctx.keyring, current));
  });
}
