import type { Locator, Page } from "@playwright/test";
import { sql } from "./support/database";
import { expect, test } from "./support/fixtures";
import { dropReplies } from "./support/network";
import { newAddress } from "./support/people";
import { button, field, rows, takeSecret } from "./support/screen";

/** Clicks, loses the reply, and clicks again as the message advises. */
async function clickAndLoseReply(page: Page, path: string, target: Locator) {
  await dropReplies(page, new RegExp(`/api/v1${path}$`), 1);
  await target.click();
  await expect(page.getByText(/may have been done. Try again here, unchanged/)).toBeVisible();
  await target.click();
}

/** A double click whose second half comes after the first has been answered. */
async function slowDoubleClick(page: Page, target: Locator, answered: Locator) {
  await target.hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await expect(answered).toBeVisible();
    await expect(page.locator("[aria-busy]")).toHaveCount(0);
  }
}

test("after a lost reply, trying again makes one of each and shows its secret", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  const submit = page.locator("button[type=submit]");
  await page.goto(tenant.path("/webhooks/new"));
  await field(page, "URL").fill(receiver.url);
  await clickAndLoseReply(page, "/webhooks", submit);
  expect(await takeSecret(page)).toContain((await api.GET("/webhooks")).data!.data[0]!.secretPrefix);

  await button(page, "Publish an event").click();
  await clickAndLoseReply(page, "/events", submit);
  await expect(page.getByText("Published to 1 webhook")).toBeVisible();
  await expect(page.getByText("The earlier try had worked").first()).toBeVisible();

  await page.goto(tenant.path("/sources"));
  await button(page, "New source").first().click();
  await field(page, "Auth token").fill("token");
  await clickAndLoseReply(page, "/sources", submit);
  await expect(page.getByText("Set-up steps", { exact: true })).toBeVisible();

  await page.goto(tenant.path("/settings/api-keys"));
  await button(page, "New API key").first().click();
  await field(page, "Name").fill("CI");
  await clickAndLoseReply(page, "/api-keys", submit);
  const headers = { Authorization: `Bearer ${await takeSecret(page)}` };
  await expect(await page.request.get("/api/v1/webhooks", { headers })).toBeOK();

  for (const path of ["/webhooks", "/events", "/sources", "/api-keys"] as const)
    expect((await api.GET(path)).data!.data, path).toHaveLength(1);

  const email = newAddress("ada");
  await page.goto(tenant.path("/settings/members"));
  await page.getByRole("button", { name: /^Invite/ }).click();
  await field(page, "E-mail").fill(email);
  await clickAndLoseReply(page, "/members", submit);
  await expect(page.getByText("The earlier try had worked")).toBeVisible();
  expect(await sql("select from hookwright.invitation where email = $1", [email])).toHaveLength(1);
});

test("a first event is sent once, and a double click does one thing", async ({ page, tenant, api }) => {
  const counts = async () => [
    (await api.GET("/webhooks")).data!.data.length,
    (await api.GET("/events")).data!.data.length,
  ];
  await page.goto(tenant.path());
  await dropReplies(page, /\/api\/v1\/webhooks$/, 1);
  await button(page, "Send a first event").click();
  await expect(page.getByText(/may have been done/)).toBeVisible();
  await expect(page.locator("[aria-busy]")).toHaveCount(0);
  await button(page, "Send a first event").evaluate((target: HTMLElement) => [target.click(), target.click()]);
  await expect(rows(page, "Received requests")).toHaveCount(1);
  expect(await counts()).toEqual([1, 1]);

  // The same event on purpose is another event.
  for (const total of [2, 3]) {
    await button(page, "Publish an event").click();
    await button(page, "Publish").dblclick();
    await expect(rows(page, "Received requests")).toHaveCount(total);
  }
  await slowDoubleClick(page, button(page, "Pause"), button(page, "Resume").first());
  expect((await api.GET("/webhooks")).data!.data[0]!.status).toBe("PAUSED");
  expect(await counts()).toEqual([1, 3]);
});

test("a bulk replay whose reply was lost is started once", async ({ page, tenant, api, receiver }) => {
  receiver.answerWith((_, response) => response.writeHead(500).end());
  await api.addWebhook({ url: receiver.url, retryPolicy: "CUSTOM", retryDelays: [] });
  await api.publish("order.created");
  await page.goto(tenant.path("/dead-letters"));
  await expect(rows(page, "Dead letters")).toHaveCount(1);
  await page.getByRole("button", { name: /^Replay all/ }).click();
  await clickAndLoseReply(page, "/replays", button(page.getByRole("dialog"), "Replay 1 dead letter"));
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect((await api.GET("/replays")).data!.data).toHaveLength(1);
});

test("a lost test event is sent once, and one's own lost save isn't taken for a colleague's", async ({
  page,
  tenant,
  api,
  receiver,
  allowStatus,
}) => {
  allowStatus(409);
  const { id } = await api.addWebhook({ url: receiver.url });
  await page.goto(tenant.path(`/webhooks/${id}/test`));
  await dropReplies(page, /test-signature$/, 1);
  await button(page, "Send a test event").click();
  await expect(page.getByText("No answer came")).toBeVisible();
  await button(page, "Send a test event").click();
  await expect(page.getByText("The earlier try had worked")).toBeVisible();
  expect(receiver.requests).toHaveLength(1);

  await page.goto(tenant.path(`/webhooks/${id}/settings`));
  await dropReplies(page, new RegExp(`/v1/webhooks/${id}$`), 1);
  await field(page, "Description").fill("one");
  await button(page, "Save changes").click();
  await expect(page.getByText("No answer came")).toBeVisible();
  await field(page, "Description").fill("two");
  await button(page, "Save changes").click();
  await expect(page.getByText("Webhook saved")).toBeVisible();
  expect((await api.GET("/webhooks/{id}", { params: { path: { id } } })).data!.description).toBe("two");
});
