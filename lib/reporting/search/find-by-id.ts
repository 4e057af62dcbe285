import type { TenantContext } from "@/lib/accounts/access/context";
import type { Permission } from "@/lib/accounts/access/permissions";
import { keysOf } from "@/lib/accounts/api-keys/find-api-keys";
import { lookUpEventType } from "@/lib/configuration/event-types/find-event-types";
import type { Webhook } from "@/lib/foundation/db/generated/client";
import { parsePublicId, publicId } from "@/lib/foundation/ids/public-id";
import { SEARCHED_KINDS, type SearchResult } from "./search-schemas";

type Found = Omit<SearchResult, "kind" | "id">;
type Finder = (ctx: TenantContext, where: { id: string; tenantId: string }) => Promise<Found | null>;

export function foundWebhook({ code, deletedAt }: Webhook): Found {
  return deletedAt ? { label: `${code} (deleted)`, deleted: true } : { label: code };
}

/** What it takes, beside `read`, to list each of these. */
const NEEDS: Partial<Record<SearchResult["kind"], Permission>> = {
  apiKey: "api-keys",
  source: "sources",
  auditEntry: "staff",
  member: "staff",
  invitation: "members",
};

const FINDERS: Record<SearchResult["kind"], Finder> = {
  event: ({ db }, where) =>
    db.event.findFirst({ where, select: { type: true } }).then((row) => row && { label: row.type }),
  delivery: ({ db }, where) => db.delivery.findFirst({ where }).then((row) => row && { label: row.eventType }),
  webhook: ({ db }, where) => db.webhook.findFirst({ where }).then((row) => row && foundWebhook(row)),
  authConfig: ({ db }, where) => db.authConfig.findFirst({ where }).then((row) => row && { label: row.name }),
  apiKey: (ctx, { id }) =>
    ctx.db.apiKey.findFirst({ where: { ...keysOf(ctx), id } }).then((row) => row && { label: row.name }),
  source: ({ db }, where) => db.source.findFirst({ where }).then((row) => row && { label: row.name }),
  async execution({ db }, { id, tenantId }) {
    const row = await db.execution.findFirst({
      where: { id, delivery: { tenantId } },
      select: { attempt: true, deliveryId: true },
    });
    return row && { label: `Attempt ${row.attempt}`, deliveryId: publicId("delivery", row.deliveryId) };
  },
  eventType: ({ db }, { id, tenantId }) =>
    lookUpEventType(db, tenantId, id).then((type) => type && { label: type.name }),
  replay: ({ db }, where) =>
    db.bulkReplay
      .findFirst({ where })
      .then((row) => row && { label: row.kind === "BACKFILL" ? "Backfill" : "Bulk replay" }),
  auditEntry: ({ db }, where) => db.auditEntry.findFirst({ where }).then((row) => row && { label: row.action }),
  member: ({ db }, where) =>
    db.member
      .findFirst({ where })
      .user()
      .then((user) => user && { label: user.email }),
  async invitation({ db }, where) {
    const row = await db.invitation.findFirst({ where: { ...where, expiresAt: { gt: new Date() } } });
    return row && { label: row.email };
  },
  // The list of secrets gives an auth config's id under this prefix too.
  async secret(ctx, where) {
    const row = await ctx.db.signingSecret.findFirst({
      where,
      select: { webhook: { select: { code: true } }, eventType: { select: { name: true } } },
    });
    if (!row) return FINDERS.authConfig(ctx, where);
    if (row.eventType && !ctx.permissions.includes("staff")) return null;
    return { label: row.webhook?.code ?? row.eventType?.name ?? "Automation secret" };
  },
};

/** What the tenant has under this public id, if the caller may see it. */
export async function findById(ctx: TenantContext, text: string): Promise<SearchResult[]> {
  // An id that was copied out of JSON or a log line often has its quotes.
  const bare = text.replace(/^["'`]|["'`],?$/g, "");
  for (const kind of SEARCHED_KINDS) {
    if (!ctx.permissions.includes(NEEDS[kind] ?? "read")) continue;
    const id = parsePublicId(kind, bare);
    const found = id && (await FINDERS[kind](ctx, { id, tenantId: ctx.tenant.id }));
    if (id && found) return [{ kind, id: publicId(kind, id), ...found }];
  }
  return [];
}
