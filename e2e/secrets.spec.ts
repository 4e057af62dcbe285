import type { Page } from "@playwright/test";
import type { Receiver } from "@/testing/receiver";
import { verifiers } from "@/testing/verifiers";
import { addMember, sql } from "./support/database";
import { expect, ownContextTest, signedOutTest, signInAs, test } from "./support/fixtures";
import { OPERATOR } from "./support/installation";
import { dropReplies } from "./support/network";
import { button, expectAccessible, field, rows, takeSecret } from "./support/screen";

const GATEWAY = {
  type: "API_KEY",
  name: "Gateway",
  value: "first-gateway-token",
  location: { in: "HEADER", name: "X-Api-Key" },
} as const;

/** Has the receiver answer 401 to whatever the secret that it holds doesn't verify. */
function verifyWith(receiver: Receiver, profile: keyof typeof verifiers, secret: string) {
  const state = { secret, answers: [] as number[] };
  receiver.answerWith((request, response) => {
    try {
      verifiers[profile](request, state.secret);
    } catch {
      response.statusCode = 401;
    }
    state.answers.push(response.end().statusCode);
  });
  return state;
}

function notice(page: Page) {
  return page.getByRole("status").filter({ hasText: /A rotation of .* is under way/ });
}

async function choose(page: Page, name: string, action: string) {
  await button(page, `Actions for ${name}`).click();
  await page.getByRole("menuitem", { name: action }).click();
}

ownContextTest(
  "a revealed secret can be copied, hides after 30 s and is asked for afresh",
  async ({ page, tenant, api }) => {
    await signInAs(page.request, OPERATOR);
    const { id, secret } = await api.addWebhook({ inbox: true });
    await api.addWebhook({ inbox: true, code: "jobs", profile: "callback" });
    await api.POST("/auth-configs", { body: { type: "BASIC", name: "ERP", username: "erp", password: "pass word" } });
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.clock.install();
    await page.goto(tenant.path(`/webhooks/${id}/secret`));
    await expect(button(page, "Reveal")).toBeVisible();
    await expectAccessible(page);

    const reply = page.waitForResponse(/reveal-secret/);
    await button(page, "Reveal").click();
    expect((await reply).headers()["cache-control"]).toContain("no-store");
    await expect(page.getByTestId("secret")).toHaveText(secret!);
    await page.clock.fastForward(20_000);
    await expect(page.getByRole("timer")).toHaveText(/Hidden again in (10|\d) s/);
    await page.clock.fastForward(10_000);
    await expect(page.getByRole("dialog")).toBeHidden({ timeout: 1000 });
    expect(await page.content()).not.toContain(secret);

    await Promise.all([page.waitForResponse(/reveal-secret/), button(page, "Reveal").click()]);
    await button(page, "Copy").click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(secret);
    await expectAccessible(page);
    await button(page, "Hide now").click();

    await page.goto(tenant.path("/secrets"));
    await button(page, "Actions for jobs").click();
    await expect(page.getByRole("menuitem")).toHaveText(["Rotate", "Revoke"]);
    await page.keyboard.press("Escape");
    await choose(page, "ERP", "Reveal");
    await expect(page.getByTestId("secret")).toHaveText(["erp", "pass word"]);
  },
);

