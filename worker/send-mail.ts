import { createTransport } from "nodemailer";
import SmtpTransport from "nodemailer/lib/smtp-transport/index.js";
import { MAIL_QUEUE } from "@/lib/jobs/queues";
import { openMail, type MailJob } from "@/lib/mail/queue-mail";
import type { Services } from "@/lib/runtime/services";

const TIMEOUTS = { connectionTimeout: 10_000, greetingTimeout: 10_000, socketTimeout: 30_000 };

/** The server has refused this recipient for good. Anything else, such as a wrong password, may yet be mended. */
function isUndeliverable(error: unknown): boolean {
  const { command, responseCode = 0 } = error as { command?: string; responseCode?: number };
  return command === "RCPT TO" && responseCode >= 500;
}

/** Works the mail queue, which retries while the server is down. Answers with the function that stops it. */
export async function sendQueuedMail(services: Services): Promise<() => Promise<void>> {
  const { boss, log, settings } = services;
  if (settings.smtpUrl === null) return () => Promise.resolve();
  // Given a URL, createTransport itself would drop every other option.
  const transport = createTransport(new SmtpTransport({ ...TIMEOUTS, url: settings.smtpUrl }), {
    from: settings.mailFrom ?? undefined,
  });

  const polling = { pollingIntervalSeconds: 0.5, notifyPollingIntervalSeconds: 0.5, localConcurrency: 2 };
  await boss.work<MailJob>(MAIL_QUEUE, polling, async (jobs) => {
    for (const { id, data } of jobs) {
      const { to, subject, text } = openMail(services, id, data);
      try {
        await transport.sendMail({
          to: { name: "", address: to },
          subject,
          text,
          headers: { "Auto-Submitted": "auto-generated" },
        });
      } catch (err) {
        log.warn({ err }, "Couldn't send an e-mail");
        if (!isUndeliverable(err)) throw err;
      }
    }
  });
  return async () => {
    await boss.offWork(MAIL_QUEUE);
    transport.close();
  };
}
