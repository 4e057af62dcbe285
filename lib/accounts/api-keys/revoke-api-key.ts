import { audit, type Author } from "@/lib/accounts/audit/audit";
import type { Database } from "@/lib/foundation/db/prisma";
import { findApiKey, type KeyFilter } from "./find-api-keys";

/** A platform key's portal links and sessions end with it, since each use of one reads the key. */
export async function revokeApiKey(db: Database, author: Author, among: KeyFilter, id: string): Promise<void> {
  await db.$transaction(async (tx) => {
    const { name } = await findApiKey(tx, among, id);
    const { count } = await tx.apiKey.updateMany({ where: { id, revokedAt: null }, data: { revokedAt: new Date() } });
    if (count > 0) await audit(tx, author, "api_key.revoked", { kind: "apiKey", id, name });
  });
}
