import { z } from "zod";
import type { PublicContext } from "@/lib/accounts/access/context";
import { createTenantInput, type TenantView } from "@/lib/accounts/tenants/tenant-schemas";
import { toTenantView } from "@/lib/accounts/tenants/view-tenants";
import { forgetGuesses } from "@/lib/accounts/users/guess-limit";
import { hashPassword } from "@/lib/accounts/users/passwords";
import { linkToken, newPassword } from "@/lib/accounts/users/user-schemas";
import { advisoryLock, type Transaction } from "@/lib/foundation/db/prisma";
import { sameToken } from "@/lib/foundation/encryption/tokens";
import { conflict, forbidden } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import { email, requiredText } from "@/lib/foundation/schemas/fields";
import type { Services } from "@/lib/runtime/services";
import { createTenant } from "./create-tenant";

export const setupInput = z.strictObject({
  token: linkToken,
  name: requiredText(100),
  email,
  password: newPassword,
  tenant: createTenantInput,
});

export type SetupInput = z.output<typeof setupInput>;

export async function needsSetup(db: Transaction): Promise<boolean> {
  return (await db.user.findFirst({ select: { id: true } })) === null;
}

/** The token derives from the secret key, so every web process prints the same link. The first user ends it. */
export async function pendingSetupLink({ db, settings, keyring }: Services): Promise<string | null> {
  return (await needsSetup(db)) ? `${settings.publicUrl}/setup?token=${keyring.setupToken}` : null;
}

/** Makes the operator and their first tenant. */
export async function completeSetup(ctx: PublicContext, input: SetupInput): Promise<TenantView> {
  if (!sameToken(input.token, ctx.keyring.setupToken)) {
    throw forbidden("This isn't the set-up link. Open the one that Hookwright printed when it started.");
  }
  const { email, name } = input;
  return ctx.db.$transaction(async (tx) => {
    await advisoryLock(tx, "setup");
    if (!(await needsSetup(tx))) throw conflict("already_set_up", "Hookwright is already set up. Sign in instead.");
    const userId = newId();
    const passwordHash = await hashPassword(input.password);
    await tx.user.create({ data: { id: userId, email, name, passwordHash, isOperator: true } });
    await forgetGuesses(tx, email);
    const tenant = await createTenant(tx, { ...ctx, actor: { kind: "account", userId, email } }, input.tenant);
    await tx.member.create({ data: { id: newId(), tenantId: tenant.id, userId, role: "OWNER" } });
    return toTenantView(ctx, tenant);
  });
}
