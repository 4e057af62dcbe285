import type { TenantContext } from "@/lib/accounts/access/context";

/** A notice is the tenant's, so one admin's reading marks it for all. The next dead letter then opens a new one. */
export async function markRead({ db, tenant, permissions }: TenantContext, ids: string[] | null): Promise<void> {
  // Locked in the order that the recorder uses.
  await db.$executeRaw`
    update hookwright.notification set read_at = now()
    where id in (
      select id from hookwright.notification
      where tenant_id = ${tenant.id}::uuid and read_at is null and (${ids === null} or id = any(${ids ?? []}::uuid[]))
        and (${permissions.includes("staff")} or event_type_id is null)
      order by webhook_id
      for no key update)`;
}
