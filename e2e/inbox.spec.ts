import { exec } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "./support/fixtures";
import { button, codeBlock, rows } from "./support/screen";

test("one click delivers to a test inbox, whose answer can be changed", async ({ page, tenant }) => {
  await page.goto(tenant.path());
  await button(page, "Send a first event").click();
  await expect(rows(page, "Received requests")).toHaveText([/Verified.*invoice\.paid.* B200/]);

  await rows(page, "Received requests").click();
  await expect(codeBlock(page, "Headers")).toContainText("webhook-signature: v1,");
  await page.goBack();
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.getByRole("combobox", { name: "Answer with" }).selectOption("410");
  await expect(page.getByText("The inbox's answer is changed")).toBeVisible();
  await button(page, "Publish an event").click();
  await button(page, "Publish").click();
  await expect(rows(page, "Received requests")).toHaveText([/Verified.* B410/s, / B200/]);
  await expect(page.getByText("This webhook is disabled")).toBeVisible();

  await page.getByRole("combobox", { name: "Answer with" }).selectOption("204");
  await page.getByRole("navigation", { name: "Webhook" }).getByRole("link", { name: "Dead letters" }).click();
  await expect(button(page, "Replay")).toBeDisabled();
  await button(page, "Enable").click();
  await button(page, "Replay").click();
  await page.getByRole("link", { name: "Test inbox" }).click();
  await expect(rows(page, "Received requests")).toHaveText([/Verified.* B204/s, / B410/, / B200/]);
});

test("the overview's command publishes an event, and figures take its place", async ({ page, tenant, api }) => {
  await api.addWebhook({ inbox: true });
  await page.goto(tenant.path());
  await button(page, "Fill in a new key").click();
  await expect(codeBlock(page, "Command")).toContainText("hw_sk_");

  const command = (await codeBlock(page, "Command").textContent())!;
  await promisify(exec)(command, { env: { ...process.env, no_proxy: "*" } });
  await expect(rows(page, "Recent deliveries")).toHaveText([/Delivered.*invoice\.paid/]);
  await expect(page.getByRole("group", { name: "Success rate" })).toContainText("100%");
});
