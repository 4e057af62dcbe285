import type { Transaction } from "@/lib/foundation/db/prisma";
import type { Services } from "@/lib/runtime/services";

export async function needsSetup(db: Transaction): Promise<boolean> {
  return (await db.user.findFirst({ select: { id: true } })) === null;
}

/** The token derives from the secret key, so every web process prints the same link. The first user ends it. */
export async function pendingSetupLink({ db, settings, keyring }: Services): Promise<string | null> {
  return (await needsSetup(db)) ? `${settings.publicUrl}/setup?token=${keyring.setupToken}` : null;
}
