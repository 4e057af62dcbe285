import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";

export interface ReceivedMail {
  to: string[];
  subject: string;
  text: string;
  html: string | undefined;
}

export type MailServer = Awaited<ReturnType<typeof startMailServer>>;

/** A real SMTP server on loopback that remembers what it was sent. */
export async function startMailServer() {
  const mails: ReceivedMail[] = [];
  const state = { isDown: false, refusals: 0 };
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 100,
    onConnect(_session, done) {
      if (state.isDown) state.refusals += 1;
      done(state.isDown ? Object.assign(new Error("Try later"), { responseCode: 421 }) : undefined);
    },
    async onData(stream, { envelope }, done) {
      const { subject = "", text = "", html } = await PostalMime.parse(await buffer(stream));
      mails.push({ to: envelope.rcptTo.map(({ address }) => address), subject, text, html });
      done();
    },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `smtp://127.0.0.1:${(server.server.address() as AddressInfo).port}`,
    /** Set `isDown` to have it turn connections away. */
    state,
    mailsTo: (address: string) => mails.filter(({ to }) => to.includes(address)),
    close: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}
