import type { Page } from "@playwright/test";
import { freePort } from "@/testing/running-app";
import { addMember } from "./support/database";
import { expect, ownContextTest, signInAs } from "./support/fixtures";
import { startIdentityProvider } from "./support/identity-provider";
import { installation, OPERATOR, startInstallation } from "./support/installation";
import { forgetSession, signInByForm } from "./support/people";
import { startReverseProxy } from "./support/reverse-proxy";
import { button, field, screenScanner } from "./support/screen";

/** An installation on 127.0.0.1, and a second web process of it that has passwords off and stands behind a proxy. */
async function startSite() {
  const [port, secondPort] = [await freePort(), await freePort()];
  const url = `http://127.0.0.1:${port}`;
  const proxy = await startReverseProxy(secondPort, "203.0.113.7");
  const provider = await startIdentityProvider([url, proxy.url]);
  const app = await startInstallation({ PORT: String(port), HOOKWRIGHT_PUBLIC_URL: url, ...provider.settings });
  const off = { PORT: String(secondPort), HOOKWRIGHT_PUBLIC_URL: proxy.url, HOOKWRIGHT_PASSWORDS: "off" };
  void installation().cli(["web"], off);
  async function stop() {
    provider.close();
    await Promise.all([proxy.close(), app.stop()]);
  }
  const user = async (...args: string[]) => (await installation().cli(["user", ...args], off)).stdout.trim();
  return { url, offUrl: proxy.url, offPort: secondPort, provider, user, output: app.output, stop };
}

const test = ownContextTest.extend<{ site: Awaited<ReturnType<typeof startSite>> }>({
  site: async ({ browserName: _ }, provide) => {
    const site = await startSite();
    await provide(site);
    await site.stop();
  },
  baseURL: async ({ site }, provide) => provide(site.url),
});
test.use({ ignoreHTTPSErrors: true });

async function logIn(page: Page, address: string, login: string, choice = "Log in") {
  await forgetSession(page);
  await page.goto(address);
  await button(page, "Continue with single sign-on").click();
  await field(page, "Login").fill(login);
  await button(page, choice).click();
}

test("members and the invited sign in through the provider, and nobody is locked out when it is down", async ({
  page,
  site: { url, offUrl, offPort, provider, user, output },
  allowStatus,
}) => {
  allowStatus(401);
  const scan = screenScanner(page);
  const asked: URLSearchParams[] = [];
  page.on("request", (request) => request.url().includes("/auth?") && asked.push(new URL(request.url()).searchParams));
  const member = await addMember("first", "ADMIN");
  Object.assign(provider.people, {
    ada: { email: OPERATOR.email, email_verified: true },
    grace: { email: member.email, email_verified: true },
    nell: { email: "Nell@Example.com", email_verified: "true", name: "Nell Example" },
    stranger: { email: "stranger@example.com", email_verified: true },
  });
  await signInAs(page.request, OPERATOR);
  const invitation = await page.request.post("/api/v1/members", {
    headers: { "Hookwright-Tenant": "first", Origin: url },
    data: { email: "nell@example.com", role: "VIEWER" },
  });

  await logIn(page, (await invitation.json()).url, "nell");
  await expect(page.getByRole("button", { name: "account menu" })).toContainText("Nell Example");
  expect([...asked[0]!.keys()]).toEqual(expect.arrayContaining(["code_challenge", "state", "nonce"]));

  await logIn(page, "/sign-in", "stranger");
  await expect(page.getByText("You aren't a member here.")).toBeVisible();
  await scan();
  await logIn(page, "/sign-in", "", "Cancel");
  await expect(page.getByText("The provider didn't sign you in.")).toBeVisible();
  expect(output()).toContain("access_denied");

  await expect.poll(async () => (await fetch(`http://127.0.0.1:${offPort}/health`).catch(() => null))?.ok).toBe(true);
  await logIn(page, `${offUrl}/t/first/settings/members?a=b`, "ada");
  await expect(page.getByRole("heading", { name: "Link your account" })).toBeVisible();
  await scan();
  await field(page, "Password").fill("the provider's password");
  await button(page, "Link and sign in").click();
  await expect(field(page, "Password")).toHaveAccessibleDescription(/isn't the account's Hookwright password/);
  await field(page, "Password").fill(OPERATOR.password);
  await button(page, "Link and sign in").click();
  await expect(page).toHaveURL(`${offUrl}/t/first/settings/members?a=b`);

  // A member who has forgotten the password that linking would ask for.
  expect(await user("remove-password", member.email.toUpperCase())).toContain("has no password");
  await logIn(page, `${offUrl}/t/first/settings/password`, "grace");
  await expect(page.getByRole("button", { name: "account menu" })).toBeVisible();
  expect(await user("change-email", member.email, "Grace@example.org")).toContain("is now grace@example.org.");
  await expect(page.getByText("You have no password to use here")).toBeVisible();

  provider.close();
  await page.reload();
  await expect(page.getByText("You have no password to use here")).toBeVisible();
  expect(await user("unlink", "--all")).toContain("signed out: 3.");
  await button(page, "Continue with single sign-on").click();
  await expect(page.getByText("The single sign-on provider can't be reached")).toBeVisible();
  await expect(field(page, "Password")).toHaveCount(0);
  await page.goto(await user("sign-in-link", OPERATOR.email));
  await button(page, "Sign in").click();
  await expect(page).toHaveURL(`${offUrl}/t/first`);
  await page.goto("/sign-in");
  await signInByForm(page, OPERATOR);
  await expect(page).toHaveURL("/t/first");
});
