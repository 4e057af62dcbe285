import { expect, test } from "./support/fixtures";
import { button, codeBlock, expectAccessible, field, openFold, takeSecret } from "./support/screen";

test("a function is typed and previewed by keyboard, and a ready-made one posts to a chat", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  await api.POST("/events", { body: { type: "order.paid", data: { buyer: "<!channel>" } } });
  await page.goto(tenant.path("/webhooks/new"));
  await field(page, "URL").fill(receiver.url);
  await openFold(page, "Transformation");

  await page.getByRole("textbox", { name: "Function" }).focus();
  await page.keyboard.type('function transform(event) {\nconsole.log("for", event.data.buyer);\nreturn missing; }');
  await expect(page.getByText("The function fails on line 3")).toBeVisible();
  await expect(codeBlock(page, "Console")).toHaveText("for <!channel>");
  await page.keyboard.press("Tab");
  await expect(page.getByLabel("Preview with")).toBeFocused();

  await button(page, "Slack").click();
  await expect(button(page, "Put it back")).toBeVisible();
  await expect(codeBlock(page, "Returned body")).toContainText("&lt;!channel&gt;");
  await expectAccessible(page);
  await button(page, "Create webhook").click();
  await takeSecret(page);

  await api.POST("/events", { body: { type: "order.paid", data: { total: 12 } } });
  const [request] = await receiver.waitFor(1);
  expect(JSON.parse(request.body.toString()).blocks[1].fields).toMatchObject([{ text: "total\n12" }]);
});
