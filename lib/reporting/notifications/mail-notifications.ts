import type { Tenant } from "@/lib/foundation/db/generated/client";
import { queueMail, type Mail } from "@/lib/foundation/mail/queue-mail";
import type { Services } from "@/lib/runtime/services";
import { WITH_SUBJECT, wordNotifications, type WordedNotification } from "./word-notification";

const AT_ONCE = 500;

function digest(publicUrl: string, tenant: Tenant, notices: WordedNotification[]): Omit<Mail, "to"> {
  const more = notices.length > 1 ? `, and ${notices.length - 1} more` : "";
  const paragraphs = notices.map(({ title, message, path }) => `${title}\n${message}\n${publicUrl}${path}`);
  return {
    subject: `[${tenant.name}] ${notices[0]?.title}${more}`,
    text: [...paragraphs, `You get this as an owner or admin of ${tenant.name} on Hookwright.\n`].join("\n\n"),
  };
}

/**
 * Queues each new notice for its tenant's owners and admins, once. Notices that arose together make one e-mail, so an
 * outage behind 200 webhooks isn't 200 of them. Dead letters are told in the console alone.
 */
export async function mailNotifications(services: Services): Promise<void> {
  await services.db.$transaction(async (tx) => {
    const taken = await tx.$queryRaw<{ id: string }[]>`
      update hookwright.notification set mailed_at = now()
      where id = any(array(
        select id from hookwright.notification where mailed_at is null and kind <> 'dead_letters'
        order by id limit ${AT_ONCE} for no key update skip locked))
      returning id::text`;
    if (taken.length === 0) return;

    const rows = await tx.notification.findMany({
      where: { id: { in: taken.map(({ id }) => id) } },
      include: WITH_SUBJECT,
      orderBy: { id: "asc" },
    });
    const byTenant = Map.groupBy(rows, ({ tenantId }) => tenantId);
    const tenants = await tx.tenant.findMany({
      where: { id: { in: [...byTenant.keys()] } },
      include: { members: { where: { role: { not: "VIEWER" } }, select: { user: { select: { email: true } } } } },
    });
    const mails: Mail[] = [];
    for (const tenant of tenants) {
      const reader = { tenantSlug: tenant.slug, forStaff: true };
      const notices = await wordNotifications(services.pool, byTenant.get(tenant.id) ?? [], reader);
      const mail = digest(services.settings.publicUrl, tenant, notices);
      mails.push(...tenant.members.map(({ user }) => ({ ...mail, to: user.email })));
    }
    await queueMail(tx, services, mails);
  });
}