test("a receiver keeps verifying throughout a rotation", async ({ page, tenant, api, receiver, allowStatus }) => {
  allowStatus(422);
  const webhook = await api.addWebhook({ url: receiver.url, code: "orders" });
  const held = verifyWith(receiver, "standard", webhook.secret!);
  const dialog = page.getByRole("dialog");
  // An edit reaches the worker within a second, so events are sent until one shows it.
  const expectSignatures = (count: number) =>
    expect(async () => {
      const expected = receiver.requests.length + 1;
      await api.publish("order.created");
      expect((await receiver.waitFor(expected)).at(-1)!.headers["webhook-signature"]!.split(" ")).toHaveLength(count);
    }).toPass();

  await expectSignatures(1);
  await page.goto(tenant.path("/secrets"));
  await choose(page, "orders", "Rotate");
  await expect(dialog).toContainText(/This affects 1 webhook: orders.*The old secret works until/);
  await expect(dialog.getByRole("checkbox")).toHaveCount(0);
  await expectAccessible(page);
  await button(dialog, "Rotate secret").click();
  await expect(page.getByTestId("secret")).toBeVisible();
  await page.keyboard.press("Escape");
  const rotated = await takeSecret(page);
  await expect(rows(page, "Running overlaps")).toHaveText([/orders.*in (23 h|1 d)/]);
  await expectSignatures(2);
  held.secret = rotated;
  await expectSignatures(2);

  const own = `whsec_${Buffer.alloc(32, "own").toString("base64")}`;
  await choose(page, "orders", "Rotate");
  await field(dialog, "My own").check();
  await field(dialog, "New secret").fill("short");
  await button(dialog, "Rotate secret").click();
  await expect(field(dialog, "New secret")).toHaveAccessibleDescription(/base64 of 24 to 75 bytes/);
  await field(dialog, "New secret").fill(` ${own} `);
  await button(dialog, "Rotate secret").click();
  await expect(rows(page, "Running overlaps")).toHaveCount(2);
  await expectSignatures(3);
  held.secret = own;
  await expectSignatures(3);
  expect(new Set(held.answers)).toEqual(new Set([200]));
});

test("a colleague takes over a rotation of the automation secret, at the step that it has reached", async ({
  page,
  tenant,
  api,
  receiver,
  colleague,
}) => {
  const add = (code: string, status: "ENABLED" | "PAUSED") =>
    api.addWebhook({ url: receiver.url, profile: "automation", code, status });
  const { id } = await add("rules", "ENABLED");
  await add("on-hold", "PAUSED");
  const held = verifyWith(receiver, "automation", "not the new secret");
  const { page: other } = await colleague();
  const [dialog, theirs] = [page.getByRole("dialog"), other.getByRole("dialog")];
  const tests = theirs.getByRole("list", { name: "Tests" }).getByRole("listitem");
  await other.goto(tenant.path());

  await page.goto(tenant.path("/secrets"));
  await button(page, "Rotate").click();
  await expect(dialog).toContainText("This affects 2 webhooks");
  await expect(field(dialog, "Pause 1 webhook first")).toBeChecked();
  await button(dialog, "Rotate secret").dblclick();
  const secret = await page.getByTestId("secret").innerText();
  await page.keyboard.press("Escape");
  await expectAccessible(page);
  await button(dialog, "I have installed it").dblclick();
  await button(dialog, "Send test events").click();
  await expect(dialog).toContainText("HTTP 401Failed");
  await api.publish("order.created", { n: 1 });

  await expect(notice(other)).toContainText(/Next: test the new secret. Paused until it is finished: rules\./);
  await other.goto(tenant.path(`/webhooks/${id}`));
  await expect(notice(other)).toBeVisible();
  await button(other, "Continue rotation").click();
  await expect(tests).toHaveText([/HTTP 401Failed/, /HTTP 401Failed/]);
  await expectAccessible(other);
  await button(theirs, "Continue").click();
  await expect(theirs).toContainText("No test has passed for rules");

  held.secret = secret;
  await button(theirs, "Back").click();
  await button(theirs, "Send test events").click();
  await expect(tests).toHaveText([/Accepted/, /Accepted/]);
  await button(theirs, "Continue").click();
  await button(theirs, "Resume").click();
  await expect(notice(other)).toBeHidden();
  await expect(dialog).toContainText("This rotation has ended");
  expect((await receiver.waitFor(5)).at(-1)!.body.toString()).toBe('{"n":1}');
  expect(held.answers).toEqual([401, 401, 200, 200, 200]);
  expect((await api.GET("/webhooks")).data!.data).toMatchObject([
    { code: "on-hold", status: "PAUSED" },
    { code: "rules", status: "ENABLED" },
  ]);
});

