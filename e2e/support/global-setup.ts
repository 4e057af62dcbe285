import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createCertificateAuthority } from "@/testing/certificates";
import { startApp } from "@/testing/running-app";
import { shareInstallation } from "./installation";

/** Starts the built app, with its worker and PostgreSQL, once for the whole run. */
export default async function globalSetup() {
  const authorityDir = mkdtempSync(join(tmpdir(), "hookwright-authority-"));
  process.env.NODE_EXTRA_CA_CERTS = createCertificateAuthority(authorityDir).caFile;
  const app = await startApp({
    env: { HOOKWRIGHT_ALLOW_CIDRS: "127.0.0.0/8", NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS },
  });
  const { stdout } = await app.cli(["key", "create", "--platform"]);
  shareInstallation({
    url: app.url,
    setupLink: app.setupLink,
    databaseUrl: app.databaseUrl(),
    platformKey: stdout.trim(),
  });
  return async () => {
    await app.stop();
    rmSync(authorityDir, { recursive: true, force: true });
  };
}
