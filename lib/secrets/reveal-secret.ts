import type { TenantContext } from "@/lib/access/context";
import { audit } from "@/lib/audit/audit";
import { conflict } from "@/lib/errors/app-error";
import { findHolder, type HolderId } from "./find-holder";
import { openSigningSecret } from "./signing-secrets";

export function revealSecret(ctx: TenantContext, holderId: HolderId): Promise<string> {
  return ctx.db.$transaction(async (tx) => {
    const { owner, profile, rules, target, action } = await findHolder(tx, ctx, holderId);
    if (!rules.revealable) {
      throw conflict("not_revealable", `A ${profile} secret is shown only when it is made. Rotate it for a new one.`);
    }
    await audit(tx, ctx, `${action}revealed`, target);
    return openSigningSecret(
      ctx.keyring,
      await tx.signingSecret.findFirstOrThrow({ where: { ...owner, expiresAt: null } }),
    );
  });
}
