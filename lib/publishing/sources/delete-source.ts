import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { takeTurn } from "@/lib/foundation/db/prisma";
import { findSource, sourceAsTarget } from "./find-source";

/** The events that it published stay. */
export function deleteSource(ctx: TenantContext, id: string): Promise<void> {
  return ctx.db.$transaction(async (tx) => {
    await takeTurn(tx, `source:${id}`);
    const source = await findSource(tx, ctx.tenant.id, id);
    await tx.source.delete({ where: { id } });
    await audit(tx, ctx, "source.deleted", sourceAsTarget(source));
  });
}
