import { AREAS, type Area, type Scope } from "@/lib/accounts/access/permissions";
import { audit, type Author } from "@/lib/accounts/audit/audit";
import type { Database } from "@/lib/foundation/db/prisma";
import { hashToken, newToken } from "@/lib/foundation/encryption/tokens";
import { newId } from "@/lib/foundation/ids/ulid";
import { toKeyView, type KeyView } from "./find-api-keys";

const KEY_PREFIX = "hw_sk_";

export type IssuedKey = KeyView & { key: string };

/** Makes a key in the author's tenant, or a platform key if the author acts in none. */
export function issueKey(
  db: Database,
  author: Author,
  name: string,
  scopes: readonly Scope[],
  areas: readonly Area[] = AREAS,
): Promise<IssuedKey> {
  const key = KEY_PREFIX + newToken();
  return db.$transaction(async (tx) => {
    const stored = await tx.apiKey.create({
      data: {
        id: newId(),
        tenantId: author.tenant?.id,
        name,
        keyHash: hashToken(key),
        prefix: key.slice(0, KEY_PREFIX.length + 4),
        scopes: [...scopes],
        areas: [...areas],
      },
    });
    await audit(tx, author, "api_key.created", { kind: "apiKey", id: stored.id, name }, { scopes: stored.scopes });
    return { ...toKeyView(stored), key };
  });
}
