import type { PublicContext } from "@/lib/access/context";
import { takeTurn } from "@/lib/db/prisma";
import { sameToken } from "@/lib/encryption/tokens";
import { conflict, forbidden } from "@/lib/errors/app-error";
import { newId } from "@/lib/ids/ulid";
import { forgetGuesses } from "@/lib/sessions/guess-limit";
import { createTenant } from "@/lib/tenants/create-tenant";
import type { TenantView } from "@/lib/tenants/tenant-schemas";
import { hashPassword } from "@/lib/users/passwords";
import { needsSetup } from "./setup-link";
import type { SetupInput } from "./setup-schemas";

/** Makes the operator and their first tenant. */
export async function completeSetup(ctx: PublicContext, input: SetupInput): Promise<TenantView> {
  if (!sameToken(input.token, ctx.keyring.setupToken)) {
    throw forbidden("This isn't the set-up link. Open the one that Hookwright printed when it started.");
  }
  const { email, name } = input;
  return ctx.db.$transaction(async (tx) => {
    await takeTurn(tx, "setup");
    if (!(await needsSetup(tx))) throw conflict("already_set_up", "Hookwright is already set up. Sign in instead.");
    const userId = newId();
    const passwordHash = await hashPassword(input.password);
    await tx.user.create({ data: { id: userId, email, name, passwordHash, isOperator: true } });
    await forgetGuesses(tx, email);
    const tenant = await createTenant(tx, { ...ctx, actor: { kind: "account", userId, email } }, input.tenant);
    await tx.member.create({ data: { id: newId(), tenantId: tenant.id, userId, role: "OWNER" } });
    return tenant;
  });
}
