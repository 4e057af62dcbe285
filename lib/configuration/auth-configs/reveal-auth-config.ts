import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import type { AuthConfigValues } from "./auth-config-schemas";
import { authConfigAsTarget, findAuthConfig } from "./find-auth-config";
import { openCredential } from "./stored-credential";

export function revealAuthConfig(ctx: TenantContext, id: string): Promise<AuthConfigValues> {
  return ctx.db.$transaction(async (tx) => {
    const stored = await findAuthConfig(tx, ctx.tenant.id, id);
    await audit(tx, ctx, "auth_config.revealed", authConfigAsTarget(stored));
    return openCredential(ctx.keyring, stored);
  });
}
