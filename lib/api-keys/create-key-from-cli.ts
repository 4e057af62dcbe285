import { SCOPES } from "@/lib/access/permissions";
import { COMMAND_LINE } from "@/lib/audit/audit";
import { AppError } from "@/lib/errors/app-error";
import type { Services } from "@/lib/runtime/services";
import { validate } from "@/lib/schemas/validate";
import { createPlatformKeyInput } from "./api-key-schemas";
import { issueKey } from "./issue-key";

/** With no slug, a platform key. */
export async function createKeyFromCli(
  { db }: Services,
  { tenantSlug, name }: { tenantSlug: string | null; name: string },
): Promise<string> {
  const slug = tenantSlug?.trim().toLowerCase();
  const tenant = slug === undefined ? undefined : await db.tenant.findUnique({ where: { slug } });
  if (tenant === null) {
    const known = await db.tenant.findMany({ orderBy: { slug: "asc" }, take: 20 });
    const hint =
      known.length > 0 ? `Tenants here: ${known.map((each) => each.slug).join(", ")}.` : "Open the set-up link first.";
    throw new AppError("not_found", `No tenant has the slug "${slug}". ${hint}`);
  }
  const input = validate(createPlatformKeyInput, { name });
  return (await issueKey(db, { ...COMMAND_LINE, tenant }, input.name, SCOPES)).key;
}
