import { expect, test } from "./support/fixtures";
import { button, expectAccessible, field, openFold, openTab, rows } from "./support/screen";

test("a filter is built without JSON, keeps its digits, and the history says what it skipped", async ({
  page,
  tenant,
  api,
  receiver,
  allowStatus,
}) => {
  allowStatus(422);
  const publish = (id: string) =>
    api.POST("/events", {
      body: { type: "order.created", data: {} },
      bodySerializer: () => `{"type": "order.created", "data": {"id": ${id}, "country": "VN"}}`,
    });
  await publish("9007199254740992");
  await publish("9007199254740993");
  const { id } = await api.addWebhook({ url: receiver.url });
  await page.goto(tenant.path(`/webhooks/${id}/settings`));
  await openFold(page, "Filter");
  await button(page, "Add condition").click();
  await field(page, "Condition 1 field").fill("id.x");
  await field(page, "Condition 1 comparison").selectOption("is at least");
  await field(page, "Condition 1 value").fill(" 9007199254740993");
  await button(page, "Save changes").click();
  await expect(page.getByRole("group", { name: "Send only if" })).toContainText("as in data.amount");
  await field(page, "Condition 1 field").fill("data.id");
  await button(page, "Add condition").click();
  await field(page, "Condition 2 field").fill("data.country");
  await field(page, "Condition 2 comparison").selectOption("is one of");
  await field(page, "Condition 2 value").fill("VN, PH");
  await expect(page.getByText("1 of 2 recent events would pass.")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Save changes").click();
  await expect(page.getByRole("link", { name: "Filtered" })).toBeVisible();

  await page.reload();
  await openFold(page, "Filter");
  await expect(field(page, "Condition 1 value")).toHaveValue("9007199254740993");
  await page.getByRole("radio", { name: "JSON" }).click();
  await field(page, "Filter as JSON").fill('{"$not": {"data.id": 9007199254740992}}');
  await expect(page.getByRole("radio", { name: "Conditions" })).toBeHidden();
  await button(page, "Save changes").click();
  await expect(page.getByText("Webhook saved")).toBeVisible();

  await publish("9007199254740992");
  await openTab(page, "History");
  await expect(rows(page, "Deliveries")).toContainText([/Skipped.*"\$not":\{"data.id":9007199254740992/]);
  await rows(page, "Deliveries").getByRole("link").click();
  await expect(page.getByRole("dialog")).toContainText("neither a success nor a failure");
});
