import type { Database } from "@/lib/foundation/db/prisma";
import { StartupError } from "@/lib/foundation/errors";
import type { Keyring } from "./keyring";

/** The first process to open a database marks it with its key. One with another key would write secrets nobody can read. */
export async function claimDatabase(db: Database, keyring: Keyring): Promise<void> {
  await db.installation.createMany({ data: { keyId: keyring.keyId }, skipDuplicates: true });
  requireSameKey(await db.installation.findFirstOrThrow(), keyring);
}

export function requireSameKey({ keyId }: { keyId: string }, keyring: Keyring): void {
  if (keyId !== keyring.keyId) {
    throw new StartupError(
      "HOOKWRIGHT_SECRET_KEY doesn't match this database: its secrets were encrypted with another key. " +
        "Set the key that it was first started with.",
    );
  }
}
