import type { ApiKey } from "@/lib/db/generated/client";
import type { Transaction } from "@/lib/db/prisma";
import { notFound } from "@/lib/errors/app-error";
import { pageArguments, toPage, type Page, type PageQuery } from "@/lib/schemas/pages";

/** A tenant's id, or null for the keys of the platform. */
export type KeyOwner = string | null;

export async function listApiKeys(db: Transaction, tenantId: KeyOwner, query: PageQuery): Promise<Page<ApiKey>> {
  return toPage(await db.apiKey.findMany(pageArguments(query, { tenantId })), query);
}

export async function findApiKey(db: Transaction, tenantId: KeyOwner, id: string): Promise<ApiKey> {
  const key = await db.apiKey.findFirst({ where: { id, tenantId } });
  if (!key) throw notFound("API key");
  return key;
}
