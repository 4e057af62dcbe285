import type { TenantContext } from "@/lib/accounts/access/context";
import { AREAS, SCOPES, type Area, type Permission, type Scope } from "@/lib/accounts/access/permissions";
import { audit, type Author } from "@/lib/accounts/audit/audit";
import type { Database, Transaction } from "@/lib/foundation/db/prisma";
import { hashToken, newToken } from "@/lib/foundation/encryption/tokens";
import { forbidden } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import { KEY_PREFIX, type CreateApiKeyInput } from "./api-key-schemas";
import { findApiKey, toKeyView, type KeyFilter, type KeyView } from "./find-api-keys";

export type IssuedKey = KeyView & { key: string };

interface NewKey {
  name: string;
  scopes: readonly Scope[];
  areas?: readonly Area[];
  /** One that was brought along and checked. */
  key?: string;
}

export async function insertKey(
  tx: Transaction,
  author: Author,
  { name, scopes, areas = AREAS, key = KEY_PREFIX + newToken() }: NewKey,
): Promise<IssuedKey> {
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
}

/** Makes a key in the author's tenant, or a platform key if the author acts in none. */
export function issueKey(
  db: Database,
  author: Author,
  name: string,
  scopes: readonly Scope[],
  areas?: readonly Area[],
): Promise<IssuedKey> {
  return db.$transaction((tx) => insertKey(tx, author, { name, scopes, areas }));
}

/** A key can do no more than its maker, so what a portal link allows also bounds every key that descends from it. */
export function createApiKey(ctx: TenantContext, input: CreateApiKeyInput): Promise<IssuedKey> {
  const has = (permission: Permission): boolean => ctx.permissions.includes(permission);
  const { name, scopes = SCOPES.filter(has) } = input;
  const beyond = scopes.filter((scope) => !has(scope));
  if (beyond.length > 0) throw forbidden(`A key can't have scopes that its maker lacks: ${beyond.join(", ")}.`);
  return issueKey(ctx.db, ctx, name, scopes, AREAS.filter(has));
}

/** A platform key's portal links and sessions end with it, since each use of one reads the key. */
export async function revokeApiKey(db: Database, author: Author, among: KeyFilter, id: string): Promise<void> {
  await db.$transaction(async (tx) => {
    const { name } = await findApiKey(tx, among, id);
    const { count } = await tx.apiKey.updateMany({ where: { id, revokedAt: null }, data: { revokedAt: new Date() } });
    if (count > 0) await audit(tx, author, "api_key.revoked", { kind: "apiKey", id, name });
  });
}
