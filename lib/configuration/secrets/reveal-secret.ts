import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { openSigningSecret } from "@/lib/configuration/secret-store/signing-secrets";
import { conflict } from "@/lib/foundation/errors";
import { canonicalSecret } from "@/lib/wire/secret-formats";
import { findHolder, type HolderId } from "./find-holder";

/** While its rotation is under way, any secret can be revealed: somebody has yet to install it. */
export function revealSecret(ctx: TenantContext, holderId: HolderId, { inRotation = false } = {}): Promise<string> {
  return ctx.db.$transaction(async (tx) => {
    const { owner, profile, rules, target, action } = await findHolder(tx, ctx, holderId);
    if (!rules.revealable && !inRotation) {
      throw conflict("not_revealable", `A ${profile} secret is shown only when it is made. Rotate it for a new one.`);
    }
    await audit(tx, ctx, `${action}revealed`, target);
    const current = await tx.signingSecret.findFirstOrThrow({ where: { ...owner, expiresAt: null } });
    return canonicalSecret(profile, openSigningSecret(ctx.keyring, current));
  });
}
