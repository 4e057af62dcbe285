import { fromPrisma, type PgBoss } from "pg-boss";
import type { Transaction } from "@/lib/foundation/db/prisma";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { newId } from "@/lib/foundation/ids/ulid";
import { MAIL_QUEUE } from "@/lib/foundation/jobs/queues";
import type { Settings } from "@/lib/foundation/settings/settings";

/** Plain text only, so nothing that a user typed can become markup. */
export interface Mail {
  to: string;
  subject: string;
  text: string;
  /** Give one in order to cancel the mail, or to look up its failure. */
  id?: string;
  /** The tenant that it is about, which takes it along when it is erased. */
  tenantId?: string;
  /** When its link stops working, in milliseconds since the epoch. It isn't sent after that. */
  expiresAt?: number;
}

/** Encrypted, since a mail may hold a link that opens an account. */
export interface MailJob {
  sealed: string;
}

export function canMail({ settings }: { settings: Settings }): boolean {
  return settings.smtpUrl !== null;
}

/** The mails go out if and when the transaction commits. With no SMTP server, this does nothing. */
export async function queueMail(
  tx: Transaction,
  services: { settings: Settings; keyring: Keyring; boss: PgBoss },
  mails: Mail[],
): Promise<void> {
  if (!canMail(services) || mails.length === 0) return;
  const jobs = mails.map(({ id = newId(), tenantId, ...mail }) => ({
    id,
    group: tenantId ? { id: tenantId } : undefined,
    data: { sealed: services.keyring.seal(`mail:${id}`, JSON.stringify(mail)).toString("base64") },
  }));
  await services.boss.insert(MAIL_QUEUE, jobs, { db: fromPrisma(tx) });
}

/** For a mail whose link has ended. If it has gone out already, this does nothing. */
export async function cancelMail(tx: Transaction, { boss }: { boss: PgBoss }, id: string): Promise<void> {
  await boss.deleteJob(MAIL_QUEUE, id, { db: fromPrisma(tx) });
}

export function openMail({ keyring }: { keyring: Keyring }, id: string, { sealed }: MailJob): Mail {
  return JSON.parse(keyring.open(`mail:${id}`, Buffer.from(sealed, "base64"))) as Mail;
}
