import type { TenantContext } from "@/lib/accounts/access/context";
import { literally } from "@/lib/foundation/db/prisma";
import { publicId } from "@/lib/foundation/ids/public-id";
import { findById, foundWebhook } from "./find-by-id";
import type { SearchResult } from "./search-schemas";

/** What the tenant has under this id, idempotency key or start of a webhook's code. */
export async function search(ctx: TenantContext, text: string): Promise<SearchResult[]> {
  const tenantId = ctx.tenant.id;
  const code = { startsWith: literally(text), mode: "insensitive" } as const;
  const [byId, events, webhooks] = await Promise.all([
    findById(ctx, text),
    ctx.db.event.findMany({ where: { tenantId, idempotencyKey: text }, select: { id: true, type: true } }),
    ctx.db.webhook.findMany({
      where: { tenantId, code },
      orderBy: [{ deletedAt: { sort: "desc", nulls: "first" } }, { code: "asc" }],
      take: 5,
    }),
  ]);
  return [
    ...byId,
    ...events.map(({ id, type }) => ({ kind: "event", id: publicId("event", id), label: type }) as const),
    ...webhooks.map((row) => ({ kind: "webhook", id: publicId("webhook", row.id), ...foundWebhook(row) }) as const),
  ];
}
