import { startApp, type RunningApp } from "@/testing/running-app";
import { expect, ownContextTest } from "./support/fixtures";
import { OPERATOR } from "./support/installation";
import { dropReplies } from "./support/network";
import { button, expectAccessible, field } from "./support/screen";

const test = ownContextTest.extend<{ app: RunningApp }>({
  app: async ({ browserName: _ }, provide) => {
    const app = await startApp();
    await provide(app);
    await app.stop();
  },
  baseURL: async ({ app }, provide) => provide(app.url),
});

test("the set-up link makes the operator and the first tenant, once", async ({ page, app, allowStatus }) => {
  allowStatus(401, 403, 422);
  await page.goto("/");
  await expect(page.getByRole("heading", { name: "Set up Hookwright first" })).toBeVisible();

  async function fillIn(password: string) {
    await field(page, "Your name").fill(OPERATOR.name);
    await field(page, "E-mail").fill(` ${OPERATOR.email.toUpperCase()} `);
    await field(page, "Password").fill(password);
    await field(page, "Tenant name").pressSequentially("Café Example");
    await expect(field(page, "Tenant slug")).toHaveValue("cafe-example");
    await button(page, "Finish set-up").click();
  }

  await page.goto("/setup?token=guessed");
  await fillIn(OPERATOR.password);
  await expect(page.getByText("This isn't the set-up link")).toBeVisible();

  await page.goto(app.setupLink);
  await fillIn("short");
  await expect(field(page, "Password")).toBeFocused();
  await expect(field(page, "Password")).toHaveAttribute("aria-invalid", "true");
  await expect(field(page, "Password")).toHaveAccessibleDescription(/10/);
  await expectAccessible(page);

  await field(page, "Password").fill(OPERATOR.password);
  await dropReplies(page, /\/api\/v1\/setup$/);
  await button(page, "Finish set-up").click();
  await expect(page).toHaveURL("/t/cafe-example");
  await expect(button(page, "Send a first event")).toBeVisible();

  await page.goto(app.setupLink);
  await expect(page.getByRole("heading", { name: "Hookwright is already set up" })).toBeVisible();
});
