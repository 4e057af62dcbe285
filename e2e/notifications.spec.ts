import { expect, test } from "./support/fixtures";
import { button } from "./support/screen";

for (const width of [1440, 390]) {
  test(`at ${width} px, dead letters arrive as one notice per webhook, to open or mark read`, async ({
    page,
    tenant,
    api,
    receiver,
  }) => {
    await page.setViewportSize({ width, height: 844 });
    receiver.answerWith(500);
    const add = (code: string) =>
      api.addWebhook({ code, url: receiver.url, events: [`${code}.*`], retryPolicy: "CUSTOM", retryDelays: [] });
    const [orders] = await Promise.all([add("orders"), add("billing"), add("stock")]);
    const panel = page.getByRole("dialog", { name: "Notifications" });

    await page.goto(tenant.path("/settings"));
    await button(page, "Notifications").click();
    await expect(panel).toContainText("Nothing to report");
    for (const code of ["orders", "orders", "orders", "billing", "stock"]) await api.publish(`${code}.changed`);
    await expect(button(page, "Notifications, 3 unread")).toBeVisible();

    await panel.getByRole("link", { name: "3 dead letters on orders" }).click();
    await expect(page).toHaveURL(tenant.path(`/webhooks/${orders.id}/dead-letters`));
    await button(page, "Notifications, 2 unread").click();
    await button(panel, "Mark read: 1 dead letter on billing").click();
    await expect(button(page, "Notifications, 1 unread")).toBeVisible();
    await button(panel, "Mark all read").click();
    await expect(button(page, "Notifications")).toBeVisible();
    await expect(panel.getByRole("listitem")).toHaveCount(3);
    await expect(panel).not.toContainText("Unread");
  });
}
