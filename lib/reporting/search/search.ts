import type { TenantContext } from "@/lib/accounts/access/context";
import type { EventSummary } from "@/lib/delivery/history/event-schemas";
import type { SearchedPage } from "@/lib/delivery/history/search-schemas";
import { listEvents } from "@/lib/delivery/history/view-events";
import { literally } from "@/lib/foundation/db/prisma";
import { publicId } from "@/lib/foundation/ids/public-id";
import { findById, foundWebhook } from "./find-by-id";
import type { SearchResult } from "./search-schemas";

const OF_EACH_KIND = 5;
/** Somebody is typing. The list of events looks for longer. */
const SEARCH_MS = 300;

function foundEvents({ data }: SearchedPage<EventSummary>, foundBy: SearchResult["foundBy"]): SearchResult[] {
  return data.map(({ id, type, createdAt }) => ({
    kind: "event",
    id: publicId("event", id),
    label: type,
    foundBy,
    createdAt,
  }));
}

async function findWebhooks({ db, tenant }: TenantContext, text: string): Promise<SearchResult[]> {
  const webhooks = await db.webhook.findMany({
    where: { tenantId: tenant.id, code: { startsWith: literally(text), mode: "insensitive" } },
    orderBy: [{ deletedAt: { sort: "desc", nulls: "first" } }, { code: "asc" }],
    take: OF_EACH_KIND,
  });
  return webhooks.map((row) => ({ kind: "webhook", id: publicId("webhook", row.id), ...foundWebhook(row) }));
}

/**
 * What the tenant has under this id or idempotency key. Unless it is an id, also under this tag or start of a webhook's
 * code, and the newest events that hold the text. The cursor is one for the list of events, with the text as `q`.
 */
export async function search(ctx: TenantContext, text: string): Promise<SearchedPage<SearchResult>> {
  const [byId, byKey] = await Promise.all([findById(ctx, text), listEvents(ctx, { idempotencyKey: text, limit: 1 })]);
  const exact = [...byId, ...foundEvents(byKey, "idempotencyKey")];
  if (byId.length > 0) return { data: exact, nextCursor: null, searchedBackTo: null };

  const [byTag, webhooks, byText] = await Promise.all([
    listEvents(ctx, { tag: text, limit: OF_EACH_KIND }),
    findWebhooks(ctx, text),
    listEvents(ctx, { q: text, limit: OF_EACH_KIND }, SEARCH_MS),
  ]);
  const all = [...exact, ...foundEvents(byTag, "tag"), ...webhooks, ...foundEvents(byText, "text")];
  return { ...byText, data: all.filter(({ id }, index) => all.findIndex((first) => first.id === id) === index) };
}
