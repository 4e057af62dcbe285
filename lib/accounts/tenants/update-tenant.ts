import type { ActorContext } from "@/lib/accounts/access/context";
import { actsForPlatform } from "@/lib/accounts/access/enter-tenant";
import { audit } from "@/lib/accounts/audit/audit";
import { forbidden, invalid, notFound } from "@/lib/foundation/errors";
import { changedFields, refuseUnseenChanges } from "@/lib/foundation/schemas/revisions";
import { claimNames } from "./claim-names";
import { checkDefaultProfile } from "./default-profile";
import { PLATFORM_FIELDS, type TenantView, type UpdateTenantInput } from "./tenant-schemas";
import { byPath, editableFields, toTenantView } from "./view-tenants";

export async function updateTenant(
  ctx: ActorContext,
  id: string,
  { revision, ...input }: UpdateTenantInput,
): Promise<TenantView> {
  const closed = actsForPlatform(ctx.actor) ? [] : PLATFORM_FIELDS.filter((field) => input[field] !== undefined);
  if (closed.length > 0) throw forbidden(`Only the operator or a platform key can set ${closed.join(", ")}.`);

  const tenant = await ctx.db.$transaction(async (tx) => {
    await checkDefaultProfile(tx, input.defaultProfile);
    await tx.$executeRaw`select from hookwright.tenant where id = ${id}::uuid for no key update`;
    const stored = await tx.tenant.findFirst({ where: { id, status: { not: "ERASING" } } });
    if (!stored) throw notFound("tenant");
    const before = editableFields(ctx, stored);
    const after = { ...input, limits: { ...before.limits, ...input.limits } };
    const fields = changedFields(before, after);
    if (fields.length === 0) return stored;
    refuseUnseenChanges(revision, byPath(before), changedFields(byPath(before), byPath(after)));

    const changes: Partial<typeof after> = Object.fromEntries(fields.map((field) => [field, after[field]]));
    const { limits, ...columns } = changes;
    if (stored.isPlatform && changes.externalId) throw invalid({ externalId: "The platform's own tenant has none." });
    await claimNames(tx, changes);
    // The tenant's own people read this entry.
    const details = { ...changes, ...(changes.metadata && { metadata: "changed" }) };
    await audit(tx, { ...ctx, tenant: stored }, "tenant.updated", { kind: "tenant", id, name: stored.slug }, details);
    return tx.tenant.update({ where: { id }, data: { ...columns, ...limits } });
  });
  return toTenantView(ctx, tenant);
}
