import type { Tenant } from "@/lib/foundation/db/generated/client";
import { queueMail, type Mail } from "@/lib/foundation/mail/queue-mail";
import type { Services } from "@/lib/runtime/services";
import { WITH_SUBJECT, wordNotifications, type NotificationRow } from "./word-notification";

const AT_ONCE = 500;

/** Staff can follow a link to the console. A contact has no account there, and isn't told what a portal wouldn't show. */
async function digestFor(
  { pool, settings }: Services,
  tenant: Tenant,
  rows: NotificationRow[],
  forStaff: boolean,
): Promise<Omit<Mail, "to"> | undefined> {
  const visible = forStaff ? rows : rows.filter(({ eventTypeId }) => eventTypeId === null);
  const notices = await wordNotifications(pool, visible, { tenantSlug: tenant.slug, forStaff });
  if (!notices[0]) return undefined;
  const more = notices.length > 1 ? `, and ${notices.length - 1} more` : "";
  const paragraphs = notices.map(({ title, message, path }) =>
    [title, message, ...(forStaff ? [settings.publicUrl + path] : [])].join("\n"),
  );
  const why = forStaff
    ? `an owner or admin of ${tenant.name} on Hookwright`
    : `a contact for ${tenant.name}'s webhooks`;
  return {
    subject: `[${tenant.name}] ${notices[0].title}${more}`,
    text: [...paragraphs, `You get this as ${why}.\n`].join("\n\n"),
  };
}

/**
 * Queues each new notice for its tenant's owners, admins and contacts, once. Notices that arose together make one
 * e-mail, so an outage behind 200 webhooks isn't 200 of them. Dead letters are told in the console alone.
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
      where: { id: { in: [...byTenant.keys()] }, status: { not: "ERASING" } },
      include: { members: { where: { role: { not: "VIEWER" } }, select: { user: { select: { email: true } } } } },
    });
    const mails: Mail[] = [];
    for (const tenant of tenants) {
      const staff = tenant.members.map(({ user }) => user.email);
      const contacts = tenant.contactEmails.filter((email) => !staff.includes(email));
      for (const readers of [staff, contacts].filter(({ length }) => length > 0)) {
        const mail = await digestFor(services, tenant, byTenant.get(tenant.id) ?? [], readers === staff);
        if (mail) mails.push(...readers.map((to) => ({ ...mail, tenantId: tenant.id, to })));
      }
    }
    await queueMail(tx, services, mails);
  });
}
