import { hashToken, newToken } from "@/lib/encryption/tokens";
import { addMember, sql } from "./support/database";
import { expect, signInAs, signedOutTest as test } from "./support/fixtures";
import { installation, OPERATOR } from "./support/installation";
import { signInByForm, signOut } from "./support/people";
import { button, expectAccessible, field, goTo, openFold, rows } from "./support/screen";

for (const host of ["localhost", "127.0.0.1"]) {
  test(`at ${host}, signing in leads back to the page asked for, and signing out ends it`, async ({
    page,
    tenant,
    allowStatus,
  }) => {
    allowStatus(401);
    const { email, password } = await addMember(tenant.slug, "ADMIN");
    const wanted = installation().url.replace("localhost", host) + tenant.path("?period=7d");
    await page.goto(wanted);
    await signInByForm(page, { email, password: "not the password" });
    await expect(page.getByText("That e-mail and password don't match.")).toBeVisible();
    await expectAccessible(page);

    await signInByForm(page, { email: ` ${email.toUpperCase()} `, password });
    await expect(page).toHaveURL(wanted);
    await button(page, "Fill in a new key").click();
    await expect(page.getByText("hw_sk_")).toBeVisible();

    await signOut(page);
    await page.goto(wanted);
    await expect(page).toHaveURL(/\/sign-in\?next=/);
  });
}

test("signing in never leads to another site", async ({ page, tenant, receiver }) => {
  const { email, password } = await addMember(tenant.slug, "ADMIN");
  await page.goto(`/sign-in?next=${encodeURIComponent(`/\\127.0.0.1:${receiver.port}`)}`);
  await signInByForm(page, { email, password });
  await expect(page).toHaveURL(tenant.path());
});

test("a reset link sets a new password and signs in, once", async ({ page, tenant, allowStatus }) => {
  allowStatus(422);
  const { email } = await addMember(tenant.slug, "ADMIN");
  const token = newToken();
  await sql(
    `insert into hookwright.password_reset (token_hash, user_id, expires_at)
     select $1, id, now() + interval '1 hour' from hookwright.app_user where email = $2`,
    [hashToken(token), email],
  );
  async function setPassword() {
    await page.goto(`/reset-password?token=${token}`);
    await field(page, "New password").fill("another long password");
    await button(page, "Set password").click();
  }
  await setPassword();
  await expect(page).toHaveURL(tenant.path());
  await setPassword();
  await expect(page.getByText("This link was used or has expired.")).toBeVisible();
  await expectAccessible(page);
});

test("a viewer is offered no change, and no other tenant", async ({ page, tenant, api, receiver }) => {
  receiver.answerWith(500);
  const { id } = await api.addWebhook({ url: receiver.url, retryPolicy: "CUSTOM", retryDelays: [] });
  await api.publish("order.created");
  await signInAs(page.request, await addMember(tenant.slug, "VIEWER"));
  const changes = page.getByRole("main").getByText(/^(New .*|Publish an event|Pause|Replay|Save changes)$/);

  await page.goto(tenant.path(`/webhooks/${id}/settings`));
  await openFold(page, "Retries and timeout");
  await expect(field(page, "Retry policy")).toBeDisabled();
  await expect(changes).toHaveCount(0);
  await goTo(page, "Dead letters");
  await expect(rows(page, "Dead letters")).toHaveCount(1);
  await expect(changes).toHaveCount(0);
  for (const screen of ["Webhooks", "Auth configs", "Settings"]) {
    await goTo(page, screen);
    await expect(changes).toHaveCount(0);
  }
  await page.goto("/t/cafe-example");
  await expect(page.getByRole("heading", { name: "Tenant not found" })).toBeVisible();
});

test("switching tenant shows nothing of the last, and the theme outlasts a reload", async ({ page, tenant, api }) => {
  await api.addWebhook({ inbox: true });
  await signInAs(page.request, OPERATOR);
  await page.goto(tenant.path("/webhooks"));
  await expect(rows(page, "Webhooks")).toHaveCount(1);
  await page.getByRole("button", { name: "switch tenant" }).click();
  await page.getByRole("option", { name: "Café Example" }).click();
  await expect(page).toHaveURL("/t/cafe-example");
  await goTo(page, "Webhooks");
  await expect(page.getByRole("heading", { name: "No webhooks yet" })).toBeVisible();

  await page.getByRole("button", { name: "account menu" }).click();
  await page.getByRole("menuitemradio", { name: "Dark" }).click();
  const response = (await page.reload())!;
  expect(await response.text()).toContain('data-theme="dark"');
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(18, 18, 22)");
  expect(response.headers()).toMatchObject({
    "content-security-policy": expect.stringMatching(/script-src 'self' 'nonce-[^']+';.*frame-ancestors 'none'/),
    "referrer-policy": "no-referrer",
  });
});
