import { addMember } from "./support/database";
import { expect, test } from "./support/fixtures";
import { invitationLink, newAddress } from "./support/people";
import { fillTenant } from "./support/sample-tenant";
import { button, expectAccessible, screenScanner } from "./support/screen";
import { EMPTY_SCREENS, fullScreens, openScreen, peopleScreens } from "./support/screens";

test("every screen of a new tenant passes axe and fits", async ({ page, tenant }) => {
  const scan = screenScanner(page, 1);
  for (const screen of EMPTY_SCREENS) {
    await openScreen(page, { ...screen, path: tenant.path(screen.path) });
    await scan();
  }
});

test("every screen of a busy tenant passes axe and fits", async ({ page, tenant, api, receiver }) => {
  test.slow();
  const scan = screenScanner(page);
  for (const screen of fullScreens(await fillTenant(api, receiver))) {
    await openScreen(page, { ...screen, path: tenant.path(screen.path) });
    await expect(page.locator("h1")).toBeAttached();
    for (const fold of await page.locator("form summary").all()) await fold.click();
    await scan();
  }
});

test("the screens about people, notices and the platform pass axe and fit", async ({ page, tenant, api, receiver }) => {
  test.slow();
  const { failingId: id } = await fillTenant(api, receiver);
  await api.POST("/webhooks/{id}/revoke-secret", { params: { path: { id } }, body: {} });
  const { email } = await addMember(tenant.slug, "ADMIN");
  const invitee = newAddress("lin");
  await invitationLink(page, tenant.slug, invitee, "VIEWER");
  const scan = screenScanner(page);
  for (const screen of peopleScreens(tenant.path, email, invitee)) {
    await openScreen(page, screen);
    await scan();
  }
  await page.getByRole("button", { name: "switch tenant" }).click();
  await expectAccessible(page);
});

test("on a phone, the navigation opens from a button and closes on arrival", async ({ page, tenant }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(tenant.path());
  await button(page, "Open navigation").click();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Dead letters" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Dead letters");
});

test("an unknown page or id says that it wasn't found", async ({ page, tenant, allowStatus }) => {
  allowStatus(404);
  await page.goto(tenant.path("/history/dlv_01KDQ3V5B8M2W7X4T9RZC6HNFA"));
  await expect(page.getByRole("heading", { name: "Not found" })).toBeVisible();
  await page.goto("/nowhere");
  await expect(page.getByRole("heading", { name: "Page not found" })).toBeVisible();
  await expectAccessible(page);
});
