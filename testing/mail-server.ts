import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer, type SMTPServerOptions } from "smtp-server";

interface ReceivedMail {
  to: string[];
  subject: string;
  text: string;
  html: string | undefined;
}

export type MailServer = Awaited<ReturnType<typeof startMailServer>>;

type Step = "connect" | "auth" | "from" | "to" | "data";

/** By how the address starts. */
const REFUSED_RECIPIENTS = { unknown: "550 5.1.1 No such user here", "no-relay": "554 5.7.1 Relay access denied" };

/** A real SMTP server on loopback that remembers what it was sent. */
export async function startMailServer(options: SMTPServerOptions = {}) {
  const mails: ReceivedMail[] = [];
  const logins: { password: string | undefined; isSecure: boolean }[] = [];
  const state = { refuse: {} as Partial<Record<Step, string>>, refusals: 0 };
  function refusal(reply: string | undefined) {
    if (!reply) return undefined;
    state.refusals += 1;
    return Object.assign(new Error(reply.slice(4)), { responseCode: Number(reply.slice(0, 3)) });
  }
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 100,
    ...options,
    onConnect: (_session, done) => done(refusal(state.refuse.connect)),
    onAuth({ username, password }, { secure }, done) {
      logins.push({ password, isSecure: secure });
      done(refusal(state.refuse.auth), { user: username });
    },
    onMailFrom: (_address, _session, done) => done(refusal(state.refuse.from)),
    onRcptTo({ address }, _session, done) {
      const reply = Object.entries(REFUSED_RECIPIENTS).find(([start]) => address.startsWith(start))?.[1];
      done(refusal(reply ?? state.refuse.to));
    },
    async onData(stream, { envelope }, done) {
      const { subject = "", text = "", html } = await PostalMime.parse(await buffer(stream));
      const refused = refusal(state.refuse.data);
      if (!refused) mails.push({ to: envelope.rcptTo.map(({ address }) => address), subject, text, html });
      done(refused);
    },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `smtp://127.0.0.1:${(server.server.address() as AddressInfo).port}`,
    /** Set `refuse` to have it answer a step with a reply such as `421 Try later`. */
    state,
    logins,
    mailsTo: (address: string) => mails.filter(({ to }) => to.includes(address)),
    close: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}
