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
  return { ...toPage(await wordNotifications(pool, rows, { tenantSlug: tenant.slug, forStaff }), query), unread };
}
