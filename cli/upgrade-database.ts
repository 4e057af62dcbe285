import { encryptClearUrls } from "@/lib/delivery/sending/encrypt-clear-urls";
import { readKeyring } from "@/lib/foundation/encryption/installation-keys";
import { migrate } from "@/lib/foundation/migrations/migrate";
import type { Settings } from "@/lib/foundation/settings/settings";

/** The migrations, with the steps between them that need the secret key. */
export function upgradeDatabase(
  settings: Pick<Settings, "databaseUrl" | "secretKey" | "oldSecretKeys">,
): Promise<void> {
  return migrate(settings.databaseUrl, {
    "0016_stored_urls": async (client) => encryptClearUrls(client, await readKeyring(client, settings)),
  });
}
