import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Page } from "@playwright/test";
import { Webhook } from "standardwebhooks";
import { createTestApi } from "./support/api";
import { sql } from "./support/database";
import { embeddingTest } from "./support/embedding";
import { expect } from "./support/fixtures";
import { installation } from "./support/installation";
import { button, field, takeSecret } from "./support/screen";

const RECIPIENT = `<b>Zoë</b> & "Co"`;

/** The example app, on another site than the installation. It leaves nothing behind for the worker's other tests. */
const test = embeddingTest.extend<{ example: string }>({
  example: async ({ baseURL: _ }, provide) => {
    const { url, platformKey, databaseUrl, vendorOrigin } = installation();
    const settings = { HOOKWRIGHT_URL: url, HOOKWRIGHT_PLATFORM_KEY: platformKey, DATABASE_URL: databaseUrl };
    await sql("delete from hookwright.branding");
    const app = spawn(process.execPath, ["examples/saas/server.mjs"], {
      env: { ...settings, PORT: new URL(vendorOrigin).port },
      stdio: ["ignore", "pipe", "inherit"],
    });
    const ended = once(app, "exit");
    await Promise.race([once(app.stdout, "data"), ended]);
    await provide(vendorOrigin);
    app.kill();
    await ended;
    await createTestApi().PUT("/platform/event-types", { body: { eventTypes: [] } });
    await sql("delete from hookwright.branding; drop schema fernway cascade");
  },
});

async function signUp(page: Page, name: string) {
  await field(page, "Shop name").fill(name);
  await field(page, "E-mail").fill("ada@example.com");
  await button(page, "Sign up").click();
  await expect(page.getByRole("banner")).toContainText(name);
}

async function placeOrder(page: Page) {
  await page.getByRole("link", { name: "Orders" }).click();
  await field(page, "Recipient").fill(RECIPIENT);
  await button(page, "Place order").click();
  await expect(page.getByRole("cell", { name: RECIPIENT })).toBeVisible();
}

test("a vendor's customer signs up, adds a webhook in the embedded portal, and gets their order", async ({
  page,
  example,
  receiver,
  allowStatus,
}) => {
  const portal = page.frameLocator("iframe").locator("html");
  const inPortal = (name: string) => portal.getByRole("link", { name, exact: true }).first();
  const openPortal = () => page.getByRole("link", { name: "Webhooks" }).click();

  const secret = await test.step("sign up and add a webhook", async () => {
    await page.goto(example);
    await signUp(page, "Moss & <i>Stone</i>");
    await openPortal();
    await expect(portal.getByRole("banner")).toContainText("Fernway");
    await expect(inPortal("New webhook")).toHaveCSS("background-color", "rgb(15, 118, 110)");
    await expect(portal.getByRole("banner").locator("img")).toHaveJSProperty("naturalWidth", 96);
    expect(await portal.evaluate(() => ((document.cookie = "a=1; SameSite=None; Secure"), document.cookie))).toBe("");

    await inPortal("New webhook").click();
    await field(portal, "URL").fill(receiver.url);
    await button(portal, "Create webhook").click();
    return takeSecret(portal);
  });

  await test.step("an order reaches the receiver and the portal", async () => {
    await placeOrder(page);
    const [{ body, headers }] = await receiver.waitFor(1);
    expect(new Webhook(secret).verify(body, headers)).toMatchObject({
      type: "order.placed",
      data: { number: 1042, recipient: RECIPIENT, status: "placed" },
    });
    await button(page, "Ship it").click();
    await receiver.waitFor(2);
    await page.getByRole("link", { name: "Deliveries" }).click();
    await expect(portal.locator("tbody tr")).toHaveText([/Delivered.*order\.shipped/, /Delivered.*order\.placed/]);
  });

  await test.step("an expired portal is opened anew", async () => {
    allowStatus(401);
    // The portal learns of it as it polls.
    const reopened = page.waitForRequest(`${example}/portal?order=1042`);
    await sql("update hookwright.portal_link set expires_at = now()");
    await reopened;
    await expect(portal.getByRole("heading", { level: 1 })).toHaveText("History");
    await expect(portal.locator("tbody tr")).toHaveCount(2);
  });

  await test.step("the next customer gets nothing of the first, and can order without a tenant", async () => {
    await button(page, "Sign out for good").click();
    expect(
      await sql(
        "select from hookwright.portal_link where email = 'ada@example.com' and tenant_id in (select id from hookwright.tenant where brand = 'Fernway') and expires_at > now()",
      ),
    ).toEqual([]);
    // As for a vendor who ends no sessions.
    await sql(
      "update hookwright.portal_link set expires_at = now() + interval '1 hour' where tenant_id in (select id from hookwright.tenant where brand = 'Fernway')",
    );
    await signUp(page, "Second shop");
    await page.evaluate(() => history.go(-2));
    await expect(portal.getByRole("banner")).toContainText("Second shop");
    await page.goto(`${example}/webhooks?order=1042`);
    await expect(portal.getByText("Nothing matches")).toBeVisible();

    const [{ id }] = await sql("select id from fernway.accounts where name = 'Second shop'");
    await createTestApi().DELETE("/tenants/{id}", { params: { path: { id: `external:${id}` } } });
    await placeOrder(page);
    expect(await sql("select type from hookwright.webhook_event where tags @> '{order-1043}'")).toEqual([]);
  });
});
