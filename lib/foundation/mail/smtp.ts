import ipaddr from "ipaddr.js";
import SmtpTransport from "nodemailer/lib/smtp-transport/index.js";

const TIMEOUTS = { connectionTimeout: 10_000, greetingTimeout: 10_000, socketTimeout: 30_000 };

// Left to itself, nodemailer logs in without TLS when the server, or anybody on the way, doesn't offer STARTTLS.
const TLS_ONLY = { requireTLS: true, ignoreTLS: false, opportunisticTLS: false };

function isLoopback(host: string): boolean {
  return host === "localhost" || (ipaddr.isValid(host) && ipaddr.process(host).range() === "loopback");
}

/** How to reach the server that `SMTP_URL` names. Whatever its query says, a password leaves this machine only in TLS. */
export function smtpOptions(url: string): SmtpTransport.Options {
  // Resolved first, since `url` and `service` would override the options beside them, and `service` names another host.
  const { url: _url, service: _service, ...options } = new SmtpTransport({ ...TIMEOUTS, url }).options;
  return options.auth && !isLoopback(options.host ?? "localhost") ? { ...options, ...TLS_ONLY } : options;
}

/** What nodemailer throws. The other members are there if the server answered. */
export interface SmtpError extends Error {
  command?: string;
  response?: string;
  responseCode?: number;
}

/** An enhanced status code's subject and detail (RFC 3463). It follows the reply code, or with qmail a `#`. */
const ENHANCED_STATUS = /(?:^\d{3}[ -]|#)[45]\.(\d\.\d+)/;

// A bad address or mailbox, or non-ASCII in it. 1.7 and 1.8 are about the sender, and 7.x about who may send.
const RECIPIENT_STATUSES = ["1.1", "1.2", "1.3", "1.4", "1.6", "1.10", "2.1", "2.2", "6.7"];
// A malformed address, a full mailbox, a domain that takes no mail. A bare 550 is also how relaying is refused.
const RECIPIENT_REPLY_CODES = [501, 552, 556];

/**
 * Whether the codes show that the fault lies with this one address. Many servers put off every refusal until `RCPT`, also
 * that of a missing login or of the sender. In doubt it is ours, so that the mail is kept and the operator is told.
 */
export function blamesRecipient({ command, response = "", responseCode = 0 }: SmtpError): boolean {
  if (command !== "RCPT TO") return false;
  const status = ENHANCED_STATUS.exec(response)?.[1];
  return status ? RECIPIENT_STATUSES.includes(status) : RECIPIENT_REPLY_CODES.includes(responseCode);
}
