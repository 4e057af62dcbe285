import type { TenantContext } from "@/lib/accounts/access/context";
import type { ApiKey, Prisma } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { notFound } from "@/lib/foundation/errors";
import { pageArguments, toPage, type Page, type PageQuery } from "@/lib/foundation/schemas/pages";

export type KeyView = ApiKey & { madeInPortal: boolean };

/** The keys that a caller may see and revoke. */
export type KeyFilter = Pick<Prisma.ApiKeyWhereInput, "NOT"> & { tenantId: string | null };

export const PLATFORM_KEYS: KeyFilter = { tenantId: null };

/** A portal reaches only the keys that were made in one. The platform publishes with the others. */
export function keysOf({ tenant, permissions }: TenantContext): KeyFilter {
  return { tenantId: tenant.id, NOT: permissions.includes("staff") ? undefined : { areas: { has: "staff" } } };
}

export function toKeyView(key: ApiKey): KeyView {
  return { ...key, madeInPortal: !key.areas.includes("staff") };
}

export async function listApiKeys(db: Transaction, among: KeyFilter, query: PageQuery): Promise<Page<KeyView>> {
  return toPage((await db.apiKey.findMany(pageArguments(query, among))).map(toKeyView), query);
}

export async function findApiKey(db: Transaction, among: KeyFilter, id: string): Promise<KeyView> {
  const key = await db.apiKey.findFirst({ where: { ...among, id } });
  if (!key) throw notFound("API key");
  return toKeyView(key);
}
