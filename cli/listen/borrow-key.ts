import { existsSync } from "node:fs";
import { CUSTOMERS, findTenant } from "@/lib/accounts/access/find-tenant";
import { issueKey, revokeApiKey } from "@/lib/accounts/api-keys/change-api-keys";
import { COMMAND_LINE } from "@/lib/accounts/audit/audit";
import type { Tenant } from "@/lib/foundation/db/generated/client";
import { StartupError } from "@/lib/foundation/errors";
import type { GivenSettings } from "@/lib/foundation/settings/settings";
import type { Services } from "@/lib/runtime/services";
import { explainDatabaseFailure } from "../database-failure";
import { openCheckedServices } from "../open-services";
import { withDatabase } from "../with-database";
import { chooseTenant } from "./choose-inbox";

export const KEY_NEEDED =
  "Set HOOKWRIGHT_API_KEY to a key with the read and manage scopes, from Settings > API keys in the console.";

function inDatabase<T>(given: GivenSettings, use: (services: Services) => Promise<T>): Promise<T> {
  return withDatabase(given, async (settings) => {
    const services = await openCheckedServices(settings, "cli", false).catch((error: unknown) => {
      throw explainDatabaseFailure(error, settings.databaseUrl);
    });
    return use(services).finally(() => services.close());
  });
}

/**
 * Whoever can open the installation's database could run `key create`, so this does it for them and revokes the key
 * afterwards. The key is never printed or written down. The database isn't held in between, so it can stop.
 */
export async function withBorrowedKey(
  given: GivenSettings,
  tenantName: string | undefined,
  use: (key: string) => Promise<void>,
): Promise<void> {
  if (!given.databaseUrl && !existsSync(given.dataDir)) throw new StartupError(KEY_NEEDED);
  const { author, issued } = await inDatabase(given, async ({ db, pool }) => {
    const listTenants = async (name?: string): Promise<Tenant[]> =>
      name ? [(await findTenant(pool, name)) ?? []].flat() : db.tenant.findMany({ where: CUSTOMERS, take: 50 });
    const author = { ...COMMAND_LINE, tenant: await chooseTenant(listTenants, tenantName) };
    return { author, issued: await issueKey(db, author, "hookwright listen", ["read", "manage"]) };
  });
  try {
    await use(issued.key);
  } finally {
    await inDatabase(given, ({ db }) => revokeApiKey(db, author, { tenantId: author.tenant.id }, issued.id)).catch(() =>
      console.error('The key named "hookwright listen" is still live. Revoke it under Settings > API keys.'),
    );
  }
}
