import type { Page } from "@playwright/test";
import { addMember } from "./support/database";
import { expect, signInAs, signedOutTest as test } from "./support/fixtures";
import { installation, OPERATOR } from "./support/installation";
import { chooseFromMenu, signInByForm, signOut } from "./support/people";
import { button, expectAccessible, field, openTab, rows } from "./support/screen";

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
