import { freePort } from "@/testing/running-app";
import { expect, ownContextTest } from "./support/fixtures";
import { installation, OPERATOR, startInstallation } from "./support/installation";
import { newAddress, signInByForm, signOut } from "./support/people";
import { startReverseProxy } from "./support/reverse-proxy";
import { button, field, openTab, rows } from "./support/screen";

const CLIENT = "203.0.113.7";

const test = ownContextTest.extend({
  baseURL: async ({ browserName: _ }, provide) => {
    const port = await freePort();
    const proxy = await startReverseProxy(port, CLIENT);
    const app = await startInstallation({
      PORT: String(port),
      HOOKWRIGHT_PUBLIC_URL: proxy.url,
      HOOKWRIGHT_INTERNAL_URL: `http://127.0.0.1:${port}`,
      HOOKWRIGHT_TRUSTED_PROXIES: "127.0.0.1/32",
    });
    await provide(proxy.url);
    await proxy.close();
    await app.stop();
  },
});

// What a client itself puts in the header must not be believed.
test.use({ ignoreHTTPSErrors: true, extraHTTPHeaders: { "X-Forwarded-For": "198.51.100.1" } });

test("behind a proxy, sign-in, redirects, links and cookies use the public URL", async ({
  page,
  baseURL,
  tenant,
  api,
  mail,
  allowStatus,
}) => {
  allowStatus(401);
  const origins = new Set<string>();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  expect(installation().setupLink).toContain(`${baseURL}/setup?`);

  await page.goto("/api/auth/signin");
  await expect(page).toHaveURL(({ pathname }) => pathname === "/sign-in");
  await page.goto(tenant.path("/settings/members/"));
  await signInByForm(page, OPERATOR);
  await expect(page).toHaveURL(tenant.path("/settings/members"));
  const cookies = (await page.context().cookies()).filter(({ httpOnly }) => httpOnly);
  expect(cookies).toContainEqual(
    expect.objectContaining({ name: "__Host-hookwright.session-token", domain: "hooks.localhost", sameSite: "Lax" }),
  );
  expect(cookies.filter(({ secure }) => !secure)).toEqual([]);

  const email = newAddress("remote");
  await button(page, "Invite").first().click();
  await field(page, "E-mail").fill(email);
  await button(page, "Create invitation").click();
  await button(page, "Done").click();
  await openTab(page, "Audit log");
  await expect(rows(page, "Audit log").first()).toContainText(new RegExp(`Invited ${email}.*${CLIENT}`));
  await signOut(page);

  await page.goto(await mail.linkFor(email, /Join/));
  await field(page, "Your name").fill("Remy Example");
  await field(page, "Password").fill("a password of my own");
  await button(page, "Create account and join").click();
  await expect(page).toHaveURL(tenant.path());
  await page.goto("/forgot-password");
  await field(page, "E-mail").fill(email);
  await button(page, "Send link").click();
  expect(await mail.linkFor(email, /Reset/)).toContain(`${baseURL}/reset-password?`);

  await page.goto((await api.POST("/portal-links", { body: { email, role: "VIEWER" } })).data!.url);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Webhooks");
  expect((await api.GET("/audit-log")).data!.data[0]).toMatchObject({ action: "portal_link.opened", address: CLIENT });
  expect([...origins]).toEqual([baseURL]);
});
