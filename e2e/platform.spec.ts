import { sql } from "./support/database";
import { expect, test } from "./support/fixtures";
import { button, field, goTo, openTab, rows, takeSecret } from "./support/screen";

test("the operator makes a tenant and a platform key, and reads of it in the platform's log", async ({
  page,
  tenant,
  request,
  allowStatus,
}) => {
  allowStatus(422);
  await page.goto(`/t/${tenant.slug.toUpperCase()}`);
  await expect(page.getByText("A slug has no capital letters")).toBeVisible();
  await page.goto(tenant.path());
  await goTo(page, "Platform");
  await openTab(page, "Tenants");
  await button(page, "New tenant").click();
  await field(page, "Name").pressSequentially(`Über ${tenant.slug}`);
  await expect(field(page, "Slug")).toHaveValue(`uber-${tenant.slug}`);
  await field(page, "Slug").fill(`Uber-${tenant.slug}`);
  await button(page, "Create tenant").click();
  await expect(field(page, "Slug")).toHaveAccessibleDescription(/no capital letters/);
  await field(page, "Slug").fill(`uber-${tenant.slug}`);
  await button(page, "Create tenant").click();
  await expect(page).toHaveURL(`/t/uber-${tenant.slug}/settings/members`);

  await goTo(page, "Platform");
  await openTab(page, "Tenants");
  await expect(rows(page, "Tenants").first()).toContainText(`Über ${tenant.slug}`);
  await openTab(page, "Platform keys");
  await button(page, "New platform key").click();
  await field(page, "Name").fill(tenant.slug);
  await button(page, "Create key").click();
  const headers = { Authorization: `Bearer ${await takeSecret(page)}`, "Hookwright-Tenant": tenant.slug };
  const status = async () => (await request.get("/api/v1/webhooks", { headers })).status();
  expect(await status()).toBe(200);
  await button(page, `Revoke ${tenant.slug}`).click();
  await button(page, "Revoke key").click();
  await expect(rows(page, "Platform keys").first()).toContainText("Revoked");
  expect(await status()).toBe(401);

  await openTab(page, "Audit log");
  await expect(rows(page, "Audit log")).toContainText([
    `Revoked the key ${tenant.slug}`,
    `Made the key ${tenant.slug}`,
  ]);
});

test("the operator sees who is failing, finds an order, and hears of dead letters", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  await page.goto("/platform/subscriptions");
  await page.getByRole("link", { name: "New subscription" }).first().click();
  await field(page, "URL").fill(`${receiver.url}/operator`);
  await button(page, "Create webhook").click();
  await takeSecret(page);

  receiver.answerWith(({ url }, response) => response.writeHead(url.endsWith("/operator") ? 200 : 503).end());
  await api.POST("/webhooks", {
    body: { url: receiver.url, code: tenant.slug, retryPolicy: "CUSTOM", retryDelays: [] },
  });
  await api.POST("/events", { body: { type: "order.paid", data: {}, tags: [`order-${tenant.slug}`] } });
  await expect
    .poll(() => receiver.requests.map(({ body }) => String(body)).join())
    .toContain(`"slug":"${tenant.slug}"`);
  await page.goto("/platform/subscriptions");
  await expect(rows(page, "Subscriptions")).toContainText(["hookwright.*"]);
  // It would get the other tests' dead letters.
  await sql(
    "update hookwright.tenant_webhook w set deleted_at = now() from hookwright.tenant t where t.id = w.tenant_id and t.is_platform",
  );

  await openTab(page, "Overview");
  await expect(page.getByRole("group", { name: "Failing tenants" })).toBeVisible();
  await page.getByRole("link", { name: "All that fail" }).click();
  await expect(rows(page, "Failing webhooks").filter({ hasText: tenant.slug })).toContainText("http_503");

  await openTab(page, "Search");
  await field(page, "An id, tag or idempotency key").fill(` ORDER-${tenant.slug}`);
  await expect(rows(page, "Results")).toContainText([tenant.slug]);
  await page.getByRole("link", { name: "order.paid" }).click();
  await expect(page).toHaveURL(new RegExp(tenant.path("/events/evt_")));
});

