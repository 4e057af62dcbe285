import { createTransport } from "nodemailer";
import { smtpOptions } from "@/lib/foundation/mail/smtp";
import { failure, ok, warning, type Finding } from "./finding";
import { settingsOf, type Subject } from "./subject";

const ADVICE: [pattern: RegExp, advice: string][] = [
  [/^EAUTH/, "Check the user name and password in SMTP_URL, with any / ? # or @ in them percent-encoded."],
  [
    /certificate/i,
    "Use the name that its certificate has in SMTP_URL. A private authority goes in NODE_EXTRA_CA_CERTS.",
  ],
  [/^ETLS/, "A password is sent only in TLS. Turn STARTTLS on at the server, or use smtps:// and its port."],
];
const USUAL_ADVICE = "Check the host and port in SMTP_URL: smtps:// goes with port 465, and smtp:// with 587 or 25.";

export async function checkMail(subject: Subject): Promise<Finding> {
  const { smtpUrl } = settingsOf(subject, /^(SMTP_URL|MAIL_FROM)$/);
  if (!smtpUrl)
    return warning("None is sent, so notices appear only in the console. To send it, set SMTP_URL and MAIL_FROM.");
  const options = smtpOptions(smtpUrl);
  const server = [options.host, options.port].filter(Boolean).join(":");
  // The URL's query may turn on a log that has the login in it.
  const transport = createTransport({ ...options, logger: false, debug: false });
  try {
    await transport.verify();
  } catch (error) {
    const { code, message, responseCode } = error as NodeJS.ErrnoException & { responseCode?: number };
    const advice = ADVICE.find(([pattern]) => pattern.test(`${code} ${message}`))?.[1] ?? USUAL_ADVICE;
    // A server may quote the login that it refuses.
    return failure(
      `Can't use ${server} (${code === "EAUTH" ? `it refuses the login${responseCode ? ` with ${responseCode}` : ""}` : message}). ${advice}`,
    );
  } finally {
    transport.close();
  }

  const found = `${server} ${options.auth ? "takes the login" : "answers"}`;
  if (!subject.database || !subject.hasSchema) return ok(`${found}.`);
  // Whether it relays for us, and takes the sender, shows only when something is sent.
  const { rowCount } = await subject.database.client.query(
    "select from hookwright.mail_failure where alerts_operator limit 1",
  );
  if (rowCount === 0) return ok(`${found}.`);
  return warning(
    `${found}, but the last e-mail didn't go out. The console shows the operator why. Check MAIL_FROM, and that the server relays for it.`,
  );
}
