import { readFile } from "node:fs/promises";
import { expect, test } from "./support/fixtures";
import { button, field, rows } from "./support/screen";

test("history is filtered and paged on the server, and the address remembers it", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  await api.addWebhook({ url: receiver.url });
  const oldest = await api.publish("invoice.paid");
  const events = Array.from({ length: 52 }, (_, data) => ({ type: "order.created", data }));
  await api.POST("/events/batch", { body: { events } });
  const deliveries = rows(page, "Deliveries");

  await page.goto(tenant.path("/history"));
  await expect(deliveries).toHaveCount(50);
  await button(page, "Older").click();
  await expect(deliveries).toHaveCount(3);

  await field(page, "Type or event id").fill(" invoice.paid ");
  await expect(page).toHaveURL(tenant.path("/history?event=invoice.paid"));
  await page.reload();
  await expect(deliveries).toHaveText([/invoice\.paid/]);
  await field(page, "Status").selectOption("Dead letter");
  await button(page, "Clear filters").click();
  await expect(deliveries).toHaveCount(50);
  await expect(field(page, "Type or event id")).toHaveValue("");

  await field(page, "Type or event id").fill(oldest.id);
  await expect(deliveries).toHaveText([/invoice\.paid/]);
  await button(page, "Any time").click();
  await field(page, "Before").fill("2020-01-01T00:00");
  await expect(page.getByRole("heading", { name: "Nothing matches" })).toBeVisible();
});

test("a row opens and closes by keyboard, which then goes on from that row", async ({ page, tenant, api }) => {
  await api.addWebhook({ inbox: true });
  await api.publish("order.created");
  await page.goto(tenant.path("/history"));
  const link = page.getByRole("link", { name: "order.created" });
  await link.press("Enter");
  await expect(page.getByRole("dialog", { name: "Delivery" })).toContainText("Executions");
  await page.keyboard.press("Escape");
  await expect(link).toBeFocused();
});

test("a list that fails to load says why and can be tried again, and trouble in delivery has a banner", async ({
  page,
  tenant,
  allowStatus,
}) => {
  allowStatus(503);
  const json = { error: { code: "unavailable", message: "Down for the test." } };
  await page.route(/\/api\/v1\/(deliveries|health\/delivery)/, (route) => route.fulfill({ status: 503, json }));
  await page.goto(tenant.path("/history"));
  await expect(page.getByRole("alert").filter({ hasText: "Deliveries are held up" })).toContainText(
    "Down for the test.",
  );
  await expect(page.getByRole("heading", { name: "This didn't load" })).toBeVisible();
  await page.unrouteAll();
  await button(page, "Try again").click();
  await expect(page.getByRole("heading", { name: "No deliveries yet" })).toBeVisible();
});

test("the export has every match of the filter, and a formula stays text", async ({ page, tenant, api, receiver }) => {
  await api.addWebhook({ url: receiver.url, description: "=1+1" });
  await api.publish("invoice.paid");
  const events = Array.from({ length: 52 }, (_, data) => ({ type: "order.created", data }));
  await api.POST("/events/batch", { body: { events } });

  await page.goto(tenant.path("/history?event=order.created"));
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export as CSV").click()]);
  expect(download.suggestedFilename()).toBe(`deliveries-${tenant.slug}.csv`);
  const [header, ...lines] = (await readFile(await download.path(), "utf8")).trimEnd().split("\r\n");
  expect(header).toMatch(/^\uFEFFid,createdAt,status/);
  expect(lines).toEqual(Array(52).fill(expect.stringMatching(/,order\.created,.*,'=1\+1,/)));
});

test("a delivered row can be sent again, and its detail links to its event", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  await api.addWebhook({ url: receiver.url, code: "orders" });
  const event = await api.publish("order.created");
  await page.goto(tenant.path("/history"));
  await expect(rows(page, "Deliveries")).toHaveText([/Delivered/]);
  await button(page, "Actions for order.created to orders").click();
  await page.getByRole("menuitem", { name: "Send again" }).click();
  expect((await receiver.waitFor(2)).map(({ headers }) => headers["webhook-id"])).toEqual([event.id, event.id]);

  await page.getByRole("link", { name: "order.created" }).click();
  const link = page.getByRole("dialog").getByRole("link", { name: "order.created" });
  await expect(link).toHaveAttribute("href", tenant.path(`/events/${event.id}`));
});

test("deliveries say why they wait, and tell what happened after their webhook is deleted", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  receiver.answerWith(500);
  const hourly = { retryPolicy: "CUSTOM" as const, retryDelays: [3600] };
  const { id } = await api.addWebhook({ url: receiver.url, code: "orders", ordered: true, ...hourly });
  for (const type of ["first", "second"]) await api.publish(type);
  const dialog = page.getByRole("dialog");
  await page.goto(tenant.path("/history"));
  await expect(rows(page, "Deliveries")).toHaveText([/after an earlier one/, /in 59 min/]);
  await page.getByRole("link", { name: "second" }).click();
  await expect(dialog).toContainText("The webhook delivers in order.");
  await dialog.getByRole("link", { name: "Open the first in line" }).click();
  await expect(button(page, "Retry now")).toBeVisible();

  await api.DELETE("/webhooks/{id}", { params: { path: { id } } });
  const diagnosis = page.getByRole("main").getByRole("alert");
  await expect(diagnosis).toContainText(/disabled or deleted.*Attempt 1 failed.*HTTP 500/);
  await expect(diagnosis).not.toContainText(/nothing was sent/i);
  await page.goto(tenant.path("/dead-letters"));
  await expect(field(page, "Webhook").getByRole("option", { name: /^orders \(deleted/ })).toBeAttached();
  await field(page, "Webhook").selectOption(id);
  await expect(rows(page, "Dead letters")).toHaveText([/second.*\(deleted\) orders/, /first.*\(deleted\) orders/]);
  await expect(rows(page, "Dead letters").getByRole("button")).toHaveCount(0);
});
