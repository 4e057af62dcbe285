import type { Services } from "@/lib/runtime/services";

const NOTICE_DAYS = 90;

/** Across tenants: all that has expired, old notices and old replays. The audit log is kept for ever. */
export async function purgeLeftovers({ db }: Services): Promise<void> {
  const expired = { where: { expiresAt: { lt: new Date() } } };
  await db.consoleSession.deleteMany(expired);
  await db.passwordReset.deleteMany(expired);
  await db.invitation.deleteMany(expired);
  await db.portalLink.deleteMany(expired);
  await db.mailFailure.deleteMany(expired);
  await db.idempotentRequest.deleteMany(expired);

  const longAgo = { lt: new Date(Date.now() - NOTICE_DAYS * 86_400_000) };
  await db.notification.deleteMany({ where: { updatedAt: longAgo } });
  await db.bulkReplay.deleteMany({ where: { finishedAt: longAgo } });
}
