import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import { button, expectAccessible, field, goTo, openFold, openTab } from "./support/screen";

/** Has the page read the server again, as it does by itself every few seconds. */
const refocus = (page: Page) => page.evaluate(() => void dispatchEvent(new Event("visibilitychange")));

async function save(page: Page, label = "Save changes") {
  const replied = page.waitForResponse((response) => response.request().method() === "PATCH");
  await button(page, label).click();
  const response = await replied;
  await expect(page.locator("[aria-busy]")).toHaveCount(0);
  const { revision: _, ...sent } = response.request().postDataJSON();
  return { status: response.status(), sent };
}

async function addHeader(page: Page, row: number, name: string, value: string) {
  await button(page, "Add header").click();
  await field(page, `Header ${row} name`).fill(name);
  await field(page, `Header ${row} value`).fill(value);
}

test("two people edit one webhook, and neither overwrites the other unseen", async ({
  page,
  tenant,
  api,
  receiver,
  colleague,
  allowStatus,
}) => {
  allowStatus(409);
  const { id } = await api.addWebhook({ url: receiver.url, headers: { "X-Old": "old" } });
  const other = (await colleague()).page;
  for (const each of [page, other]) {
    await each.goto(tenant.path(`/webhooks/${id}/settings`));
    await openFold(each, "Authentication and headers");
  }
  await field(page, "Description").fill("Mine");
  await addHeader(page, 2, "X-Mine", "mine");
  await field(other, "Description").fill("Theirs");
  await field(other, "Events").fill("order.*");
  await addHeader(other, 2, "X-Theirs", "theirs");
  expect((await save(other)).status).toBe(200);
  await expect(field(page, "Events")).toHaveValue("order.*");

  expect((await save(page)).status).toBe(409);
  await expect(field(page, "Description")).toHaveValue("Mine");
  await expect(field(page, "Description")).toHaveAccessibleDescription(/Somebody else changed this to “Theirs”/);
  await expect(page.getByRole("group", { name: "Extra headers" })).toContainText("Somebody else changed this list");
  await expect(field(page, "Header 3 name")).toHaveValue("X-Theirs");
  await expectAccessible(page);
  const { status, sent } = await save(page);
  expect([status, Object.keys(sent).sort()]).toEqual([200, ["description", "headers"]]);
  await expect(field(other, "Description")).toHaveValue("Mine");
  await expect(field(page, "Header 2 value")).toHaveValue("");

  // A header's value is never shown, so only the revision can tell that it changed.
  await field(page, "Header 1 value").fill("newer");
  await field(other, "Header 1 value").fill("new");
  expect((await save(other)).status).toBe(200);
  expect([(await save(page)).status, (await save(page)).status]).toEqual([409, 200]);
  await api.publish("order.created");
  const [request] = await receiver.waitFor(1);
  expect(request!.headers).toMatchObject({ "x-old": "newer", "x-mine": "mine", "x-theirs": "theirs" });
});

test("the dialogs of a source and an event type send only what was changed", async ({
  page,
  tenant,
  api,
  allowStatus,
}) => {
  allowStatus(409);
  const body = { adapter: "twilio" as const, credentials: { authToken: "first", sharedKey: "shared" } };
  const source = { path: { id: (await api.POST("/sources", { body })).data!.id } };
  await page.goto(tenant.path(`/sources/${source.path.id}`));
  await button(page, "Edit").click();
  await field(page, "Name").fill("Support line");
  await api.PATCH("/sources/{id}", { params: source, body: { allowedSourceIps: ["127.0.0.1"] } });
  expect(await save(page, "Save")).toEqual({ status: 200, sent: { name: "Support line" } });
  expect((await api.GET("/sources/{id}", { params: source })).data!.allowedSourceIps).toEqual(["127.0.0.1"]);

  await button(page, "Edit").click();
  await field(page, "Auth token").fill("mine");
  await api.PATCH("/sources/{id}", { params: source, body: { credentials: { authToken: "theirs" } } });
  expect((await save(page, "Save")).status).toBe(409);
  await expect(field(page, "Auth token")).toHaveAccessibleDescription(/Somebody else changed this while/);
  expect(await save(page, "Save")).toEqual({ status: 200, sent: { credentials: { authToken: "mine" } } });
  await button(page, "Edit").click();
  await field(page, "Remove the current shared key").check();
  expect(await save(page, "Save")).toEqual({ status: 200, sent: { credentials: { sharedKey: null } } });

  const type = { path: { id: (await api.POST("/event-types", { body: { name: "order.paid" } })).data!.id } };
  await page.goto(tenant.path("/events/types?type=order.paid"));
  await button(page, "Edit").click();
  await field(page, "Description").fill("Paid in full");
  await api.PATCH("/event-types/{id}", { params: type, body: { example: { total: 7 } } });
  await refocus(page);
  await expect(field(page, "Example")).toHaveValue('{"total":7}');
  expect(await save(page, "Save")).toEqual({ status: 200, sent: { description: "Paid in full" } });
});

