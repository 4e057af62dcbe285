import { sql } from "./support/database";
import { expect, ownContextTest, signInAs, test } from "./support/fixtures";
import { OPERATOR } from "./support/installation";
import { expectAccessible, rows } from "./support/screen";

test.beforeEach(async ({ api, receiver }) => {
  receiver.answerWith(({ url }, response) => void response.writeHead(url === "/billing" ? 200 : 503).end());
  await api.addWebhook({ code: "billing", url: `${receiver.url}/billing`, events: ["invoice.*"] });
  await api.addWebhook({
    code: "warehouse",
    url: `${receiver.url}/warehouse`,
    events: ["order.*"],
    retryPolicy: "CUSTOM",
    retryDelays: [1, 1],
  });
  for (const type of ["order.created", ...Array(5).fill("invoice.paid")]) await api.publish(type);
  await expect
    .poll(async () => (await api.GET("/stats")).data!.totals)
    .toMatchObject({ delivered: 5, deadLettered: 1 });
});

test("the charts show what was delivered, retried and given up, in the chosen period", async ({ page, tenant }) => {
  await sql(
    `update hookwright.attempt_rollup set hour = hour - interval '3 days'
     where event_type = 'order.created' and tenant_id = (select id from hookwright.tenant where slug = $1)`,
    [tenant.slug],
  );
  await page.goto(tenant.path());
  const legend = page.getByRole("list", { name: "Outcomes" }).getByRole("listitem");
  await expect(legend).toHaveText(["Delivered 5", "Retried 0", "Dead letters 0"]);

  await page.getByRole("radio", { name: "30 days" }).click();
  await expect(page).toHaveURL(/period=30d/);
  await expect(legend).toHaveText(["Delivered 5", "Retried 2", "Dead letters 1"]);
  await expect(page.getByRole("group", { name: "Success rate" })).toContainText("62.5%");

  const bars = (outcome: string) =>
    page.getByLabel("Deliveries over time, by outcome").locator(`path[fill*=${outcome}]`);
  const height = (outcome: string) =>
    bars(outcome).evaluateAll((all) => all.reduce((sum, bar) => sum + bar.getBoundingClientRect().height, 0));
  await expect.poll(async () => (await height("delivered")) / (await height("dead"))).toBeCloseTo(5, 1);
  await bars("dead").hover();
  await expect(page.getByRole("status").filter({ hasText: "Retried" })).toContainText(/Dead letters\s*1/);

  await page.getByRole("radio", { name: "Table" }).click();
  await expect(rows(page, "Deliveries over time")).toHaveCount(30);
  await expect(rows(page, "Deliveries over time").locator("td:nth-child(4)", { hasText: "1" })).toHaveCount(1);
});

test("an error and an event type lead to their deliveries, and an old secret is listed", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  await sql(
    `update hookwright.signing_secret set created_at = now() - interval '91 days' where webhook_id =
       (select w.id from hookwright.tenant_webhook w join hookwright.tenant t on t.id = w.tenant_id where slug = $1 and code = 'billing')`,
    [tenant.slug],
  );
  await page.goto(tenant.path());
  await expect(rows(page, "Rotations due")).toHaveText([/billing/]);
  await expect(rows(page, "Failing webhooks")).toHaveText([/warehouse/]);
  receiver.answerWith(200);
  await api.POST("/replays", { body: {} });
  await page
    .getByRole("list", { name: "Top errors" })
    .getByRole("link", { name: /http_503.* 3$/ })
    .click();
  await expect(rows(page, "Deliveries")).toHaveText([/Delivered.*order\.created/]);
  await page.goBack();
  await page.getByRole("list", { name: "Top event types" }).getByRole("link", { name: "invoice.paid" }).click();
  await expect(rows(page, "Deliveries")).toHaveText(Array(5).fill(/invoice\.paid/));
});

test("the charts and their table pass axe and fit a phone", async ({ page, tenant }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(tenant.path());
  await expect(page.getByLabel("Average latency over time")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("radio", { name: "Table" }).click();
  await expectAccessible(page);
});

for (const [timezoneId, label] of [
  ["Pacific/Auckland", (day: string) => day],
  ["Asia/Kolkata", (day: string) => `${day}, 12:30 AM – `],
] as const) {
  test.describe(() => {
    ownContextTest.use({ timezoneId });
    ownContextTest(`days are those of a viewer in ${timezoneId}`, async ({ page, tenant }) => {
      await signInAs(page.request, OPERATOR);
      // The evening in UTC, and already the next day in both.
      const hour = new Date(new Date(Date.now() - 3 * 86_400_000).setUTCHours(20, 0, 0, 0));
      await sql(
        "update hookwright.attempt_rollup set hour = $2::timestamptz + (hour - date_trunc('hour', now())) where tenant_id = (select id from hookwright.tenant where slug = $1)",
        [tenant.slug, hour],
      );
      await page.goto(tenant.path("?period=30d"));
      await page.getByRole("radio", { name: "Table" }).click();
      const day = hour.toLocaleDateString("en", { month: "short", day: "numeric", timeZone: timezoneId });
      await expect(rows(page, "Deliveries over time").filter({ hasText: "62.5%" })).toContainText(label(day));
    });
  });
}
