import { expect, test } from "./support/fixtures";
import { button, field, rows, takeSecret } from "./support/screen";

test("a key is shown once, keeps to its scopes and stops when revoked", async ({ page, tenant, request }) => {
  await page.goto(tenant.path("/settings/api-keys"));
  await button(page, "New API key").first().click();
  await field(page, "Name").fill("Billing");
  for (const scope of ["publish", "read", "manage"]) await field(page, scope).uncheck();
  await button(page, "Create key").click();
  await expect(page.getByText("Choose at least one scope.")).toBeVisible();
  await field(page, "publish").check();
  await button(page, "Create key").click();
  const key = await takeSecret(page);
  await expect(rows(page, "API keys")).toHaveText([/Billing.*publish/]);
  expect(await page.content()).not.toContain(key);
  await page.setViewportSize({ width: 390, height: 800 });
  await expect(rows(page, "API keys").getByText("publish").filter({ visible: true })).toBeInViewport({ ratio: 1 });

  const headers = { Authorization: `Bearer ${key}` };
  const publish = async () =>
    (await request.post("/api/v1/events", { headers, data: { type: "a", data: 1 } })).status();
  expect(await publish()).toBe(202);
  expect((await request.get("/api/v1/webhooks", { headers })).status()).toBe(403);

  await button(page, "Revoke Billing").click();
  await button(page, "Revoke key").click();
  await expect(rows(page, "API keys")).toHaveText([/Revoked/]);
  expect(await publish()).toBe(401);
});
