import { createTestApi } from "./support/api";
import { addMember } from "./support/database";
import { expect, signInAs, test } from "./support/fixtures";
import { chooseFromMenu, forgetSession, invitationLink, newAddress, signInByForm } from "./support/people";
import { button, expectAccessible, field, goTo, openTab, rows } from "./support/screen";

test("an invited person joins from the e-mail, then joins a second tenant with the same account", async ({
  page,
  tenant,
  mail,
  allowStatus,
}) => {
  allowStatus(422);
  const account = { email: newAddress("lin"), password: "a password of my own" };
  const second = { slug: `${tenant.slug}-labs`, name: "Acme Labs" };
  await createTestApi().POST("/tenants", { body: second });
  const secondLink = await invitationLink(page, second.slug, account.email, "VIEWER");

  await page.goto(tenant.path());
  await goTo(page, "Settings");
  await openTab(page, "Members");
  await button(page, "Invite").first().click();
  await field(page, "E-mail").fill(` ${account.email.toUpperCase()} `);
  await field(page, "Admin").check();
  await button(page, "Create invitation").click();
  const shown = await page.getByTestId("secret").innerText();
  await expectAccessible(page);
  await button(page, "Done").click();
  await expect(rows(page, "Open invitations")).toHaveText([new RegExp(`${account.email}Admin`)]);
  const link = await mail.linkFor(account.email, /Join Acme Robotics/);
  expect(link).toBe(shown);

  await page.goto(link);
  await expect(page.getByText("this invitation is for somebody else")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Sign out and continue").click();
  await field(page, "Your name").fill("Lin Example");
  await field(page, "Password").fill(account.password);
  await expectAccessible(page);
  await button(page, "Create account and join").click();
  await expect(page).toHaveURL(tenant.path());
  await expect(page.getByRole("button", { name: "account menu" })).toContainText("Lin ExampleAdmin");
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "This invitation no longer works" })).toBeVisible();
  await expectAccessible(page);

  await forgetSession(page);
  await page.goto(secondLink);
  await page.getByRole("link", { name: "Sign in to accept" }).click();
  await signInByForm(page, account);
  await button(page, "Accept invitation").click();
  await expect(page).toHaveURL(`/t/${second.slug}`);
  await expect(page.getByRole("button", { name: "account menu" })).toContainText("Viewer");
  await page.getByRole("button", { name: "switch tenant" }).click();
  await expect(page.getByRole("option")).toHaveText([/Acme Labs/, /Acme Robotics/]);
});

test("a link stops working when it is replaced or withdrawn", async ({ page, tenant, allowStatus }) => {
  allowStatus(422);
  const email = newAddress("sam");
  const first = await invitationLink(page, tenant.slug, email, "VIEWER");
  await page.goto(tenant.path("/settings/members"));
  await chooseFromMenu(page, email, "Invite again");
  await button(page, "Create invitation").click();
  const second = await page.getByTestId("secret").innerText();
  await button(page, "Done").click();
  await chooseFromMenu(page, email, "Withdraw");
  await button(page, "Withdraw invitation").click();
  await expect(page.getByText("An invitation waits here")).toBeVisible();
  for (const link of [first, second]) {
    await page.goto(link);
    await expect(page.getByRole("heading", { name: "This invitation no longer works" })).toBeVisible();
  }
});

test("the last owner can neither step down nor leave until there is another", async ({ page, tenant }) => {
  const owner = await addMember(tenant.slug, "OWNER");
  const viewer = await addMember(tenant.slug, "VIEWER");
  await signInAs(page.request, owner);
  await page.goto(tenant.path("/settings"));
  await expect(button(page, "Leave")).toBeDisabled();
  await openTab(page, "Members");
  await button(page, `Actions for ${owner.email}`).click();
  await expect(page.getByRole("menuitem", { name: "Change role" })).toBeDisabled();
  await expect(page.getByRole("menu")).toContainText("Make somebody else an owner first.");
  await page.keyboard.press("Escape");

  async function changeRole(email: string, role: string) {
    await chooseFromMenu(page, email, "Change role");
    await field(page, role).check();
    await button(page, "Change role").click();
    await expect(rows(page, "Members").filter({ hasText: email })).toContainText(role);
  }
  await changeRole(viewer.email, "Owner");
  await changeRole(owner.email, "Viewer");
  await expect(button(page, "Invite")).toHaveCount(0);

  await openTab(page, "Tenant");
  await button(page, "Leave").click();
  await expectAccessible(page);
  await button(page, "Leave tenant").click();
  await expect(page.getByRole("heading", { name: "You aren't in a tenant" })).toBeVisible();
  await expectAccessible(page);
});

test("an admin manages everybody but owners", async ({ page, tenant }) => {
  const owner = await addMember(tenant.slug, "OWNER");
  const viewer = await addMember(tenant.slug, "VIEWER");
  await signInAs(page.request, await addMember(tenant.slug, "ADMIN"));
  await page.goto(tenant.path("/settings/members"));
  await button(page, `Actions for ${owner.email}`).click();
  await expect(page.getByRole("menuitem", { disabled: true })).toHaveText(["Change role", "Remove"]);
  await expect(page.getByRole("menu")).toContainText("Only an owner can");
  await page.keyboard.press("Escape");

  await button(page, "Invite").click();
  await expect(page.getByRole("radio")).toHaveCount(2);
  await expect(field(page, "Owner")).toHaveCount(0);
  await button(page, "Cancel").click();

  await chooseFromMenu(page, viewer.email, "Remove");
  await button(page, "Remove member").click();
  await expect(rows(page, "Members")).toHaveText([/Admin/, /Owner/]);
});
