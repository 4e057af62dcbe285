import { createTestApi } from "./support/api";
import { addMember, sql } from "./support/database";
import { expect, signInAs, test } from "./support/fixtures";
import { dropReplies } from "./support/network";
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
  await dropReplies(page, /invitations\/join/);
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

test("a refused address is reported, and correcting or withdrawing it ends its link", async ({
  page,
  tenant,
  mail,
  colleague,
  allowStatus,
}) => {
  allowStatus(422);
  const [wrong, right] = [newAddress("unknown"), newAddress("sam")];
  await page.goto(tenant.path("/settings/members"));
  await button(page, "Invite").first().click();
  await field(page, "E-mail").fill(wrong);
  await button(page, "Create invitation").click();
  await expect(page.getByRole("dialog", { name: "Pass this link on" })).toContainText("550 5.1.1 No such user here");
  const { page: visitor } = await colleague("VIEWER");
  await forgetSession(visitor);
  await visitor.goto(await page.getByTestId("secret").innerText());
  await field(visitor, "Your name").fill("Somebody Else");
  await field(visitor, "Password").fill("a password of my own");
  await button(page, "Done").click();
  await expect(rows(page, "Open invitations")).toContainText(["refused this address"]);
  await expectAccessible(page);

  await chooseFromMenu(page, wrong, "Invite again");
  await field(page, "E-mail").fill(right);
  const stopDropping = await dropReplies(page, /\/api\/v1\/members$/);
  await button(page, "Create invitation").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toBeVisible();
  stopDropping();
  await button(page, "Create invitation").dblclick();
  const link = await page.getByTestId("secret").innerText();
  expect(await mail.linkFor(right)).toBe(link);
  await button(page, "Done").click();
  await expect(rows(page, "Open invitations")).toHaveText([new RegExp(`^${right}Owner`)]);
  const gone = visitor.getByRole("heading", { name: "This invitation no longer works" });
  await button(visitor, "Create account and join").click();
  await expect(gone).toBeVisible();

  await chooseFromMenu(page, right, "Withdraw");
  await button(page, "Withdraw invitation").click();
  await expect(page.getByText("An invitation waits here")).toBeVisible();
  await visitor.goto(link);
  await expect(gone).toBeVisible();
});

test("a demotion names the invitations that it withdraws, and doesn't overwrite a colleague's change unseen", async ({
  page,
  tenant,
  colleague,
  allowStatus,
}) => {
  allowStatus(409);
  const [owner, demoted] = [await colleague("OWNER"), await colleague("OWNER")];
  const [nextOwner, nextViewer] = [newAddress("next-owner"), newAddress("next-viewer")];
  await invitationLink(demoted.page, tenant.slug, nextOwner, "OWNER");
  await invitationLink(demoted.page, tenant.slug, nextViewer, "VIEWER");
  for (const [browser, role] of [
    [page, "Viewer"],
    [owner.page, "Admin"],
  ] as const) {
    await browser.goto(tenant.path("/settings/members"));
    await chooseFromMenu(browser, demoted.email, "Change role");
    await field(browser, role).check();
    await expect(browser.getByRole("dialog")).toContainText(nextOwner);
  }
  await expect(page.getByRole("dialog")).toContainText("This withdraws 2 open invitations");
  await expect(owner.page.getByRole("dialog")).toContainText("This withdraws an open invitation");
  await button(owner.page, "Change role").click();
  await expect(owner.page.getByText(`Invitations withdrawn: ${nextOwner}`)).toBeVisible();

  await button(page, "Change role").click();
  await expect(page.getByText("Somebody else changed this to “Admin”")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Change role").click();
  await expect(page.getByText(`Invitations withdrawn: ${nextViewer}`)).toBeVisible();
  await expect(owner.page.getByText("An invitation waits here")).toBeVisible();
});

test("only the operator is told why e-mail isn't going out", async ({ page, tenant, colleague }) => {
  const admin = await colleague();
  await invitationLink(page, tenant.slug, newAddress("no-relay"), "VIEWER");
  await admin.page.goto(tenant.path("/settings/members"));
  await expect(rows(admin.page, "Open invitations")).toContainText(["will be tried again"]);
  await expect(admin.page.getByText("Relay access denied")).toHaveCount(0);
  await page.goto(tenant.path("/settings/members"));
  await expect(page.getByRole("status").filter({ hasText: "E-mail isn't going out" })).toContainText(
    "554 5.7.1 Relay access denied",
  );
  await expectAccessible(page);

  // The run's other tests share this mail server.
  await sql(
    "delete from hookwright_jobs.job where name = 'mail' and id in (select mail_id from hookwright.mail_failure)",
  );
  await sql("delete from hookwright.mail_failure");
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

test("an address that is corrected after a lost reply takes the place of the wrong one", async ({ page, tenant }) => {
  await page.goto(tenant.path("/settings/members"));
  await button(page, "Invite").first().click();
  await field(page, "E-mail").fill(newAddress("typo"));
  await dropReplies(page, /\/v1\/members$/, 1);
  await button(page, "Create invitation").click();
  await expect(page.getByText("No answer came")).toBeVisible();
  await field(page, "E-mail").fill(newAddress("right"));
  await button(page, "Create invitation").click();
  await expect(page.getByText("The try before, with other values, may have been done.")).toBeVisible();
  await button(page, "Create invitation").click();
  await button(page, "Done").click();
  await expect(rows(page, "Open invitations")).toHaveText([/right-/]);
});
