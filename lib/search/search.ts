import { z } from "zod";
import type { TenantContext } from "@/lib/access/context";
import { literally, type Database } from "@/lib/db/prisma";
import { parsePublicId, publicId } from "@/lib/ids/public-id";

const KINDS = ["event", "delivery", "execution", "webhook", "authConfig", "apiKey", "source"] as const;

export const searchResultSchema = z
  .object({
    kind: z.enum(KINDS),
    id: z.string(),
    label: z.string(),
    deliveryId: z.string().optional().meta({ description: "The delivery that an execution belongs to." }),
  })
  .meta({ id: "SearchResult" });

type SearchResult = z.output<typeof searchResultSchema>;
type Found = Pick<SearchResult, "label" | "deliveryId"> | null;

const BY_ID: Record<SearchResult["kind"], (db: Database, where: { id: string; tenantId: string }) => Promise<Found>> = {
  event: (db, where) => db.event.findFirst({ where, select: { type: true } }).then((row) => row && { label: row.type }),
  delivery: (db, where) => db.delivery.findFirst({ where }).then((row) => row && { label: row.eventType }),
  webhook: (db, where) =>
    db.webhook.findFirst({ where: { ...where, deletedAt: null } }).then((row) => row && { label: row.code }),
  authConfig: (db, where) => db.authConfig.findFirst({ where }).then((row) => row && { label: row.name }),
  apiKey: (db, where) => db.apiKey.findFirst({ where }).then((row) => row && { label: row.name }),
  source: (db, where) => db.source.findFirst({ where }).then((row) => row && { label: row.name }),
  async execution(db, { id, tenantId }) {
    const row = await db.execution.findFirst({
      where: { id, delivery: { tenantId } },
      select: { attempt: true, deliveryId: true },
    });
    return row && { label: `Attempt ${row.attempt}`, deliveryId: publicId("delivery", row.deliveryId) };
  },
};

async function findById({ db, tenant }: TenantContext, text: string): Promise<SearchResult[]> {
  // An id that was copied out of JSON or a log line often has its quotes.
  const bare = text.replace(/^["'`]|["'`],?$/g, "");
  for (const kind of KINDS) {
    const id = parsePublicId(kind, bare);
    const found = id && (await BY_ID[kind](db, { id, tenantId: tenant.id }));
    if (id && found) return [{ kind, id: publicId(kind, id), ...found }];
  }
  return [];
}

/** What the tenant has under this id, idempotency key or start of a webhook's code. */
export async function search(ctx: TenantContext, text: string): Promise<SearchResult[]> {
  const tenantId = ctx.tenant.id;
  const code = { startsWith: literally(text), mode: "insensitive" } as const;
  const [byId, events, webhooks] = await Promise.all([
    findById(ctx, text),
    ctx.db.event.findMany({ where: { tenantId, idempotencyKey: text }, select: { id: true, type: true } }),
    ctx.db.webhook.findMany({ where: { tenantId, code, deletedAt: null }, orderBy: { code: "asc" }, take: 5 }),
  ]);
  return [
    ...byId,
    ...events.map(({ id, type }) => ({ kind: "event", id: publicId("event", id), label: type }) as const),
    ...webhooks.map(({ id, code }) => ({ kind: "webhook", id: publicId("webhook", id), label: code }) as const),
  ];
}