test("settings and buttons follow a colleague's changes, with no reload", async ({ page, tenant, colleague }) => {
  const admin = await colleague();
  await admin.page.goto(tenant.path("/settings"));
  await goTo(admin.page, "Webhooks");
  await page.goto(tenant.path("/settings"));
  await field(page, "Brand").fill("Drones");
  await save(page);
  await admin.page.goBack();
  await expect(field(admin.page, "Brand")).toHaveValue("Drones");

  await openTab(page, "Members");
  await page.getByRole("row", { name: admin.email }).getByRole("button").click();
  await page.getByRole("menuitem", { name: "Change role" }).click();
  await field(page, "Viewer").check();
  await save(page, "Change role");
  await expect(button(admin.page, "Save changes")).toHaveCount(0);
  await expect(field(admin.page, "Brand")).toBeDisabled();
});

test("a webhook's form loses nothing that was typed", async ({ page, tenant, api, receiver, allowStatus }) => {
  allowStatus(422);
  await page.goto(tenant.path("/webhooks/new"));
  await field(page, "URL").fill(receiver.url);
  for (const fold of ["Format and signing", "Retries and timeout", "Authentication and headers"])
    await openFold(page, fold);
  await field(page, "Timeout in seconds").fill("42");
  await field(page, "Retry policy").selectOption("CUSTOM");
  await field(page, "Waits between attempts").fill("1,5 h");
  await field(page, "Signing secret").fill("typed-for-another-profile");
  await addHeader(page, 1, "X-Token", "only-here");
  await field(page, "Profile").selectOption("callback");
  await field(page, "Profile").selectOption("partner");
  await expect(field(page, "Timeout in seconds")).toHaveValue("42");
  await button(page, "Create webhook").click();
  await expect(field(page, "Waits between attempts")).toHaveAccessibleDescription(/a point in a fraction/);
  await field(page, "Waits between attempts").fill("1.5 h");
  await button(page, "Create webhook").click();
  await expect(field(page, "Signing secret")).toHaveAccessibleDescription(/no secret of its own/);
  await field(page, "Signing secret").fill("");
  await button(page, "Create webhook").click();
  await openTab(page, "Settings");
  const [{ id, ...made }] = (await api.GET("/webhooks")).data!.data;
  expect(made).toMatchObject({ timeoutSeconds: 42, retryDelays: [5400] });

  await openFold(page, "Code and scope");
  await field(page, "Code").fill("");
  await field(page, "A test inbox").check();
  await button(page, "Save changes").click();
  await expect(field(page, "Code")).toHaveAccessibleDescription(/needs a code/);
  await expect(page.getByText("Agree to this")).toBeVisible();
  await expectAccessible(page);
  await field(page, "Your receiver").check();
  await openFold(page, "Authentication and headers");
  await expect(field(page, "Header 1 name")).toHaveValue("X-Token");

  await field(page, "Code").fill("orders");
  await field(page, "A test inbox").check();
  await field(page, "Remove 1 header from this webhook").check();
  await save(page);
  const { data } = await api.GET("/webhooks/{id}", { params: { path: { id } } });
  expect([data!.code, data!.inbox, data!.headers]).toEqual(["orders", true, {}]);
});

test("leaving unsaved input asks first, and a refusal of a hidden field is shown", async ({
  page,
  tenant,
  api,
  allowStatus,
}) => {
  allowStatus(422);
  const { id } = await api.addWebhook({ inbox: true });
  let asked = 0;
  page.on("dialog", (dialog) => void dialog.dismiss().then(() => (asked += 1)));
  await page.goto(tenant.path(`/webhooks/${id}`));
  await openTab(page, "Settings");
  await field(page, "Description").fill("Unsaved");
  await page.getByRole("link", { name: "Dead letters" }).last().click();
  await expect.poll(() => asked).toBe(1);
  await page.evaluate(() => history.back());
  await expect.poll(() => asked).toBe(2);
  await expect(field(page, "Description")).toHaveValue("Unsaved");

  const error = { code: "invalid", message: "Refused.", fields: { retryDelays: "Too many." } };
  await page.route(`**/api/v1/webhooks/${id}`, (route) =>
    route.request().method() === "PATCH" ? route.fulfill({ status: 422, json: { error } }) : route.fallback(),
  );
  await save(page);
  await expect(page.getByText("Retry delays: Too many.")).toBeVisible();
  await page.unrouteAll();
  await save(page);
  await goTo(page, "Events");

  await button(page, "Publish a first event").click();
  await field(page, "Type").fill("typed.here");
  await api.publish("somebody.else");
  await expect(page.getByText("somebody.else")).toBeAttached();
  await page.keyboard.press("Escape");
  await expect.poll(() => asked).toBe(3);
  await expect(field(page.getByRole("dialog"), "Type")).toHaveValue("typed.here");
  await button(page, "Cancel").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(asked).toBe(3);
});