test("the operator edits, suspends, resumes and deletes a tenant", async ({ page, tenant, api, allowStatus }) => {
  allowStatus(404, 409);
  const params = { path: { id: tenant.slug } };
  await page.goto(tenant.path());
  await goTo(page, "Platform");
  await page.goto(`/platform/tenants?search=${tenant.slug}`);
  await page.getByRole("link", { name: tenant.slug }).click();
  const drawer = page.getByRole("dialog", { name: tenant.name, exact: true });

  await button(drawer, "Edit").click();
  await field(page, "External id").fill(` Cus_${tenant.slug} `);
  await field(page, "Contact e-mails").fill("Ada@example.com; grace@example.com,");
  await field(page, "Retention in days").fill("7");
  await field(page, "Most webhooks").fill("5");
  await field(page, "Metadata").fill("{plan: pro}");
  await button(page, "Save changes").click();
  await expect(field(page, "Metadata")).toHaveAccessibleDescription(/Expected a JSON object/);
  await field(page, "Metadata").fill('{"plan": "pro"}');
  await api.PATCH("/tenants/{id}", { params, body: { retentionDays: 90 } });
  await button(page, "Save changes").click();
  await expect(field(page, "Retention in days")).toHaveAccessibleDescription(/Somebody else changed this to “90”/);
  await button(page, "Save changes").click();
  await expect(drawer).toContainText("7 days");
  expect((await api.GET("/tenants/{id}", { params })).data).toMatchObject({
    externalId: `Cus_${tenant.slug}`,
    contactEmails: ["ada@example.com", "grace@example.com"],
    limits: { maxWebhooks: 5, maxEventsPerSecond: null },
    metadata: { plan: "pro" },
  });

  await button(drawer, "Suspend").click();
  await button(page, "Suspend tenant").click();
  await button(drawer, "Resume").click();
  await button(page, "Resume tenant").click();
  await expect(button(drawer, "Open as this customer")).toBeVisible();

  await button(drawer, "Delete").click();
  await expect(button(page, "Delete tenant")).toBeDisabled();
  await field(page, `Type ${tenant.slug} to confirm`).fill(tenant.slug);
  await button(page, "Delete tenant").click();
  await expect(page.getByRole("heading", { name: "Nothing matches" })).toBeVisible();
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test.describe("with hundreds of tenants", () => {
  test.beforeEach(() =>
    sql(
      `insert into hookwright.tenant (id, slug, name, brand, default_profile, api_version)
       select gen_random_uuid(), 'zone-' || n, 'Zone ' || n, brand, default_profile, api_version
       from generate_series(100, 399) n, hookwright.tenant where slug = 'first'`,
    ),
  );
  test.afterEach(() => sql("delete from hookwright.tenant where slug like 'zone-%'"));

  test("the operator finds and opens any of them", async ({ page, tenant }) => {
    expect(await (await page.request.get("/api/v1/me")).text()).not.toContain("zone-398");
    const switcher = page.getByRole("button", { name: "switch tenant" });
    await page.goto(tenant.path());
    await switcher.click();
    await expect(page.getByRole("option")).toHaveCount(50);
    await page.keyboard.type("zone 12");
    await expect(page.getByRole("option")).toHaveCount(10);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL("/t/zone-121");
    await expect(switcher).toContainText("Zone 121");

    await switcher.click();
    await page.getByRole("combobox", { name: "Find a tenant" }).fill(" ZONE-399 ");
    await page.keyboard.press("Enter");
    await expect(switcher).toContainText("Zone 399");
    await page.goto("/");
    await expect(page).toHaveURL("/t/zone-399");

    await goTo(page, "Platform");
    await openTab(page, "Tenants");
    await field(page, "Name, slug, external id or id").fill("zone-398");
    await expect(rows(page, "Tenants")).toHaveCount(1);
    await page.getByRole("link", { name: "Zone 398" }).click();
    await page.getByRole("link", { name: "Open console" }).click();
    await expect(switcher).toContainText("Zone 398");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Overview");
  });
});
