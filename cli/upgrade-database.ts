import { migrate } from "@/lib/db/migrate";
import { createKeyring } from "@/lib/encryption/keyring";
import { encryptClearUrls } from "@/lib/sending/encrypt-clear-urls";
import type { Settings } from "@/lib/settings/settings";

/** The migrations, with the steps between them that need the secret key. */
export function upgradeDatabase({
  databaseUrl,
  secretKey,
}: Pick<Settings, "databaseUrl" | "secretKey">): Promise<void> {
  const keyring = createKeyring(secretKey);
  return migrate(databaseUrl, { "0016_stored_urls": (client) => encryptClearUrls(client, keyring) });
}
