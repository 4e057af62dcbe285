import type { MailFailure } from "@/lib/foundation/db/generated/client";
import type { Database } from "@/lib/foundation/db/prisma";
import type { Settings } from "@/lib/foundation/settings/settings";
import { canMail } from "./queue-mail";

// As long as an invitation lasts.
const KEPT_MS = 7 * 86_400_000;
const MAX_REASON_LENGTH = 500;

export async function recordMailFailure(
  { db }: { db: Database },
  mailId: string,
  { reason, blamesRecipient, ...rest }: Pick<MailFailure, "tenantId" | "reason" | "blamesRecipient" | "willRetry">,
): Promise<void> {
  const failure = {
    // The words are the mail server's.
    reason: reason.replace(/\p{Cc}+/gu, " ").slice(0, MAX_REASON_LENGTH),
    blamesRecipient,
    ...rest,
    alertsOperator: !blamesRecipient,
    failedAt: new Date(),
    expiresAt: new Date(Date.now() + KEPT_MS),
  };
  await db.mailFailure.upsert({ where: { mailId }, create: { mailId, ...failure }, update: failure });
}

/** One mail that goes out shows that the set-up works. Another that still fails raises the alert again at its next try. */
export async function recordMailSent({ db }: { db: Database }, mailId: string): Promise<void> {
  await db.mailFailure.updateMany({ where: { alertsOperator: true }, data: { alertsOperator: false } });
  await db.mailFailure.deleteMany({ where: { mailId } });
}

/** The latest failure that is the operator's to mend, unless an e-mail has gone out since. */
export async function findSetupFailure(services: { settings: Settings; db: Database }): Promise<MailFailure | null> {
  if (!canMail(services)) return null;
  return services.db.mailFailure.findFirst({ where: { alertsOperator: true }, orderBy: { failedAt: "desc" } });
}
