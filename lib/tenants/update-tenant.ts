import type { TenantContext } from "@/lib/access/context";
import { audit } from "@/lib/audit/audit";
import type { Tenant } from "@/lib/db/generated/client";
import type { UpdateTenantInput } from "./tenant-schemas";

export function updateTenant(ctx: TenantContext, input: UpdateTenantInput): Promise<Tenant> {
  const { id, slug } = ctx.tenant;
  return ctx.db.$transaction(async (tx) => {
    await audit(tx, ctx, "tenant.updated", { kind: "tenant", id, name: slug }, input);
    return tx.tenant.update({ where: { id }, data: input });
  });
}
