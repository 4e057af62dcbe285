import { appCode } from "@/testing/authenticator";
import { addMember, sql } from "./support/database";
import { expect, signedOutTest as test, signInAs } from "./support/fixtures";
import { installation } from "./support/installation";
import { dropReplies } from "./support/network";
import { forgetSession, signInByForm } from "./support/people";
import { button, codeBlock, field, screenScanner } from "./support/screen";

test.afterEach(() => sql("delete from hookwright.sign_in_policy"));

test("a required second factor is set up despite a reload and a lost reply, and then asked for", async ({
  page,
  tenant,
  allowStatus,
}) => {
  allowStatus(401, 403);
  const scan = screenScanner(page);
  const person = await addMember(tenant.slug, "OWNER");
  await sql("update hookwright.app_user set is_operator = true where email = $1", [person.email]);
  await signInAs(page.request, person);
  const screen = page.viewportSize()!;
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("/platform/sign-in");
  await expect(page.getByRole("link", { name: "Sign-in" })).toBeInViewport({ ratio: 0.9 });
  await page.setViewportSize(screen);
  await button(page, "Require it").click();
  await button(page.getByRole("dialog"), "Require it").click();
  await expect(page.getByText("The operator requires one.")).toBeVisible();

  async function start() {
    await field(page, "Current password").fill(person.password);
    await button(page, "Continue").click();
    return page.getByTestId("secret").innerText();
  }
  const key = await start();
  await page.goto(tenant.path("/settings/password"));
  expect(await start()).toBe(key);
  await scan();
  await dropReplies(page, /second-factor\/confirm/, 1);
  await field(page, "Code").fill(appCode(key));
  await button(page, "Turn on").click();
  await expect(page.getByText("No answer came")).toBeVisible();
  await field(page, "Code").fill(appCode(key, 1));
  await button(page, "Turn on").click();
  await expect(codeBlock(page, "Recovery codes")).toHaveText(/^(\w{4}(-\w{4}){3}\s?){10}$/);
  await scan();
  await button(page, "I have saved them").click();

  await button(page, "Renew recovery codes").click();
  await field(page.getByRole("dialog"), "Current password").fill(person.password);
  await button(page, "Renew").click();
  const [recoveryCode] = (await codeBlock(page, "Recovery codes").innerText()).split("\n");
  await button(page, "I have saved them").click();

  const password = "a newer long password";
  await field(page, "Current password").fill(person.password);
  await field(page, "New password").fill(password);
  await button(page, "Change password").click();
  await expect(page.getByText("Your new password is set.")).toBeVisible();
  await signInByForm(page, { ...person, password });
  await expect(field(page, "Code")).toBeFocused();
  await page.keyboard.type("12345\n");
  await expect(field(page, "Code")).toHaveAccessibleDescription(/That code is wrong/);
  await field(page, "Code").fill(recoveryCode!);
  await button(page, "Sign in").click();
  await expect(page.getByRole("button", { name: "account menu" })).toBeVisible();

  expect((await installation().cli(["user", "reset-second-factor", person.email])).stdout).toContain(
    "no second factor",
  );
  await forgetSession(page);
  await signInAs(page.request, { ...person, password });
});
