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
    await field(page, "Name or slug").fill("zone-398");
    await expect(rows(page, "Tenants")).toHaveCount(1);
    await page.getByRole("link", { name: "Zone 398" }).click();
    await expect(switcher).toContainText("Zone 398");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Overview");
  });
});
