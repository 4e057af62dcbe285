import type { TenantContext } from "@/lib/accounts/access/context";
import { PROFILES_LOCK } from "@/lib/accounts/tenants/default-profile";
import { sharedAdvisoryLock, type Transaction } from "@/lib/foundation/db/prisma";

/** SQL that has workers read again the configuration of the tenants that meet the condition. */
export function raiseVersion(condition: string): string {
  return `update hookwright.tenant set configuration_version = configuration_version + 1 where ${condition}`;
}

/**
 * The transaction for any change to webhooks, auth configs or secrets. Raising the tenant's version makes such changes
 * take turns, which the rules that span rows need, and tells workers to read again before they send anything newer.
 */
export function changeConfiguration<Result>(
  ctx: TenantContext,
  change: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  return ctx.db.$transaction(async (tx) => {
    await sharedAdvisoryLock(tx, PROFILES_LOCK);
    await tx.$executeRawUnsafe(raiseVersion("id = $1::uuid"), ctx.tenant.id);
    return change(tx);
  });
}
