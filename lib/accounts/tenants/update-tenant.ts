import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import type { Tenant } from "@/lib/foundation/db/generated/client";
import { advisoryLock } from "@/lib/foundation/db/prisma";
import {
  changedFields,
  refuseUnseenChanges,
  revisionOf,
  type EditableFields,
} from "@/lib/foundation/schemas/revisions";
import type { TenantView, UpdateTenantInput } from "./tenant-schemas";

function editableFields({ name, brand, defaultProfile, apiVersion }: Tenant): EditableFields {
  return { name, brand, defaultProfile, apiVersion };
}

export function toTenantView(tenant: Tenant): TenantView {
  return { ...tenant, revision: revisionOf(editableFields(tenant)) };
}

export function updateTenant(ctx: TenantContext, { revision, ...input }: UpdateTenantInput): Promise<TenantView> {
  const { id, slug } = ctx.tenant;
  return ctx.db.$transaction(async (tx) => {
    await advisoryLock(tx, `tenant:${id}`);
    const before = await tx.tenant.findUniqueOrThrow({ where: { id } });
    const fields = changedFields(before, input);
    if (fields.length === 0) return toTenantView(before);
    refuseUnseenChanges(revision, editableFields(before), fields);
    const data = Object.fromEntries(fields.map((field) => [field, input[field]]));
    await audit(tx, ctx, "tenant.updated", { kind: "tenant", id, name: slug }, data);
    return toTenantView(await tx.tenant.update({ where: { id }, data }));
  });
}
