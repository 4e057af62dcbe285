import { fromPrisma } from "pg-boss";
import type { Transaction } from "@/lib/db/prisma";
import { newId } from "@/lib/ids/ulid";
import { MAIL_QUEUE } from "@/lib/jobs/queues";
import type { Services } from "@/lib/runtime/services";

/** Plain text only, so nothing that a user typed can become markup. */
export interface Mail {
  to: string;
  subject: string;
  text: string;
}

/** Encrypted, since a mail may hold a link that opens an account. */
export interface MailJob {
  sealed: string;
}

export function canMail({ settings }: Pick<Services, "settings">): boolean {
  return settings.smtpUrl !== null;
}

/** The mails go out if and when the transaction commits. With no SMTP server, this does nothing. */
export async function queueMail(tx: Transaction, services: Services, mails: Mail[]): Promise<void> {
  if (!canMail(services) || mails.length === 0) return;
  const jobs = mails.map((mail) => {
    const id = newId();
    return { id, data: { sealed: services.keyring.seal(`mail:${id}`, JSON.stringify(mail)).toString("base64") } };
  });
  await services.boss.insert(MAIL_QUEUE, jobs, { db: fromPrisma(tx) });
}

export function openMail({ keyring }: Services, id: string, { sealed }: MailJob): Mail {
  return JSON.parse(keyring.open(`mail:${id}`, Buffer.from(sealed, "base64"))) as Mail;
}