test("a lost reply to a revocation resumes nothing, and its secret is there after a reload", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  const webhook = await api.addWebhook({ url: receiver.url, code: "crm", profile: "plugin" });
  const held = verifyWith(receiver, "plugin", webhook.secret!);
  await dropReplies(page, /\/rotations(\/.*\/finish)?$/);
  await page.goto(tenant.path("/secrets"));
  await choose(page, "crm", "Revoke");
  await button(page, "Revoke secret").click();
  await expect(page.getByRole("dialog")).toContainText(/A rotation is under way.*No answer came/);
  await api.publish("order.created");

  await page.reload();
  await expect(notice(page)).toContainText("Next: install the new secret. Paused until it is finished: crm.");
  await expectAccessible(page);
  await button(page, "Continue rotation").click();
  await button(page, "Reveal the new secret").click();
  held.secret = await page.getByTestId("secret").innerText();
  await button(page, "Hide now").click();
  for (const name of ["I have installed it", "Send a test event", "Continue", "Resume", "Done"]) {
    await button(page, name).click();
  }
  await receiver.waitFor(2);
  expect(held.answers).toEqual([200, 200]);
});

test("a revoked password must be replaced, goes out as typed and can't come back", async ({
  page,
  tenant,
  api,
  receiver,
  allowStatus,
}) => {
  allowStatus(422);
  const body = { type: "BASIC", name: "ERP", username: "erp", password: "leaked" } as const;
  const config = (await api.POST("/auth-configs", { body })).data!;
  await api.addWebhook({ url: receiver.url, authConfigIds: [config.id] });
  const password = field(page, "New password");

  await page.goto(tenant.path("/auth-configs"));
  await choose(page, "ERP", "Revoke");
  await page.getByLabel("New user name").fill("new");
  await button(page, "Revoke password").click();
  await expect(password).toHaveAccessibleDescription(/leaked one would still be used/);
  await password.fill(" pa:ss ");
  await button(page, "Revoke password").click();
  await button(page, "I have installed it").click();
  await button(page, "Send a test event").click();
  expect((await receiver.waitFor(1))[0]!.headers.authorization).toBe(`Basic ${btoa("new: pa:ss ")}`);
  await button(page, "Close").click();

  await choose(page, "ERP", "Rotate");
  await password.fill("leaked");
  await button(page, "Rotate password").click();
  await expect(password).toHaveAccessibleDescription(/was revoked/);
  await password.fill("third");
  await button(page, "Rotate password").click();
  await expect(page.getByRole("dialog", { name: "Install the new password" })).toContainText("1 webhook paused");
});

test("revoking ends the old secret and e-mails the admins", async ({ page, tenant, api, receiver, mail }) => {
  const admin = await addMember(tenant.slug, "ADMIN");
  const webhook = await api.addWebhook({ url: receiver.url, code: "orders" });
  const dialog = page.getByRole("dialog");
  await page.goto(tenant.path(`/webhooks/${webhook.id}/secret`));
  await button(page, "Revoke").click();
  await expect(dialog).toContainText("Forgeries work until the receiver drops the old secret");
  await expect(dialog).toContainText("The owners and admins of Acme Robotics are e-mailed");
  await expectAccessible(page);
  await field(dialog, "Pause 1 webhook first").uncheck();
  await button(dialog, "Revoke secret").click();
  const secret = await page.getByTestId("secret").innerText();
  await button(dialog, "I have installed it").click();
  await button(dialog, "Skip the test").click();

  await api.publish("order.created");
  const [request] = await receiver.waitFor(1);
  verifiers.standard(request!, secret);
  expect(() => verifiers.standard(request!, webhook.secret!)).toThrow("No matching signature");
  const { text } = await mail.waitFor(admin.email, /orders was revoked/);
  expect(text).toContain("Forgeries work until");
  expect(text).not.toContain(secret);
});

