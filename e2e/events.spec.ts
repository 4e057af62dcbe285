import { addMember } from "./support/database";
import { expect, signedOutTest, signInAs, test } from "./support/fixtures";
import { button, codeBlock, field, rows, screenScanner } from "./support/screen";

const EXACT = '{"id":9007199254740993,"zz":1,"10":2,"p":5.0}';
const MARKUP = '<img src=x onerror="document.title=1"> =1+1';

test("an event's page shows its exact payload, its delivery, and why another webhook got nothing", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  await api.addWebhook({ code: "billing", url: receiver.url, events: ["invoice.*"], profile: "partner" });
  const crm = await api.addWebhook({ code: "crm", url: receiver.url, events: ["customer.*"] });
  await page.goto(tenant.path("/events"));
  await button(page, "Publish an event").click();
  await field(page, "Data").fill(EXACT);
  await button(page, "Publish").click();
  await rows(page, "Events").getByRole("link", { name: "invoice.paid" }).click();

  await expect(rows(page, "Deliveries")).toHaveText([/Delivered\s*billing/]);
  await expect(codeBlock(page, "Data")).toHaveText('{ "id": 9007199254740993, "zz": 1, "10": 2, "p": 5.0 }');
  await page.getByRole("radio", { name: "Raw" }).click();
  await expect(codeBlock(page, "Data")).toHaveText(EXACT);

  await api.addWebhook({ code: "newcomer", inbox: true });
  await page.reload();
  await expect(page.getByRole("list", { name: "Not sent to" }).getByRole("listitem")).toHaveText([
    /newcomer.*made after this event/,
    /crm.*isn't subscribed.*customer\.\*/,
  ]);
  await page.getByRole("link", { name: "Change its events" }).click();
  await expect(page).toHaveURL(tenant.path(`/webhooks/${crm.id}/settings`));
});

test("the list pages and filters on the server, and shows new events by itself", async ({ page, tenant, api }) => {
  await api.POST("/events", { body: { type: "order.created", data: 1, idempotencyKey: "order 7" } });
  await api.POST("/events/batch", { body: { events: Array(50).fill({ type: "invoice.paid", data: {} }) } });
  await page.goto(tenant.path("/events"));
  await expect(rows(page, "Events")).toHaveCount(50);
  await button(page, "Older").click();
  await expect(rows(page, "Events")).toHaveText([/order\.created/]);

  await field(page, "Event type").fill(" customer.updated ");
  await expect(page.getByRole("heading", { name: "Nothing matches" })).toBeVisible();
  await api.publish("customer.updated");
  await expect(rows(page, "Events")).toHaveText([/customer\.updated/]);

  await button(page, "Clear").click();
  await field(page, "Idempotency key").fill("order 7");
  await expect(rows(page, "Events")).toHaveText([/order\.created/]);
  await page.getByRole("link", { name: "order.created" }).click();
  await expect(page.getByText("No webhook got this event.")).toBeVisible();
});

test("a type keeps its example as typed and its description as text, and the example can be published", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  await api.addWebhook({ url: receiver.url, profile: "partner" });
  await page.goto(tenant.path("/events/types"));
  await expect(rows(page, "Built-in events")).toHaveText([
    /delivery\.failed/,
    /webhook\.disabled/,
    /webhook\.failing/,
    /webhook\.recovered/,
  ]);
  await button(page, "New event type").click();
  await field(page, "Name").fill("ledger.closed");
  await field(page, "Example").fill("{oops}");
  await button(page, "Add event type").click();
  await expect(field(page, "Example")).toHaveAccessibleDescription(/isn't valid JSON/);
  await field(page, "Example").fill(EXACT);
  await button(page, "Add event type").click();

  await page.getByRole("link", { name: "ledger.closed" }).click();
  await button(page, "Edit").click();
  await expect(field(page, "Example")).toHaveValue(EXACT);
  await field(page, "Description").fill(MARKUP);
  await button(page, "Save").click();
  const drawer = page.getByRole("dialog", { name: "Event type" });
  await expect(drawer.getByText(MARKUP)).toBeVisible();
  await expect(page.locator("tbody").getByText(MARKUP)).toBeAttached();
  await expect(page.locator("img[src=x]")).toHaveCount(0);
  await page.getByRole("radio", { name: "Raw" }).click();
  await expect(codeBlock(page, "Example data")).toHaveText(EXACT);

  await button(page, "Publish the example").click();
  await button(page, "Publish").click();
  await expect.poll(() => receiver.requests.map(({ body }) => body.toString())).toEqual([EXACT]);

  await button(page, "Remove").click();
  await button(page, "Remove event type").click();
  await expect(page.getByRole("heading", { name: "No event types yet" })).toBeVisible();
});

signedOutTest("a viewer reads events and types, and is offered no change", async ({ page, tenant, api }) => {
  await api.addWebhook({ code: "crm", inbox: true, events: ["customer.*"] });
  await api.publish("invoice.paid");
  await signInAs(page.request, await addMember(tenant.slug, "VIEWER"));
  const changes = page.locator("button, a").filter({ hasText: /^(Publish |New |Edit|Remove|Change )/ });

  await page.goto(tenant.path("/events"));
  await expect(rows(page, "Events")).toHaveCount(1);
  await expect(changes).toHaveCount(0);
  await page.getByRole("link", { name: "invoice.paid" }).click();
  await expect(page.getByText("isn't subscribed")).toBeVisible();
  await expect(changes).toHaveCount(0);
  await page.goto(tenant.path("/events/types?type=invoice.paid"));
  await expect(page.getByText("It has no example yet.")).toBeVisible();
  await expect(changes).toHaveCount(0);
});

test("the event screens pass axe and fit", async ({ page, tenant, api }) => {
  const scan = screenScanner(page);
  async function check(path: string, opener?: string) {
    await page.goto(tenant.path(path));
    if (opener) await button(page, opener).click();
    await scan();
  }
  await check("/events");
  await check("/events/types");
  await check("/events/types", "New event type");

  await api.addWebhook({ inbox: true });
  await api.addWebhook({ inbox: true, events: ["customer.*"] });
  await api.POST("/event-types", {
    body: { name: "invoice.paid", description: "Paid in full.", example: { id: 1 } },
  });
  const { id } = await api.publish("invoice.paid", { id: 1 });
  for (const path of ["/events", `/events/${id}`, "/events/types"]) await check(path);
  for (const opener of [undefined, "Remove"]) await check("/events/types?type=invoice.paid", opener);
});

test("erased data is named as such on the event and its delivery, which can't be sent again", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  await api.addWebhook({ url: receiver.url, code: "shop" });
  const { id } = await api.publish("customer.updated", { name: "Ada" });
  await page.goto(tenant.path(`/events/${id}`));
  await expect(rows(page, "Deliveries")).toContainText("Delivered");
  await button(page, "Erase data").click();
  await button(page.getByRole("dialog"), "Erase data").click();
  await expect(page.getByText("The data was erased on")).toBeVisible();
  await expect(button(page, "Erase data")).toBeHidden();

  await page.getByRole("link", { name: "shop" }).click();
  await expect(page.getByText("The body was erased with the event's data.")).toHaveCount(2);
  await expect(button(page, "Send again")).toBeHidden();
});
