import { z } from "zod";
import type { PublicContext } from "@/lib/accounts/access/context";
import { audit, type Author } from "@/lib/accounts/audit/audit";
import { createTenantInput, type CreateTenantInput, type TenantView } from "@/lib/accounts/tenants/tenant-schemas";
import { toTenantView } from "@/lib/accounts/tenants/view-tenants";
import { forgetGuesses } from "@/lib/accounts/users/guess-limit";
import { firstPasswordHash } from "@/lib/accounts/users/passwords";
import { linkToken, newPassword } from "@/lib/accounts/users/user-schemas";
import type { Tenant, User } from "@/lib/foundation/db/generated/client";
import { advisoryLock, type Transaction } from "@/lib/foundation/db/prisma";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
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
  password: newPassword.optional().meta({ description: "Required, unless single sign-on is set up." }),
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

/** Locks set-up until the transaction ends, and answers whether it is still to do. */
export async function lockSetup(tx: Transaction): Promise<boolean> {
  await advisoryLock(tx, "setup");
  return needsSetup(tx);
}

export async function createOperator(
  tx: Transaction,
  author: Author,
  user: Pick<User, "id" | "email" | "name" | "passwordHash">,
): Promise<void> {
  await tx.user.create({ data: { ...user, isOperator: true } });
  await forgetGuesses(tx, user.email);
  await audit(tx, author, "user.operator_created", { kind: "user", id: user.id, name: user.email });
}

export async function createFirstTenant(
  tx: Transaction,
  ctx: Author & { keyring: Keyring },
  userId: string,
  input: CreateTenantInput,
): Promise<Tenant> {
  const tenant = await createTenant(tx, ctx, input);
  await tx.member.create({ data: { id: newId(), tenantId: tenant.id, userId, role: "OWNER" } });
  return tenant;
}

/** Makes the operator and their first tenant. */
export async function completeSetup(ctx: PublicContext, input: SetupInput): Promise<TenantView> {
  if (!sameToken(input.token, ctx.keyring.setupToken)) {
    throw forbidden("This isn't the set-up link. Open the one that Hookwright printed when it started.");
  }
  const { email, name } = input;
  return ctx.db.$transaction(async (tx) => {
    if (!(await lockSetup(tx))) throw conflict("already_set_up", "Hookwright is already set up. Sign in instead.");
    const userId = newId();
    const author: Author = { actor: { kind: "account", userId, email }, address: ctx.address };
    const passwordHash = await firstPasswordHash(ctx.settings, input.password);
    await createOperator(tx, author, { id: userId, email, name, passwordHash });
    return toTenantView(ctx, await createFirstTenant(tx, { ...ctx, ...author }, userId, input.tenant));
  });
}
