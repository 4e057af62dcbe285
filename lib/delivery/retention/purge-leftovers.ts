import type { Services } from "@/lib/runtime/services";

const NOTICE_DAYS = 90;
/** For so long, an expired link still knows the way back to the vendor. */
const PORTAL_LINK_DAYS = 7;

const daysAgo = (days: number): Date => new Date(Date.now() - days * 86_400_000);

/** Across tenants: all that has expired, old notices and old replays. The audit log is kept for ever. */
export async function purgeLeftovers({ db }: Services): Promise<void> {
  const expired = { where: { expiresAt: { lt: new Date() } } };
  await db.consoleSession.deleteMany(expired);
  await db.passwordReset.deleteMany(expired);
  await db.invitation.deleteMany(expired);
  await db.mailFailure.deleteMany(expired);
  await db.idempotentRequest.deleteMany(expired);

  await db.portalLink.deleteMany({ where: { expiresAt: { lt: daysAgo(PORTAL_LINK_DAYS) } } });

  const longAgo = { lt: daysAgo(NOTICE_DAYS) };
  await db.notification.deleteMany({ where: { updatedAt: longAgo } });
  await db.bulkReplay.deleteMany({ where: { finishedAt: longAgo } });
}
