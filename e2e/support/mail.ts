import { expect } from "@playwright/test";
import type { MailServer } from "@/testing/mail-server";

export function createMailbox(smtp: MailServer) {
  /** All that has come for an address so far, oldest first. */
  const to = smtp.mailsTo;

  /** The newest mail to an address whose subject matches, once there is one. */
  async function waitFor(address: string, subject = /./) {
    const newest = () => to(address).findLast((mail) => subject.test(mail.subject));
    await expect.poll(newest, { message: `a mail to ${address} about ${subject}`, timeout: 30_000 }).toBeDefined();
    return newest()!;
  }

  /** The first link in that mail. */
  async function linkFor(address: string, subject?: RegExp) {
    return /https?:\/\/\S+/.exec((await waitFor(address, subject)).text)![0];
  }

  return { to, waitFor, linkFor };
}

export type Mailbox = ReturnType<typeof createMailbox>;
