import { expect, test } from "./support/fixtures";
import { button, codeBlock, openFold, screenScanner } from "./support/screen";

test("a test event shows its exchange, and the check-up puts misses first", async ({ page, tenant, api, receiver }) => {
  const location = { in: "HEADER", name: "X-Partner-Api-Key" } as const;
  const key = await api.POST("/auth-configs", { body: { type: "API_KEY", name: "Key", value: "made-up", location } });
  const { id } = await api.addWebhook({ url: receiver.url, profile: "plugin", authConfigIds: [key.data.id] });
  receiver.answerWith(404);
  await page.goto(tenant.path(`/webhooks/${id}/test`));
  await button(page, "Send a test event").click();
  await expect(page.getByText("The receiver has nothing at this path (HTTP 404).")).toBeVisible();
  await expect(page.getByText("Check the URL's path")).toBeVisible();
  await expect(codeBlock(page, "Request")).toContainText(receiver.requests[0].headers["x-hookwright-signature"]);

  const checks = page.getByRole("list", { name: "Checks" }).getByRole("listitem");
  await button(page, "Run the check-up").click();
  await expect(checks).toHaveText([/Missed.*Good request/, ...Array(7).fill(/Inconclusive/)]);

  receiver.answerWith(200);
  await button(page, "Send a test event").click();
  await expect(page.getByText("Accepted with HTTP 200")).toBeVisible();
  await button(page, "Run the check-up").click();
  await expect(checks).toHaveText([
    /Missed.*Your receiver accepts a forged signature.*answer 401/,
    /Missed.*accepts a wrong API key in the X-Partner-Api-Key header/,
    /Missed.*an hour old/,
    /Missed.*nonce/,
    ...Array(4).fill(/Passed/),
  ]);
  await openFold(page, "Wrong signature");
  await expect(codeBlock(checks.first(), "Response")).toContainText("HTTP 200");
  await screenScanner(page, 1)();
});

test("the samples carry the brand, and a test inbox shows how to listen", async ({ page, context, tenant, api }) => {
  const { id } = await api.addWebhook({ inbox: true, profile: "callback", brand: "Acme" });
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(tenant.path(`/webhooks/${id}/test`));
  await expect(codeBlock(page, "receiver.mjs")).toContainText('WEBHOOK_BRAND || "Acme"');
  await expect(codeBlock(page, "On the machine that runs Hookwright")).toContainText(`--webhook ${id}`);

  await page.getByRole("radio", { name: "Python" }).click();
  await button(page, "Copy receiver.py").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('("WEBHOOK_PROFILE") or "callback"');
  await expect(page).toHaveURL(/language=python/);
  await screenScanner(page)();
});
