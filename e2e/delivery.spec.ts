import { Webhook } from "standardwebhooks";
import { expect, test } from "./support/fixtures";
import { button, codeBlock, field, goTo, openFold, rows, takeSecret } from "./support/screen";

const DATA = '{"id":9007199254740993,"zz":1,"10":2,"p":5.0}';

test("an event is delivered, fails, is retried, becomes a dead letter and is replayed", async ({
  page,
  tenant,
  receiver,
}) => {
  const dialog = page.getByRole("dialog");
  async function publish(type: string) {
    await button(page, "Publish an event").click();
    await field(dialog, "Type").fill(type);
    await field(dialog, "Data").fill(DATA);
    await button(dialog, "Publish").click();
    await expect(dialog).toBeHidden();
  }

  await test.step("add an auth config", async () => {
    await page.goto(tenant.path());
    await goTo(page, "Auth configs");
    await button(page, "New auth config").first().click();
    await field(dialog, "Name").fill("Gateway");
    await field(dialog, "Key").fill("  gateway-token-5512 ");
    await field(dialog, "Header").fill("Authorization");
    await field(dialog, "Prefix").fill("Bearer ");
    await expect(codeBlock(dialog, "Added to each request")).toContainText("Authorization: Bearer <key>");
    await button(dialog, "Create auth config").click();
    await expect(rows(page, "Auth configs")).toHaveText([/Gateway/]);
  });

  const secret = await test.step("add a webhook", async () => {
    await goTo(page, "Webhooks");
    await page.getByRole("link", { name: "New webhook" }).first().click();
    await field(page, "URL").fill(` ${receiver.url}/hooks?a=%2F `);
    await openFold(page, "Authentication and headers");
    await field(page, "Gateway").check();
    await openFold(page, "Retries and timeout");
    await field(page, "Retry policy").selectOption("Custom");
    await field(page, "Waits between attempts").fill("1 h");
    await expect(field(page, "Retry timeline").getByRole("listitem")).toHaveText([
      /at once/,
      /1 h later/,
      /Dead letter/,
    ]);
    await field(page, "Waits between attempts").fill("1 s, 1 h");
    await button(page, "Create webhook").click();
    await expect(page.getByTestId("secret")).toBeVisible();
    await page.keyboard.press("Escape");
    await page.mouse.click(5, 5);
    return takeSecret(page);
  });

  await test.step("publish, and see it arrive signed", async () => {
    await publish("order.created");
    const [request] = await receiver.waitFor(1);
    expect(request!.url).toBe("/hooks?a=%2F");
    expect(request!.headers.authorization).toBe("Bearer gateway-token-5512");
    expect(request!.body.toString()).toContain(`"data":${DATA}}`);
    expect(new Webhook(secret).verify(request!.body, request!.headers)).toMatchObject({ type: "order.created" });
    await expect(rows(page, "Deliveries")).toHaveText([/Delivered.*order\.created.*HTTP 200/]);
  });

  await test.step("see it fail, be retried and become a dead letter", async () => {
    receiver.answerWith((request, response) =>
      response.writeHead(503).end(`Down. Got ${request.headers.authorization}`),
    );
    await publish("order.shipped");
    await receiver.waitFor(3);
    await expect(rows(page, "Deliveries").first()).toHaveText(/Waiting to retry.*HTTP 5032.*in 59 min/);
    await page.getByRole("link", { name: "order.shipped" }).click();
    await expect(dialog.locator("summary")).toHaveText([/Attempt 2/, /Attempt 1/]);
    await button(dialog, "Retry now").click();
    await expect(dialog.getByText("Dead letter", { exact: true })).toBeVisible();
    await expect(dialog.getByRole("alert")).toContainText("overloaded or down for maintenance");
    await expect(codeBlock(dialog, "Response body").first()).toContainText("Down.");
    await expect(dialog).not.toContainText("gateway-token-5512");
    await button(dialog, "Close").click();
  });

  await test.step("repair the receiver and replay", async () => {
    receiver.answerWith(200);
    await goTo(page, "Dead letters");
    await field(page, "Error code").fill("HTTP 503");
    await expect(page).toHaveURL(/error=/);
    await expect(rows(page, "Dead letters")).toHaveText([/order\.shipped.*HTTP 503.*30 days left/]);
    await button(page, "Replay").click();
    await button(page, "Clear filters").click();
    await expect(page.getByRole("heading", { name: "No dead letters" })).toBeVisible();
    await goTo(page, "Execution history");
    await expect(rows(page, "Deliveries")).toHaveText([/Delivered.*order\.shipped.*HTTP 2004/, /Delivered/]);
  });

  await test.step("the console shows the bytes that were sent", async () => {
    const tries = receiver.requests.slice(1).map(({ body }) => body.toString());
    expect(tries).toEqual(Array(4).fill(tries[0]));
    await page.getByRole("link", { name: "order.shipped" }).click();
    await expect(page).toHaveURL(/delivery=dlv_/);
    await page.reload();
    const body = codeBlock(dialog, "Request body");
    await expect(body).toContainText('"data": { "id": 9007199254740993, "zz": 1, "10": 2, "p": 5.0 }');
    await dialog.getByRole("radio", { name: "Raw" }).click();
    expect(await body.textContent()).toBe(tries[0]);
  });
});
