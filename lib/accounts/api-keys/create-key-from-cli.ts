import { CUSTOMERS, findTenant } from "@/lib/accounts/access/find-tenant";
import { SCOPES } from "@/lib/accounts/access/permissions";
import { noSuchTenant } from "@/lib/accounts/access/tenant-names";
import { COMMAND_LINE } from "@/lib/accounts/audit/audit";
import type { Tenant } from "@/lib/foundation/db/generated/client";
import { AppError } from "@/lib/foundation/errors";
import { validate } from "@/lib/foundation/schemas/validate";
import type { Services } from "@/lib/runtime/services";
import { createPlatformKeyInput } from "./api-key-schemas";
import { issueKey } from "./change-api-keys";

async function requireTenant({ db, pool }: Services, name: string): Promise<Tenant> {
  const tenant = await findTenant(pool, name);
  if (tenant) return tenant;
  const known = await db.tenant.findMany({ where: CUSTOMERS, orderBy: { slug: "asc" }, take: 20 });
  const hint =
    known.length > 0 ? `Tenants here: ${known.map((each) => each.slug).join(", ")}.` : "Open the set-up link first.";
  throw new AppError("not_found", `${noSuchTenant(name)} ${hint}`);
}

/** With no tenant, a platform key. */
export async function createKeyFromCli(
  services: Services,
  { tenantName, name }: { tenantName: string | null; name: string },
): Promise<string> {
  const tenant = tenantName === null ? undefined : await requireTenant(services, tenantName);
  const input = validate(createPlatformKeyInput, { name });
  return (await issueKey(services.db, { ...COMMAND_LINE, tenant }, input.name, SCOPES)).key;
}
