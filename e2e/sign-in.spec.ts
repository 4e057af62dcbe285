import { addMember, sql } from "./support/database";
import { expect, signInAs, signedOutTest as test } from "./support/fixtures";
import { installation, OPERATOR } from "./support/installation";
import { dropReplies } from "./support/network";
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

test("a reset link signs in after ten wrong passwords and a lost reply, and once spent leads to a new one", async ({
  page,
  tenant,
  mail,
  allowStatus,
}) => {
  allowStatus(422);
  const { email } = await addMember(tenant.slug, "ADMIN");
  const { csrfToken } = await (await page.request.get("/api/auth/csrf")).json();
  const guess = { form: { email, password: "a wrong guess", csrfToken }, maxRedirects: 0 };
  for (let tries = 0; tries < 10; tries++) await page.request.post("/api/auth/callback/password", guess);
  await page.goto("/sign-in");
  await signInByForm(page, guess.form);
  await expect(page.getByText("Too many tries")).toBeVisible();
  await page.request.post("/api/v1/password-resets", { data: { email } });
  const link = await mail.linkFor(email);

  await page.goto(link);
  await field(page, "New password").fill("another long password");
  await dropReplies(page, /password-resets\/complete/);
  await button(page, "Set password").click();
  await expect(page).toHaveURL(tenant.path());

  await page.goto(link);
  await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Ask for a new link" }).click();
  await expect(button(page, "Send link")).toBeVisible();
});

test("on a bad network the sign-in form stays, and a password change and a sign-out end as they really did", async ({
  page,
  tenant,
  allowStatus,
}) => {
  allowStatus(401, 503);
  const { email, password } = await addMember(tenant.slug, "ADMIN");
  const failAuth = (path: RegExp) => page.route(path, (route) => route.abort("connectionreset"), { times: 1 });
  await page.goto(`/sign-in?next=${tenant.path("/settings/password")}`);
  await failAuth(/api\/auth\//);
  await signInByForm(page, { email, password });
  await expect(page.getByText("The server can't be reached")).toBeVisible();
  await button(page, "Sign in").click();

  await field(page, "Current password").fill(password);
  await field(page, "New password").fill("another long password");
  await dropReplies(page, /me\/password/);
  await button(page, "Change password").click();
  await expect(page.getByText("Password changed")).toBeVisible();

  const failure = page.getByText("Signing out failed");
  async function failToSignOut() {
    await page.getByRole("button", { name: "account menu" }).click();
    await page.getByRole("menuitem", { name: "Sign out" }).click();
    await expect(failure).toBeVisible();
    await expect(await page.request.get("/api/v1/me")).toBeOK();
  }
  await failAuth(/api\/auth\/csrf/);
  await failToSignOut();
  await page.reload();

  // A row that refers to the session makes the database refuse to delete it.
  await sql("create table public.held (id uuid references hookwright.console_session)");
  await sql(
    "insert into public.held select s.id from hookwright.console_session s join hookwright.app_user u on u.id = user_id where email = $1",
    [email],
  );
  await failToSignOut().finally(() => sql("drop table public.held"));

  await dropReplies(page, /api\/auth\/signout/);
  await button(page, "Try again").click();
  await expect(button(page, "Sign in")).toBeVisible();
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
  await page.goto("/t/first");
  await expect(page.getByRole("heading", { name: "Tenant not found" })).toBeVisible();
});

test("switching tenant shows nothing of the last, and the theme outlasts a reload", async ({ page, tenant, api }) => {
  await api.addWebhook({ inbox: true });
  await signInAs(page.request, OPERATOR);
  await page.goto(tenant.path("/webhooks"));
  await expect(rows(page, "Webhooks")).toHaveCount(1);
  await page.getByRole("button", { name: "switch tenant" }).click();
  await page.getByRole("combobox", { name: "Find a tenant" }).fill("first");
  await page.getByRole("option", { name: /\bfirst$/ }).click();
  await expect(page).toHaveURL("/t/first");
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
