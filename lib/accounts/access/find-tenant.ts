import type { Prisma, Tenant } from "@/lib/foundation/db/generated/client";
import { statement, type Sql } from "@/lib/foundation/db/statement";

/** The tenants that lists show: neither the operator's own nor one that was deleted. */
export const CUSTOMERS = { isPlatform: false, status: { not: "ERASING" } } satisfies Prisma.TenantWhereInput;

/** The row `t` as a `Tenant`. */
export const TENANT_COLUMNS = `t.id, t.slug, t.name, t.brand, t.default_profile as "defaultProfile",
  t.api_version as "apiVersion", t.created_at as "createdAt", t.external_id as "externalId", t.metadata,
  t.contact_emails as "contactEmails", t.retention_days as "retentionDays", t.status, t.max_webhooks as "maxWebhooks",
  t.max_events_per_second as "maxEventsPerSecond", t.max_bytes_per_day as "maxBytesPerDay",
  t.is_platform as "isPlatform", t.version`;

const selectNamedTenant = statement<[name: string], Tenant>(
  "select-named-tenant",
  `select ${TENANT_COLUMNS} from hookwright.tenant t where t.id = (select hookwright.tenant_named($1))`,
);

/** By its slug, its id or `external:ID`. It checks nobody's access. */
export async function findTenant(sql: Sql, name: string): Promise<Tenant | undefined> {
  // PostgreSQL refuses NUL in text.
  return name.includes("\0") ? undefined : (await selectNamedTenant(sql, name))[0];
}
