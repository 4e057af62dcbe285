import { SCOPES } from "@/lib/accounts/access/permissions";
import { noSuchSlug } from "@/lib/accounts/access/slugs";
import { COMMAND_LINE } from "@/lib/accounts/audit/audit";
import type { Tenant } from "@/lib/foundation/db/generated/client";
import type { Database } from "@/lib/foundation/db/prisma";
import { AppError } from "@/lib/foundation/errors";
import { validate } from "@/lib/foundation/schemas/validate";
import type { Services } from "@/lib/runtime/services";
import { createPlatformKeyInput } from "./api-key-schemas";
import { issueKey } from "./change-api-keys";

async function findTenant(db: Database, slug: string): Promise<Tenant> {
  const tenant = await db.tenant.findUnique({ where: { slug } });
  if (tenant) return tenant;
  const known = await db.tenant.findMany({ orderBy: { slug: "asc" }, take: 20 });
  const hint =
    known.length > 0 ? `Tenants here: ${known.map((each) => each.slug).join(", ")}.` : "Open the set-up link first.";
  throw new AppError("not_found", `${noSuchSlug(slug)} ${hint}`);
}

/** With no slug, a platform key. */
export async function createKeyFromCli(
  { db }: Services,
  { tenantSlug, name }: { tenantSlug: string | null; name: string },
): Promise<string> {
  const tenant = tenantSlug === null ? undefined : await findTenant(db, tenantSlug);
  const input = validate(createPlatformKeyInput, { name });
  return (await issueKey(db, { ...COMMAND_LINE, tenant }, input.name, SCOPES)).key;
}
