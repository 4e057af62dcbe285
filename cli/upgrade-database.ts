import { encryptClearUrls, encryptUrlEchoes } from "@/lib/delivery/sending/encrypt-clear-urls";
import { readKeyring } from "@/lib/foundation/encryption/installation-keys";
import { migrate } from "@/lib/foundation/migrations/migrate";
import type { WaitOptions } from "@/lib/foundation/migrations/status";
import type { Settings } from "@/lib/foundation/settings/settings";

/** The migrations, with their functions that need the secret key. A wrong key is refused before anything changes. */
export async function upgradeDatabase(
  settings: Pick<Settings, "databaseUrl" | "secretKey" | "oldSecretKeys">,
  options: WaitOptions = {},
): Promise<void> {
  await migrate(settings.databaseUrl, {
    ...options,
    async prepare(client) {
      const keyring = await readKeyring(client, settings);
      return { encryptClearUrls: encryptClearUrls(keyring), encryptUrlEchoes: encryptUrlEchoes(keyring) };
    },
  });
}
