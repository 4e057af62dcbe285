import { encryptClearUrls, encryptUrlEchoes } from "@/lib/delivery/sending/encrypt-clear-urls";
import { findRoute } from "@/lib/foundation/db/route";
import { readKeyring } from "@/lib/foundation/encryption/installation-keys";
import { migrate } from "@/lib/foundation/migrations/migrate";
import type { WaitOptions } from "@/lib/foundation/migrations/status";
import type { Settings } from "@/lib/foundation/settings/settings";

/** The migrations, with their functions that need the secret key. A wrong key is refused before anything changes. */
export async function upgradeDatabase(
  settings: Pick<Settings, "databaseUrl" | "secretKey" | "oldSecretKeys"> &
    Partial<Pick<Settings, "directDatabaseUrl">>,
  options: WaitOptions = {},
): Promise<void> {
  const { sessionUrl } = await findRoute(settings);
  await migrate(sessionUrl, {
    ...options,
    async prepare(client) {
      const keyring = await readKeyring(client, settings);
      return { encryptClearUrls: encryptClearUrls(keyring), encryptUrlEchoes: encryptUrlEchoes(keyring) };
    },
  });
}
