import { z } from "zod";
import type { ActorContext, TenantContext } from "@/lib/accounts/access/context";
import { showUrl } from "@/lib/foundation/encryption/stored-urls";
import { idOf, text, timestamp } from "@/lib/foundation/schemas/fields";
import { pageArguments, pageQuery, toPage, type Page } from "@/lib/foundation/schemas/pages";

export const auditEntrySchema = z
  .object({
    id: idOf("auditEntry"),
    actorType: z.string().meta({ description: "user, portal, tenant-key, platform-key or command-line." }),
    actorId: z.string().nullable(),
    actorName: z.string(),
    address: z.string().nullable(),
    action: z.string().meta({ examples: ["webhook.secret_revealed"] }),
    targetId: z.string().nullable(),
    targetName: z.string().nullable(),
    details: z.record(z.string(), z.unknown()),
    createdAt: timestamp,
  })
  .meta({ id: "AuditEntry" });

export const auditQuery = pageQuery.extend({
  action: text(100)
    .toLowerCase()
    .regex(/^[a-z_.]*$/, "Use letters, _ and dots.")
    .optional()
    .meta({ description: "An action, or its start, such as `webhook.`." }),
});

type AuditEntryView = z.output<typeof auditEntrySchema>;

/** With no tenant, the entries about the installation itself. */
export async function listAuditLog(
  ctx: ActorContext | TenantContext,
  query: z.output<typeof auditQuery>,
): Promise<Page<AuditEntryView>> {
  const where = { tenantId: "tenant" in ctx ? ctx.tenant.id : null, action: { startsWith: query.action } };
  const entries = (await ctx.db.auditEntry.findMany(pageArguments(query, where))) as AuditEntryView[];
  return toPage("tenant" in ctx ? await withUrls(ctx, entries) : entries, query);
}

/** Undoes `urlDetails`. */
async function withUrls(ctx: TenantContext, entries: AuditEntryView[]): Promise<AuditEntryView[]> {
  const ids = entries.flatMap(({ details }) => (details.urlId as string | undefined) ?? []);
  const urls = await ctx.db.storedUrl.findMany({ where: { id: { in: ids } } });
  return entries.map(({ details: { urlId, ...details }, ...entry }) => {
    const url = urls.find(({ id }) => id === urlId);
    return {
      ...entry,
      details: url ? { ...details, ["url" in details ? "url" : "refreshUrl"]: showUrl(ctx, url) } : details,
    };
  });
}