test("a reminder appears on an aged secret and clears on rotation", async ({ page, tenant, api }) => {
  await api.addWebhook({ inbox: true, code: "orders" });
  await page.goto(tenant.path("/secrets"));
  await expect(rows(page, "Secrets")).toHaveText([/orders.*Under a day/]);
  await expect(rows(page, "Due for rotation")).toHaveCount(0);

  await sql(
    `update hookwright.signing_secret set created_at = now() - interval '91 days 1 hour'
     where tenant_id = (select id from hookwright.tenant where slug = $1)`,
    [tenant.slug],
  );
  await page.reload();
  await expect(rows(page, "Due for rotation")).toHaveText([/orders.*91 days, due/]);
  await expectAccessible(page);
  await button(rows(page, "Due for rotation"), "Rotate").click();
  await button(page, "Rotate secret").click();
  await takeSecret(page);
  await expect(rows(page, "Secrets")).toHaveText([/orders.*Under a day/]);
  await expect(rows(page, "Due for rotation")).toHaveCount(0);
});

test("a plugin's page says so while its receiver is on the old secret", async ({ page, tenant, api, receiver }) => {
  const webhook = await api.addWebhook({ url: receiver.url, profile: "plugin" });
  const held = verifyWith(receiver, "plugin", webhook.secret!);
  const notice = page.getByRole("status").filter({ hasText: "The receiver is still on the old secret" });
  await page.goto(tenant.path(`/webhooks/${webhook.id}/secret`));
  await button(page, "Rotate").click();
  await button(page, "Rotate secret").click();
  await expect(page.getByRole("dialog")).toContainText("it can never be shown again.");
  const rotated = await takeSecret(page);

  await api.publish("order.created");
  await expect(notice).toContainText(/That works until \w+/);
  expect(held.answers).toEqual([401, 200]);
  await expectAccessible(page);
  held.secret = rotated;
  await api.publish("order.created");
  await expect(notice).toBeHidden();
});

signedOutTest("a viewer sees no secret and no control over one", async ({ page, tenant, api, receiver }) => {
  const config = (await api.POST("/auth-configs", { body: GATEWAY })).data!;
  const { id, secret } = await api.addWebhook({ url: receiver.url, authConfigIds: [config.id] });
  const secretId = (await api.GET("/secrets", { params: { query: { kind: "auth_config" } } })).data!.data[0]!.id;
  await api.POST("/rotations", { body: { secretId, value: `${GATEWAY.value}-2` } });
  await signInAs(page.request, await addMember(tenant.slug, "VIEWER"));
  const main = page.getByRole("main");
  for (const path of ["/secrets", "/auth-configs", `/webhooks/${id}/secret`]) {
    await page.goto(tenant.path(path));
    await expect(main.getByText("Gateway", { exact: true })).toBeVisible();
    await expect(notice(page)).toBeVisible();
    await expect(main.getByRole("button", { name: /^(?!Copy (webhook id|code))/ })).toHaveCount(0);
    expect(await page.content()).not.toContain(secret);
    expect(await page.content()).not.toContain(GATEWAY.value);
  }
});

test("a rotation's dialog goes with the role", async ({ tenant, api, colleague, allowStatus }) => {
  allowStatus(403);
  await api.addWebhook({ inbox: true, profile: "automation" });
  const [secret] = (await api.GET("/secrets", { params: { query: { kind: "automation" } } })).data!.data;
  await api.POST("/rotations", { body: { secretId: secret!.id, pause: true } });
  const admin = await colleague();
  await admin.page.goto(tenant.path("/secrets"));
  await button(admin.page, "Continue rotation").click();
  await expect(button(admin.page, "I have installed it")).toBeVisible();
  await sql(
    "update hookwright.tenant_member set role = 'VIEWER' where user_id = (select id from hookwright.app_user where email = $1)",
    [admin.email],
  );
  await expect(admin.page.getByRole("dialog")).toContainText("You can no longer continue this rotation");
});
