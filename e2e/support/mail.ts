import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "@playwright/test";
import { startMailServer, type ReceivedMail } from "@/testing/mail-server";

/** An SMTP server, and an HTTP door through which Playwright's workers, being other processes, read what it got. */
export async function startSharedMailServer() {
  const smtp = await startMailServer();
  const door = createServer(({ url }, response) =>
    response.end(JSON.stringify(smtp.mailsTo(decodeURIComponent(url!.slice(1))))),
  );
  await once(door.listen(0, "127.0.0.1"), "listening");
  return {
    smtpUrl: smtp.url,
    mailboxUrl: `http://127.0.0.1:${(door.address() as AddressInfo).port}`,
    close: () => Promise.all([smtp.close(), once(door.close(), "close")]),
  };
}

export function createMailbox(mailboxUrl: string) {
  /** All that has come for an address so far, oldest first. */
  async function to(address: string) {
    return (await (await fetch(`${mailboxUrl}/${encodeURIComponent(address)}`)).json()) as ReceivedMail[];
  }

  /** The newest mail to an address whose subject matches, once there is one. */
  async function waitFor(address: string, subject = /./) {
    const newest = async () => (await to(address)).findLast((mail) => subject.test(mail.subject));
    await expect.poll(newest, { message: `a mail to ${address} about ${subject}`, timeout: 30_000 }).toBeDefined();
    return (await newest())!;
  }

  /** The first link in that mail. */
  async function linkFor(address: string, subject?: RegExp) {
    return /https?:\/\/\S+/.exec((await waitFor(address, subject)).text)![0];
  }

  return { to, waitFor, linkFor };
}

export type Mailbox = ReturnType<typeof createMailbox>;
