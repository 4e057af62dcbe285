import { SCOPES } from "@/lib/access/permissions";
import { noSuchSlug } from "@/lib/access/slugs";
import { COMMAND_LINE } from "@/lib/audit/audit";
import type { Tenant } from "@/lib/db/generated/client";
import type { Database } from "@/lib/db/prisma";
import { AppError } from "@/lib/errors/app-error";
import type { Services } from "@/lib/runtime/services";
import { validate } from "@/lib/schemas/validate";
import { createPlatformKeyInput } from "./api-key-schemas";
import { issueKey } from "./issue-key";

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
