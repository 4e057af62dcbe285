import type { JobWithMetadata } from "pg-boss";
import { MAIL_QUEUE } from "@/lib/foundation/jobs/queues";
import { recordMailFailure, recordMailSent } from "@/lib/foundation/mail/mail-failures";
import { openMail, type MailJob } from "@/lib/foundation/mail/queue-mail";
import type { SmtpError } from "@/lib/foundation/mail/smtp";
import type { Services } from "@/lib/runtime/services";

const WORK_OPTIONS = {
  // For retries: new mail is notified.
  notifyPollingIntervalSeconds: 2,
  burstWhenReadyExceeds: 1,
  localConcurrency: 2,
  includeMetadata: true,
} as const;

/** Works the mail queue, which retries all but a recipient's final refusal. Answers with the function that stops it. */
export async function sendQueuedMail(services: Services): Promise<() => Promise<void>> {
  const { boss, log, settings } = services;
  if (settings.smtpUrl === null) return () => Promise.resolve();
  // Loaded only here, since nodemailer takes 7 MB.
  const { createTransport } = await import("nodemailer");
  const { blamesRecipient, smtpOptions } = await import("@/lib/foundation/mail/smtp");
  const transport = createTransport(smtpOptions(settings.smtpUrl), {
    from: settings.mailFrom ?? undefined,
    headers: { "Auto-Submitted": "auto-generated" },
  });

  async function send({ id, data, groupId, retryCount, retryLimit }: JobWithMetadata<MailJob>): Promise<void> {
    const { to, subject, text, expiresAt = Infinity } = openMail(services, id, data);
    if (expiresAt < Date.now()) return;
    try {
      await transport.sendMail({ to: { name: "", address: to }, subject, text });
    } catch (thrown) {
      const err = thrown as SmtpError;
      const isRecipients = blamesRecipient(err);
      const willRetry = retryCount < retryLimit && !(isRecipients && Number(err.responseCode) >= 500);
      if (isRecipients) log.warn({ err, willRetry }, "The mail server refused a recipient");
      else log.error({ err, willRetry }, "Couldn't send an e-mail. Check SMTP_URL, MAIL_FROM and the mail server");
      const reason = (isRecipients && err.response) || err.message;
      await recordMailFailure(services, id, {
        tenantId: groupId ?? null,
        reason,
        blamesRecipient: isRecipients,
        willRetry,
      });
      if (willRetry) throw err;
      return;
    }
    await recordMailSent(services, id);
  }

  await boss.work(MAIL_QUEUE, WORK_OPTIONS, async (jobs: JobWithMetadata<MailJob>[]) => {
    for (const job of jobs) await send(job);
  });
  return async () => {
    await boss.offWork(MAIL_QUEUE);
    transport.close();
  };
}
