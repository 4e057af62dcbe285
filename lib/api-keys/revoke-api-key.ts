import { audit, type Author } from "@/lib/audit/audit";
import type { Database } from "@/lib/db/prisma";
import { findApiKey } from "./find-api-keys";

/** Revokes a key of the author's tenant, or a platform key if the author acts in none. */
export async function revokeApiKey(db: Database, author: Author, id: string): Promise<void> {
  await db.$transaction(async (tx) => {
    const { name } = await findApiKey(tx, author.tenant?.id ?? null, id);
    const { count } = await tx.apiKey.updateMany({ where: { id, revokedAt: null }, data: { revokedAt: new Date() } });
    if (count > 0) await audit(tx, author, "api_key.revoked", { kind: "apiKey", id, name });
  });
}
