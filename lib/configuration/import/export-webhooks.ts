import { CUSTOMERS } from "@/lib/accounts/access/find-tenant";
import type { StoredUrl } from "@/lib/foundation/db/generated/client";
import { unlessUnreadable } from "@/lib/foundation/encryption/keyring";
import { openUrl } from "@/lib/foundation/encryption/stored-urls";
import { toPage, type Page, type PageQuery } from "@/lib/foundation/schemas/pages";
import type { Services } from "@/lib/runtime/services";
import type { ExportedRow } from "./import-schemas";

/** Across tenants, for the platform: the customers' webhooks that have a URL, oldest first. A page may be short. */
export async function exportWebhooks({ db, keyring }: Services, query: PageQuery): Promise<Page<ExportedRow>> {
  const webhooks = await db.webhook.findMany({
    where: { id: { gt: query.cursor }, deletedAt: null, urlId: { not: null } },
    include: { url: true },
    orderBy: { id: "asc" },
    take: query.limit + 1,
  });
  const tenants = await db.tenant.findMany({
    where: { id: { in: webhooks.map(({ tenantId }) => tenantId) }, ...CUSTOMERS },
    select: { id: true, slug: true, externalId: true, name: true },
  });
  const byId = new Map(tenants.map((tenant) => [tenant.id, tenant]));
  const { data, nextCursor } = toPage(webhooks, query);
  const rows = data.flatMap(({ tenantId, code, url, events, profile, status, description }) => {
    const owner = byId.get(tenantId);
    if (!owner) return [];
    const tenant = owner.externalId === null ? owner.slug : `external:${owner.externalId}`;
    // An import refuses an empty URL, where it would take the origin for the whole.
    const whole = unlessUnreadable(
      () => openUrl(keyring, url as StoredUrl),
      () => "",
    );
    return { tenant, code, url: whole, events, profile, status, description, tenantName: owner.name };
  });
  return { data: rows, nextCursor };
}
