import type { Page } from "@playwright/test";
import { addMember } from "./support/database";
import { expect, signInAs, test } from "./support/fixtures";
import { fillTenant } from "./support/sample-tenant";
import { expectLoaded } from "./support/screen";
import { fullScreens } from "./support/screens";

const CHANGE =
  /^(New|Create|Add|Edit|Save|Delete|Remove|Invite|Publish|Send|Pause|Resume|Enable|Disable|Replay|Retry now|Recover|Reveal|Rotate|Revoke|Mark|Actions for)\b/;

/** The controls on screen that would change something. One's own password is not the tenant's. */
async function changesOffered(page: Page) {
  await expectLoaded(page);
  const controls = page
    .getByRole("button", { name: CHANGE, disabled: false })
    .or(page.getByRole("link", { name: /^New / }))
    .or(page.locator("form :is(input, select, textarea):enabled:not([autocomplete$=password], [hidden])"));
  return controls.evaluateAll((elements) => elements.map((element) => element.outerHTML));
}

test("no screen offers a viewer a change", async ({ page, tenant, api, receiver }) => {
  test.slow();
  const screens = fullScreens(await fillTenant(api, receiver)).filter(({ opener }) => !opener);
  const viewer = await addMember(tenant.slug, "VIEWER");
  for (const path of ["/webhooks", "/dead-letters", "/settings", "/settings/members"]) {
    await page.goto(tenant.path(path));
    expect(await changesOffered(page), `an owner's ${path}`).not.toEqual([]);
  }

  await signInAs(page.request, viewer);
  for (const { name, path } of screens) {
    await page.goto(tenant.path(path));
    expect.soft(await changesOffered(page), name).toEqual([]);
  }
  await page.goto(tenant.path());
  await page.getByRole("button", { name: /^Notifications, \d+ unread/ }).click();
  await expect(page.getByRole("link", { name: "2 dead letters on warehouse" })).toBeVisible();
  expect(await changesOffered(page)).toEqual([]);
});
