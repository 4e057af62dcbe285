import { z } from "zod";
import type { Database } from "@/lib/db/prisma";
import { idOf, text, timestamp } from "@/lib/schemas/fields";
import { pageArguments, pageQuery, toPage, type Page } from "@/lib/schemas/pages";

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
  db: Database,
  tenantId: string | null,
  query: z.output<typeof auditQuery>,
): Promise<Page<AuditEntryView>> {
  const rows = await db.auditEntry.findMany(pageArguments(query, { tenantId, action: { startsWith: query.action } }));
  return toPage(rows as AuditEntryView[], query);
}
