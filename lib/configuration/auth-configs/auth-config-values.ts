import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { changeConfiguration } from "@/lib/configuration/change-configuration";
import { awaitWorkers, type Replacement } from "@/lib/configuration/secrets/after-replacing";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { invalid } from "@/lib/foundation/errors";
import type { AuthConfigValues, NewAuthConfig } from "./auth-config-schemas";
import { generateHmacKey } from "./create-auth-config";
import { authConfigAsTarget, findAuthConfig } from "./find-auth-config";
import { SECRET_FIELD } from "./revoked-credentials";
import { openCredential } from "./stored-credential";
import { saveAuthConfig } from "./update-auth-config";

export function revealAuthConfig(ctx: TenantContext, id: string): Promise<AuthConfigValues> {
  return ctx.db.$transaction(async (tx) => {
    const stored = await findAuthConfig(tx, ctx, id);
    await audit(tx, ctx, "auth_config.revealed", authConfigAsTarget(stored));
    return openCredential(ctx.keyring, stored);
  });
}

/** Sets the new value, or generates an HMAC's. There is no overlap: the next attempt carries it. */
export async function saveNewValue(
  tx: Transaction,
  ctx: TenantContext,
  id: string,
  how: Replacement,
  given: AuthConfigValues,
): Promise<NewAuthConfig> {
  const stored = await findAuthConfig(tx, ctx, id);
  const generated = stored.type === "HMAC" && given.value === undefined ? { value: generateHmacKey() } : {};
  if (!(await saveAuthConfig(tx, ctx, stored, { ...given, ...generated }, how))) {
    const field = stored.type === "MTLS" ? "certificate" : SECRET_FIELD[stored.type];
    throw invalid({ [field]: "Give a new value, other than the current one." });
  }
  await audit(tx, ctx, `auth_config.${how}`, authConfigAsTarget(stored));
  return { ...(await findAuthConfig(tx, ctx, id)), ...generated };
}

export async function replaceAuthConfigValue(
  ctx: TenantContext,
  id: string,
  how: Replacement,
  given: AuthConfigValues,
): Promise<NewAuthConfig> {
  const replaced = await changeConfiguration(ctx, (tx) => saveNewValue(tx, ctx, id, how, given));
  await awaitWorkers(ctx, how);
  return replaced;
}
