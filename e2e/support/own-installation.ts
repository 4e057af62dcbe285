import { expect } from "@playwright/test";
import { startApp } from "@/testing/running-app";
import { installation, OPERATOR, shareInstallation } from "./installation";

/** Another installation, already set up, to which all support code points until it is stopped. It mails to the run's server. */
export async function startOwnInstallation(env: Record<string, string> = {}) {
  const shared = installation();
  const app = await startApp({
    env: { HOOKWRIGHT_ALLOW_CIDRS: "127.0.0.0/8", SMTP_URL: shared.smtpUrl, MAIL_FROM: "hooks@example.com", ...env },
  });
  async function stop() {
    shareInstallation(shared);
    await app.stop();
  }
  try {
    const { url, setupLink } = app;
    const setup = await fetch(`${url}/api/v1/setup`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...OPERATOR, token: tokenOf(setupLink), tenant: { slug: "first" } }),
    });
    expect(setup.status).toBe(201);
    const { stdout } = await app.cli(["key", "create", "--platform"]);
    shareInstallation({ ...shared, url, setupLink, databaseUrl: app.databaseUrl(), platformKey: stdout.trim() });
    return { url, output: app.output, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

export function tokenOf(link: string) {
  return new URL(link).searchParams.get("token")!;
}
