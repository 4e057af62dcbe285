import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createCertificateAuthority } from "@/testing/certificates";
import { startApp } from "@/testing/running-app";
import { shareInstallation } from "./installation";
import { startSharedMailServer } from "./mail";

/** Starts the built app, with its worker, PostgreSQL and an SMTP server, once for the whole run. */
export default async function globalSetup() {
  const authorityDir = mkdtempSync(join(tmpdir(), "hookwright-authority-"));
  process.env.NODE_EXTRA_CA_CERTS = createCertificateAuthority(authorityDir).caFile;
  const { smtpUrl, mailboxUrl, close: closeMail } = await startSharedMailServer();
  const app = await startApp({
    env: {
      SMTP_URL: smtpUrl,
      MAIL_FROM: "hooks@example.com",
      HOOKWRIGHT_ALLOW_CIDRS: "127.0.0.0/8",
      NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
    },
  });
  const { stdout } = await app.cli(["key", "create", "--platform"]);
  shareInstallation({
    url: app.url,
    setupLink: app.setupLink,
    databaseUrl: app.databaseUrl(),
    platformKey: stdout.trim(),
    smtpUrl,
    mailboxUrl,
  });
  return async () => {
    await app.stop();
    await closeMail();
    rmSync(authorityDir, { recursive: true, force: true });
  };
}
