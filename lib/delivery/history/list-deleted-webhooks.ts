import type { TenantContext } from "@/lib/accounts/access/context";
import { pageArguments, toPage, type Page, type PageQuery } from "@/lib/foundation/schemas/pages";
import type { DeletedWebhook } from "./delivery-schemas";

export async function listDeletedWebhooks(
  { db, tenant }: TenantContext,
  query: PageQuery,
): Promise<Page<DeletedWebhook>> {
  const rows = await db.webhook.findMany({
    ...pageArguments(query, { tenantId: tenant.id, deletedAt: { not: null } }),
    select: { id: true, code: true, description: true, deletedAt: true },
  });
  return toPage(rows as DeletedWebhook[], query);
}
