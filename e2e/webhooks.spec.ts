import { expect, test } from "./support/fixtures";
import { button, codeBlock, field, goTo, openFold, rows } from "./support/screen";

test("a refusal stands beside its field, opens the fold around it and keeps what was typed", async ({
  page,
  tenant,
  api,
  receiver,
  allowStatus,
}) => {
  allowStatus(409, 422);
  await api.addWebhook({ inbox: true, code: "taken" });
  await page.goto(tenant.path("/webhooks/new"));
  await field(page, "URL").fill("http://127.0.0.1/hooks");
  await openFold(page, "Retries and timeout");
  await field(page, "Timeout in seconds").fill("61");
  await openFold(page, "Retries and timeout");
  await button(page, "Create webhook").click();
  await expect(field(page, "URL")).toBeFocused();
  await expect(field(page, "URL")).toHaveAccessibleDescription(/hookwright listen/);
  await expect(field(page, "Timeout in seconds")).toHaveAccessibleDescription(/from 1 to 60/);
  await expect(field(page, "Timeout in seconds")).toHaveValue("61");

  await field(page, "URL").fill(receiver.url);
  await field(page, "Timeout in seconds").fill(" 20 ");
  await openFold(page, "Authentication and headers");
  await button(page, "Add header").click();
  await field(page, "Header 1 name").fill("X-City");
  await field(page, "Header 1 value").fill("Łódź");
  await button(page, "Create webhook").click();
  await expect(page.getByRole("group", { name: "Extra headers" })).toContainText("printable ASCII");

  await field(page, "Header 1 value").fill("Lodz");
  await openFold(page, "Code and scope");
  await field(page, "Code").fill("taken");
  await button(page, "Create webhook").click();
  await expect(field(page, "Code")).toHaveAttribute("aria-invalid", "true");
  await field(page, "Code").fill("free");
  await button(page, "Create webhook").click();
  await expect(page.getByTestId("secret")).toContainText("whsec_");
});

test("saving the settings changes what was edited and nothing else", async ({ page, tenant, api, receiver }) => {
  const { secret: _, ...before } = await api.addWebhook({
    url: receiver.url,
    events: ["order.*", "invoice.paid"],
    headers: { "X-Region": "north" },
    retryPolicy: "CUSTOM",
    retryDelays: [90, 3600],
    rateLimitPerSecond: 7,
    storeResponse: false,
    ordered: true,
  });
  await page.goto(tenant.path(`/webhooks/${before.id}/settings`));
  await field(page, "Description").fill("Edited");
  await api.PATCH("/webhooks/{id}", { params: { path: { id: before.id } }, body: { timeoutSeconds: 42 } });
  await button(page, "Save changes").click();
  await expect(page.getByText("Webhook saved")).toBeVisible();

  const { data: after } = await api.GET("/webhooks/{id}", { params: { path: { id: before.id } } });
  const { updatedAt, revision } = after!;
  expect(after).toEqual({ ...before, description: "Edited", timeoutSeconds: 42, updatedAt, revision });
  await api.publish("order.created");
  expect((await receiver.waitFor(1))[0]!.headers["x-region"]).toBe("north");
});

test("a paused webhook holds its deliveries until it is resumed", async ({ page, tenant, api, receiver }) => {
  const { id } = await api.addWebhook({ url: receiver.url });
  await page.goto(tenant.path(`/webhooks/${id}`));
  await button(page, "Pause").click();
  await expect(page.getByText("This webhook is paused")).toBeVisible();
  await api.publish("order.created");
  await expect(rows(page, "Deliveries")).toHaveText([/Pending/]);
  expect(receiver.requests).toEqual([]);
  await button(page, "Resume").click();
  await expect(rows(page, "Deliveries")).toHaveText([/Delivered/]);
});

test("disabling says what happens to the backlog, and history outlasts deleting", async ({
  page,
  tenant,
  api,
  receiver,
  allowStatus,
}) => {
  const { id } = await api.addWebhook({ url: receiver.url, code: "orders", status: "PAUSED" });
  await api.publish("order.created");
  async function choose(action: string) {
    await button(page, "More actions").click();
    await page.getByRole("menuitem", { name: action }).click();
  }
  await page.goto(tenant.path(`/webhooks/${id}`));
  await choose("Disable");
  await expect(page.getByRole("dialog")).toContainText("1 waiting delivery becomes a dead letter.");
  await button(page, "Disable webhook").click();
  await expect(rows(page, "Deliveries")).toHaveText([/Dead letter.*endpoint_unavailable/]);

  // The page follows its webhook live, and may ask once more between the deletion and leaving.
  allowStatus(404);
  await choose("Delete");
  await button(page, "Delete webhook").click();
  await expect(page.getByRole("heading", { name: "No webhooks yet" })).toBeVisible();
  await goTo(page, "Execution history");
  await page.getByRole("link", { name: "order.created" }).click();
  await expect(page.getByText("orders (deleted)")).toBeVisible();
  await expect(button(page, "Replay")).toHaveCount(0);
});

test("markup in a description, a payload or a response stays text", async ({ page, tenant, api, receiver }) => {
  const markup = "<img src=x onerror=alert(1)> =1+1";
  receiver.answerWith((_, response) => response.writeHead(200, { "Content-Type": "text/html" }).end(markup));
  await api.addWebhook({ url: receiver.url, description: markup });
  await api.publish("note.added", markup);

  await page.goto(tenant.path("/webhooks"));
  await expect(rows(page, "Webhooks")).toContainText(markup);
  await rows(page, "Webhooks").click();
  await page.getByRole("link", { name: "note.added" }).click();
  await expect(page.getByRole("main", { includeHidden: true })).toContainText(markup);
  await expect(codeBlock(page, "Request body")).toContainText(markup);
  await expect(codeBlock(page, "Response body")).toHaveText(markup);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});

test("data that isn't one JSON value is refused before it is sent", async ({ page, tenant, api }) => {
  const { id } = await api.addWebhook({ inbox: true });
  await page.goto(tenant.path(`/webhooks/${id}`));
  await button(page, "Publish an event").click();
  await field(page, "Data").fill('1, "type": "other.type"');
  await button(page, "Publish").click();
  await expect(field(page, "Data")).toHaveAccessibleDescription(/isn't valid JSON/);
  expect((await api.GET("/events")).data!.data).toEqual([]);
});
