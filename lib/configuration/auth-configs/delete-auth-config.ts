import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { changeConfiguration } from "@/lib/configuration/change-configuration";
import { conflict } from "@/lib/foundation/errors";
import { authConfigAsTarget, findAuthConfig } from "./find-auth-config";

const CODES_NAMED = 20;

export function deleteAuthConfig(ctx: TenantContext, id: string): Promise<void> {
  return changeConfiguration(ctx, async (tx) => {
    const config = await findAuthConfig(tx, ctx, id);
    const codes = config.webhooks.map((webhook) => webhook.code);
    if (codes.length > 0) {
      const named = codes.slice(0, CODES_NAMED).join(", ");
      const others = codes.length > CODES_NAMED ? ` and ${codes.length - CODES_NAMED} more` : "";
      throw conflict("auth_config_in_use", `Take this auth config off its webhooks first: ${named}${others}.`);
    }
    await tx.authConfig.delete({ where: { id } });
    await audit(tx, ctx, "auth_config.deleted", authConfigAsTarget(config));
  });
}
