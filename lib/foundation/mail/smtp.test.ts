import { createTransport } from "nodemailer";
import { expect, onTestFinished, test } from "vitest";
import { issueCertificate } from "@/testing/certificates";
import { startMailServer } from "@/testing/mail-server";
import { blamesRecipient, smtpOptions } from "./smtp";

test.each([
  [true, "550 5.1.1 <a@example.com>: Recipient address rejected: User unknown in relay recipient table"],
  [true, "550-5.1.1 The email account that you tried to reach does not exist.\n550 5.1.1 Check it"],
  [true, "556 5.1.10 The domain accepts no mail"],
  [true, "552 5.2.2 Mailbox full"],
  [true, "450 4.1.2 Recipient address rejected: Domain not found"],
  [true, "550 sorry, no mailbox here by that name (#5.1.1)"],
  [true, "552 Over its limit"],
  [false, "550 Relais interdit"],
  [false, "550 #5.1.0 Address rejected"],
  [false, "530 Must issue a STARTTLS command first"],
  [false, "530 5.7.0 Authentication required"],
  [false, "554 5.7.1 Access denied"],
  [false, "550 5.7.1 Unable to relay"],
  [false, "550 5.7.0 Denied"],
  [false, "550 5.4.1 Relay Access Denied"],
  [false, "454 4.7.1 Relay access denied"],
  [false, "553 sorry, that domain isn't in my list of allowed rcpthosts (#5.7.1)"],
  [false, "550 relay not permitted"],
  [false, "550 Relaying from 10.5.1.1 denied"],
  [false, "550 5.1.0 <hooks@example.com>: Sender address rejected: User unknown"],
  [false, "553 5.1.8 Domain of sender address does not exist"],
  [false, "504 5.5.2 Helo command rejected: need fully-qualified hostname"],
  [false, "554 Transaction failed"],
  [false, "421 Shutting down"],
])("the recipient is to blame (%s) for the reply to RCPT %j", (expected, response) => {
  const reply = { response, responseCode: Number(response.slice(0, 3)) };
  expect(blamesRecipient(Object.assign(new Error(), reply, { command: "RCPT TO" }))).toBe(expected);
  expect(blamesRecipient(Object.assign(new Error(), reply, { command: "MAIL FROM" }))).toBe(false);
});

test.each([
  [true, "smtp://u:p@mail.test"],
  [true, "smtp://u:p@10.0.0.5:25?requireTLS=false"],
  [true, "smtp://u:p@127.0.0.1.mail.test"],
  [true, "smtp://u:p@localhost?service=Mailgun"],
  [false, "smtp://mail.test"],
  [false, "smtp://u:p@LOCALHOST:1025"],
  [false, "smtp://u:p@127.0.0.2"],
  [false, "smtp://u:p@[::1]:25"],
])("TLS is required (%s) for %s", (expected, url) => {
  expect(smtpOptions(url).requireTLS ?? false).toBe(expected);
});

test.each(["", "?ignoreTLS=true", "?opportunisticTLS=true&requireTLS=false"])(
  "with the options of a remote server%s, the password is sent after STARTTLS or not at all",
  async (query) => {
    const plain = await startMailServer();
    const secure = await startMailServer({ ...issueCertificate(), disabledCommands: [], allowInsecureAuth: true });
    onTestFinished(async () => void (await Promise.all([plain.close(), secure.close()])));
    const options = smtpOptions(`smtp://hooks:hunter2@mail.test${query}`);
    const sendTo = ({ url }) =>
      createTransport({ ...options, host: "127.0.0.1", port: Number(new URL(url).port) }).sendMail({
        from: "hooks@example.com",
        to: "ada@example.com",
      });

    await expect(sendTo(plain)).rejects.toThrow("STARTTLS");
    await sendTo(secure);
    expect([plain.logins, secure.logins]).toEqual([[], [{ password: "hunter2", isSecure: true }]]);
  },
);
