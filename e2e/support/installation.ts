import { expect } from "@playwright/test";
import { turnFsyncOff } from "@/testing/fsync";
import { startMailServer, type MailServer } from "@/testing/mail-server";
import { freePort, startApp, type RunningApp } from "@/testing/running-app";

interface Installation {
  url: string;
  /** Another site, which may frame the portal. Nothing listens there unless the test does. */
  vendorOrigin: string;
  setupLink: string;
  databaseUrl: string;
  platformKey: string;
  smtp: MailServer;
  cli: RunningApp["cli"];
}

export interface Account {
  email: string;
  password: string;
}

/** Acts as an owner in every tenant. */
export const OPERATOR = { name: "Ada Example", email: "ada@example.com", password: "correct horse battery" };

const running: Installation[] = [];

/** The one that was started last. Each of Playwright's workers has its own, and a test may start another. */
export function installation() {
  return running.at(-1)!;
}

/** The built app, already set up, with its worker, PostgreSQL and an SMTP server. */
export async function startInstallation(env: Record<string, string> = {}) {
  const smtp = await startMailServer();
  const vendorOrigin = `http://127.0.0.1:${await freePort()}`;
  const app = await startApp({
    env: {
      HOOKWRIGHT_ALLOW_CIDRS: "127.0.0.0/8",
      HOOKWRIGHT_PORTAL_ORIGINS: vendorOrigin,
      SMTP_URL: smtp.url,
      MAIL_FROM: "hooks@example.com",
      ...env,
    },
  });
  const { url, setupLink, cli } = app;
  const started = { url, vendorOrigin, setupLink, databaseUrl: app.databaseUrl(), platformKey: "", smtp, cli };
  running.push(started);
  async function stop() {
    running.pop();
    await app.stop();
    await smtp.close();
  }
  try {
    await turnFsyncOff(started.databaseUrl);
    const setup = await fetch(`${url}/api/v1/setup`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...OPERATOR, token: tokenOf(setupLink), tenant: { slug: "first" } }),
    });
    expect(setup.status).toBe(201);
    started.platformKey = (await app.cli(["key", "create", "--platform"])).stdout.trim();
    return { url, output: app.output, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

export function tokenOf(link: string) {
  return new URL(link).searchParams.get("token")!;
}
