import type { Page } from "@playwright/test";
import { expect, signedOutTest as test } from "./support/fixtures";
import { newAddress, postAs } from "./support/people";
import { fillTenant } from "./support/sample-tenant";
import { button, expectAccessible, expectLoaded, field, goTo, rows, takeSecret } from "./support/screen";
import { EMPTY_SCREENS, fullScreens, visit } from "./support/screens";

// No test here allows a status, so any 403 in the browser fails it.

const OUTSIDE = /\/(settings|sources)(\/|$)/;
const NOT_FOR_A_PORTAL = /^(Publish|Send a first event|Make a key|(New|Add|Describe) .*(type|key|source))/;
const isOutside = ({ path }: { path: string }) => OUTSIDE.test(path) && !path.startsWith("/webhooks");

/** The buttons and links on screen that lead to what a plain portal may not do. */
async function offeredBeyond(page: Page, root: string) {
  await expectLoaded(page);
  const controls = page
    .getByRole("button", { name: NOT_FOR_A_PORTAL })
    .or(page.locator(`a[href^="${root}/settings"], a[href^="${root}/sources"], a[href^="/platform"]`));
  return controls.evaluateAll((elements) => elements.map((element) => element.textContent));
}

test("a portal is offered only what it may do, and shown none of the staff", async ({
  page,
  tenant,
  api,
  receiver,
  colleague,
}) => {
  test.slow();
  const { url } = (await api.POST("/portal-links", { body: { email: newAddress("customer"), role: "ADMIN" } })).data!;
  const staff = await colleague();
  async function walk(screens: { path: string }[]) {
    // Nothing that was read before is left.
    await page.reload();
    await expectLoaded(page);
    for (const { path } of screens) {
      await visit(page, tenant.path(path));
      expect.soft(await offeredBeyond(page, tenant.path()), path).toEqual([]);
      const text = await page.locator("body").innerText();
      expect.soft(text, path).not.toContain(staff.email);
      expect.soft(text, path).not.toMatch(/refresh (URL|secret)|Your link doesn't/i);
    }
  }

  await page.goto(url);
  await expect(page).toHaveURL(tenant.path());
  await walk(EMPTY_SCREENS.filter((screen) => !isOutside(screen)));

  const filled = await fillTenant(api, receiver);
  const type = (await api.POST("/event-types", { body: { name: "audio.ready", refreshUrl: receiver.url } })).data!;
  await postAs(staff.page, tenant.slug, `/webhooks/${filled.failingId}/revoke-secret`);
  await postAs(staff.page, tenant.slug, `/event-types/${type.id}/revoke-secret`);
  const screens = fullScreens(filled).filter(({ opener }) => !opener);
  await walk([...screens.filter((screen) => !isOutside(screen)), { path: `/events/types?type=${type.name}` }]);
  await page.goto(tenant.path("/api-reference"));
  expect(await offeredBeyond(page, tenant.path())).toEqual([]);

  await page.getByRole("button", { name: /^Notifications/ }).click();
  await expect(page.getByText(/was revoked$/)).toHaveText(["The signing secret of warehouse was revoked"]);
  await expect(page.getByText(staff.email)).toHaveCount(0);

  for (const [path, heading] of [
    ...screens.filter(isOutside).map(({ path }) => [tenant.path(path), "Your link doesn't open this page"] as const),
    ["/platform", "This is the operator's page"],
    ["/t/cafe-example", "Tenant not found"],
    [url, "This link no longer works"],
  ] as const) {
    await page.goto(path);
    await expect(page.getByRole("heading", { name: heading })).toBeVisible();
  }
  await expectAccessible(page);
});

test("a link can allow sources and keys, which then have only the session's scopes", async ({ page, tenant, api }) => {
  await api.POST("/api-keys", { body: { name: "The platform's own" } });
  const body = { email: newAddress("customer"), role: "ADMIN" as const };
  await page.goto((await api.POST("/portal-links", { body: { ...body, allow: ["api-keys", "sources"] } })).data!.url);
  await expect(page).toHaveURL(tenant.path());
  await goTo(page, "Sources");
  await expect(button(page, "New source").first()).toBeVisible();

  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "API keys" }).click();
  await button(page, "New API key").first().click();
  await expect(page.getByRole("checkbox")).toHaveCount(2);
  await field(page, "Name").fill("Our scripts");
  await button(page, "Create key").click();
  await takeSecret(page);
  await expect(rows(page, "API keys")).toHaveText([/Our scripts.*made in a portal.*readmanage/]);

  await page.goto(tenant.path("/settings"));
  await expect(page.getByRole("heading", { name: "Your link doesn't open this page" })).toBeVisible();
  await expectAccessible(page);
});
