import type { TenantContext } from "@/lib/accounts/access/context";
import { pageArguments, toPage, type PageQuery } from "@/lib/foundation/schemas/pages";
import type { NotificationPage } from "./notification-schemas";
import { WITH_SUBJECT, wordNotifications } from "./word-notification";

export async function listNotifications(ctx: TenantContext, query: PageQuery): Promise<NotificationPage> {
  const { db, pool, tenant } = ctx;
  const forStaff = ctx.permissions.includes("staff");
  // A notice about an event type is about its refresh secret.
  const visible = { tenantId: tenant.id, ...(!forStaff && { eventTypeId: null }) };
  const [rows, unread] = await Promise.all([
    db.notification.findMany({ ...pageArguments(query, visible), include: WITH_SUBJECT }),
    db.notification.count({ where: { ...visible, readAt: null } }),
  ]);
  const reader = { tenantSlug: tenant.slug, forStaff, inPortal: ctx.actor.kind === "portal" };
  return { ...toPage(await wordNotifications(pool, rows, reader), query), unread };
}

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
