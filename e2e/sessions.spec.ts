import type { Page } from "@playwright/test";
import { addMember } from "./support/database";
import { expect, signInAs, signedOutTest as test } from "./support/fixtures";
import { installation, OPERATOR } from "./support/installation";
import { chooseFromMenu, newAddress, signInByForm, signOut } from "./support/people";
import { button, expectAccessible, field, goTo, openTab, rows } from "./support/screen";

/** Copies the page's cookies. The result tells what status they get now. */
async function keepCookies(page: Page) {
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
  const status = async () => (await fetch(`${installation().url}/api/v1/me`, { headers: { cookie } })).status;
  expect(await status()).toBe(200);
  return status;
}

test("a cookie kept from before signing out gets 401", async ({ page, tenant, allowStatus }) => {
  allowStatus(401);
  await signInAs(page.request, await addMember(tenant.slug, "ADMIN"));
  const status = await keepCookies(page);
  await page.goto(tenant.path());
  await signOut(page);
  expect(await status()).toBe(401);
});

test("a cookie kept from before removal gets 401", async ({ page, tenant }) => {
  const member = await addMember(tenant.slug, "ADMIN");
  await signInAs(page.request, member);
  const status = await keepCookies(page);
  await signInAs(page.request, OPERATOR);
  expect(await status()).toBe(200);
  await page.goto(tenant.path("/settings/members"));
  await chooseFromMenu(page, member.email, "Remove");
  await button(page, "Remove member").click();
  await expect(page.getByRole("heading", { name: "No members yet" })).toBeVisible();
  expect(await status()).toBe(401);
});

test("a cookie kept from before a password change gets 401, while the page carries on", async ({
  page,
  tenant,
  allowStatus,
}) => {
  allowStatus(422);
  const { email, password } = await addMember(tenant.slug, "VIEWER");
  await signInAs(page.request, { email, password });
  const status = await keepCookies(page);
  await page.goto(tenant.path("/settings/password"));
  await field(page, "Current password").fill("not the password");
  await field(page, "New password").fill("a newer long password");
  await button(page, "Change password").click();
  await expect(field(page, "Current password")).toHaveAccessibleDescription("This isn't your current password.");

  await field(page, "Current password").fill(password);
  await button(page, "Change password").click();
  await expect(page.getByText("Password changed")).toBeVisible();
  await expect(field(page, "New password")).toHaveValue("");
  expect(await status()).toBe(401);
  await openTab(page, "Members");
  await expect(rows(page, "Members")).toContainText([email]);
});

test("a forgotten password is replaced through a link by e-mail", async ({ page, tenant, mail, allowStatus }) => {
  allowStatus(401);
  const { email, password } = await addMember(tenant.slug, "ADMIN");
  await page.goto("/sign-in");
  await page.getByRole("link", { name: "Forgot password?" }).click();
  await expect(page.getByRole("heading", { name: "Forgot your password?" })).toBeVisible();
  await field(page, "E-mail").fill(email.toUpperCase());
  await expectAccessible(page);
  await button(page, "Send link").click();
  await expect(page.getByRole("heading", { name: "Check your e-mail" })).toBeVisible();

  await page.goto(await mail.linkFor(email, /Reset your/));
  await field(page, "New password").fill("a remembered password");
  await button(page, "Set password").click();
  await expect(page).toHaveURL(tenant.path());
  await signOut(page);
  await signInByForm(page, { email, password });
  await expect(page.getByText("That e-mail and password don't match.")).toBeVisible();
  await signInByForm(page, { email, password: "a remembered password" });
  await expect(page).toHaveURL(tenant.path());
});

test("a portal link opens one tenant once, without members, password or platform", async ({ page, tenant, api }) => {
  const email = newAddress("customer");
  const { url } = (await api.POST("/portal-links", { body: { email, role: "ADMIN" } })).data!;
  await page.goto(url);
  await expect(page).toHaveURL(tenant.path());
  await goTo(page, "Settings");
  await expect(page.getByRole("navigation", { name: "Settings" }).getByRole("link")).toHaveText([
    "Tenant",
    "API keys",
    "Audit log",
  ]);
  await expect(page.getByRole("link", { name: "Platform" })).toHaveCount(0);
  await expect(button(page, "Leave")).toHaveCount(0);
  await field(page, "Name").fill("Acme Renamed");
  await button(page, "Save changes").click();
  await expect(page.getByText("Tenant saved")).toBeVisible();
  await openTab(page, "Audit log");
  await expect(rows(page, "Audit log").first()).toContainText(`${email}Portal link`);

  for (const [path, heading] of [
    [tenant.path("/settings/members"), "This needs an account"],
    [tenant.path("/settings/password"), "This needs an account"],
    ["/platform", "This is the operator's page"],
    ["/t/cafe-example", "Tenant not found"],
    [url, "This link no longer works"],
  ] as const) {
    await page.goto(path);
    await expect(page.getByRole("heading", { name: heading })).toBeVisible();
  }
  await expectAccessible(page);
});
