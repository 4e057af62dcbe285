import { encryptClearUrls } from "@/lib/delivery/sending/encrypt-clear-urls";
import { createKeyring } from "@/lib/foundation/encryption/keyring";
import { migrate } from "@/lib/foundation/migrations/migrate";
import type { Settings } from "@/lib/foundation/settings/settings";

/** The migrations, with the steps between them that need the secret key. */
export function upgradeDatabase({
  databaseUrl,
  secretKey,
}: Pick<Settings, "databaseUrl" | "secretKey">): Promise<void> {
  const keyring = createKeyring(secretKey);
  return migrate(databaseUrl, { "0016_stored_urls": (client) => encryptClearUrls(client, keyring) });
}
