import type { PublicContext } from "@/lib/accounts/access/context";
import type { TenantView } from "@/lib/accounts/tenants/tenant-schemas";
import { forgetGuesses } from "@/lib/accounts/users/guess-limit";
import { hashPassword } from "@/lib/accounts/users/passwords";
import { takeTurn } from "@/lib/foundation/db/prisma";
import { sameToken } from "@/lib/foundation/encryption/tokens";
import { conflict, forbidden } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import { createTenant } from "./create-tenant";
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
