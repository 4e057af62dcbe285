import { createTestApi } from "./support/api";
import { expect, test } from "./support/fixtures";
import { button, field, rows } from "./support/screen";

test("pasting any id, idempotency key or code and pressing Enter opens it", async ({ page, tenant, api, receiver }) => {
  const webhook = await api.addWebhook({ url: receiver.url, code: "orders" });
  const key = (await api.POST("/api-keys", { body: { name: "Billing" } })).data!;
  const event = (await api.POST("/events", { body: { type: "order.paid", data: {}, idempotencyKey: "job 17/paid" } }))
    .data!;
  const replay = (await api.POST("/replays", { body: {} })).data!;
  const { id } = event.deliveries[0]!;
  const executions = async () => (await api.GET("/deliveries/{id}", { params: { path: { id } } })).data!.executions;
  await expect.poll(executions).toHaveLength(1);

  for (const [text, path] of [
    [` ${id.toLowerCase()} `, `/history/${id}`],
    [(await executions())[0]!.id, `/history/${id}`],
    [`"${event.id}",`, `/events/${event.id}`],
    ["job 17/paid", `/events/${event.id}`],
    ["ORD", `/webhooks/${webhook.id}`],
    [key.id, "/settings/api-keys"],
    [replay.id, `/dead-letters?replay=${replay.id}`],
    ["audit", "/settings/audit-log"],
  ] as const) {
    await page.goto(tenant.path("/settings"));
    await expect(field(page, "Name")).toBeVisible();
    await page.keyboard.press("ControlOrMeta+k");
    await page.getByRole("combobox", { name: "Search" }).fill(text);
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(tenant.path(path));
  }
});

test("search works by keyboard, leaves typing alone and stays inside the tenant", async ({ page, tenant, api }) => {
  await api.addWebhook({ inbox: true, code: "shop-eu" });
  const second = await api.addWebhook({ inbox: true, code: "shop-us" });
  await createTestApi().POST("/tenants", { body: { slug: `${tenant.slug}-other` } });
  const foreign = await createTestApi(`${tenant.slug}-other`).addWebhook({ inbox: true });

  await page.goto(tenant.path("/settings"));
  await field(page, "Name").fill("A");
  await page.keyboard.type("/B");
  await expect(field(page, "Name")).toHaveValue("A/B");

  await button(page, "Search").click();
  await page.getByRole("combobox", { name: "Search" }).fill(foreign.id);
  await expect(page.getByText("Nothing in Acme Robotics matches.")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(page, "Search")).toBeFocused();

  await page.keyboard.press("/");
  await page.keyboard.type("shop");
  await expect(page.getByRole("dialog").getByRole("option")).toHaveText([/shop-eu/, /shop-us/]);
  await page.keyboard.press("ArrowUp");
  // The name that was typed isn't saved, so leaving asks first.
  const asked = page.waitForEvent("dialog").then((question) => question.accept());
  await page.keyboard.press("Enter");
  await asked;
  await expect(page).toHaveURL(tenant.path(`/webhooks/${second.id}`));
});

test("an order's number leads to its delivery, and a search that stopped early offers to go on", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  await api.addWebhook({ url: receiver.url, code: "shop" });
  await api.POST("/events", {
    body: { type: "order.paid", tags: ["order-1042"], data: { order: 1042, name: "Müller" } },
  });
  const newer = await api.publish("order.placed", { order: 7 });

  await page.goto(tenant.path("/history"));
  await expect(rows(page, "Deliveries")).toHaveCount(2);
  await field(page, "Tag").fill(" ORDER-1042");
  await expect(rows(page, "Deliveries")).toHaveText([/Delivered.*order\.paid/]);
  await button(page, "Search").click();
  await page.getByRole("combobox", { name: "Search" }).fill("1042");
  await expect(page.getByRole("dialog").getByRole("option")).toHaveCount(1);
  await page.getByRole("option", { name: /order\.paid/ }).click();
  await expect(rows(page, "Deliveries")).toHaveText([/shop\s*Delivered .*\d:\d\d/]);
  await page.getByRole("link", { name: "order-1042" }).click();
  await expect(rows(page, "Events")).toHaveText([/order\.paid/]);

  // As the API answers when its time ran out at the newer event.
  const json = { data: [], nextCursor: newer.id.slice("evt_".length), searchedBackTo: new Date().toISOString() };
  await page.route(
    ({ pathname, searchParams }) =>
      pathname.startsWith("/api/") && searchParams.has("q") && !searchParams.has("cursor"),
    (route) => route.fulfill({ json }),
  );
  await button(page, "Search").click();
  await page.getByRole("combobox", { name: "Search" }).fill("müller");
  await page.getByRole("option", { name: /Searched back to/ }).click();
  await expect(page.getByText("No match so far")).toBeVisible();
  await button(page, "Search further back").click();
  await expect(rows(page, "Events")).toHaveText([/order\.paid/]);
});
