import { expect, test } from "./support/fixtures";
import { OPERATOR } from "./support/installation";
import { button, expectAccessible, field, openTab, rows } from "./support/screen";

test("a tenant's name shows at once, and its defaults reach the next webhook", async ({
  page,
  tenant,
  api,
  allowStatus,
}) => {
  allowStatus(422);
  await page.goto(tenant.path("/settings"));
  await field(page, "Name").fill("Acme Drones");
  await field(page, "Brand").fill("Acme Drones");
  await field(page, "Default profile").selectOption("callback");
  await field(page, "API version").fill("2027-01-01");
  await button(page, "Save changes").click();
  await expect(field(page, "Brand")).toHaveAccessibleDescription("Use letters, digits and hyphens.");
  await field(page, "Brand").fill("Acme");
  await button(page, "Save changes").click();
  await expect(page.getByRole("button", { name: "switch tenant" })).toContainText("Acme Drones");
  expect(await api.addWebhook({ inbox: true })).toMatchObject({ brand: "Acme", profile: "callback" });

  await openTab(page, "Audit log");
  const entry = rows(page, "Audit log").filter({ hasText: "Changed the settings" });
  await expect(entry).toContainText("API version: 2027-01-01 · Brand: Acme");
  await expect(entry).toContainText(`${OPERATOR.email}127.0.0.1`);
});

test("the audit log filters, pages, links to its targets and keeps markup as text", async ({ page, tenant, api }) => {
  const markup = "<img src=x onerror=alert(1)>";
  for (let index = 0; index < 50; index++) await api.POST("/api-keys", { body: { name: `Key ${index}` } });
  const webhook = await api.addWebhook({ inbox: true, code: "orders" });
  await api.POST("/api-keys", { body: { name: markup, scopes: ["read"] } });
  const log = rows(page, "Audit log");

  await page.goto(tenant.path("/settings/audit-log"));
  await expect(log.first()).toContainText(`Made the key ${markup}`);
  await log.first().locator("time").click();
  await page.reload();
  await expect(page.getByRole("dialog")).toContainText(`Made the key ${markup}`);
  await expect(page.getByRole("dialog")).toContainText("Scopesread");
  await expect(page.locator("img[src=x]")).toHaveCount(0);
  await expectAccessible(page);
  await button(page, "Close").click();

  await button(page, "Older").click();
  await expect(log).toContainText(["Key 1", "Key 0", "Made the tenant"]);
  await field(page, "Topic").selectOption("Members");
  await expect(page.getByRole("heading", { name: "Nothing matches" })).toBeVisible();
  await field(page, "Topic").selectOption("Webhooks");
  await expect(log).toHaveText([/Made the webhook orders/]);
  await log.getByRole("link", { name: "orders" }).click();
  await expect(page).toHaveURL(tenant.path(`/webhooks/${webhook.id}`));
});
