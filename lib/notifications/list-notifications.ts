import type { TenantContext } from "@/lib/access/context";
import { pageArguments, toPage, type PageQuery } from "@/lib/schemas/pages";
import type { NotificationPage } from "./notification-schemas";
import { WITH_SUBJECT, wordNotification } from "./word-notification";

export async function listNotifications({ db, tenant }: TenantContext, query: PageQuery): Promise<NotificationPage> {
  const [rows, unread] = await Promise.all([
    db.notification.findMany({ ...pageArguments(query, { tenantId: tenant.id }), include: WITH_SUBJECT }),
    db.notification.count({ where: { tenantId: tenant.id, readAt: null } }),
  ]);
  return {
    ...toPage(
      rows.map((row) => ({ ...row, ...wordNotification(row, tenant.slug) })),
      query,
    ),
    unread,
  };
}
