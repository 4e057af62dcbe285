import { createHmac } from "node:crypto";
import { verify } from "@/sdk/verify";
import { expect, test } from "./support/fixtures";
import { button, codeBlock, field, openFold, openTab, rows, screenScanner, takeSecret } from "./support/screen";

const ENVELOPE = '{"z":"{eventType}","1":1.50,"payload":"{data}"}';

test("the operator describes an old sender, and its captured request shows what is still wrong", async ({
  page,
  tenant,
  api,
  receiver,
  allowStatus,
}) => {
  allowStatus(409);
  const name = `old.${tenant.slug}`;
  await page.goto("/platform/profiles");
  await expect(rows(page, "Built-in profiles")).toHaveCount(11);
  await button(page, "Actions for stripe").click();
  await page.getByRole("menuitem", { name: "Copy" }).click();
  await field(page, "Name").fill(name);
  await field(page, "An envelope").check();
  await field(page, "Envelope").fill(ENVELOPE);
  await field(page, "Header 1 name").fill("X-Sig");
  await field(page, "Header 2 value").fill("{nope}");
  await expect(field(page, "Header 2 value")).toHaveAccessibleDescription(/\{nope\} isn't known/);
  await field(page, "Header 2 value").fill("try-");
  await button(page, "Insert a placeholder into header 2").click();
  await page.getByRole("menuitem", { name: "{attempt}" }).click();
  await expect(codeBlock(page, "Request preview")).toContainText("-Event-Id: try-1");

  const body = '{"z":"a.b","1":1.50,"payload":{}}';
  const digest = createHmac("sha1", "old secret").update(`1500000000\n${body}`).digest("hex");
  await field(page, "Captured request").fill(`X-Sig: t=1500000000,v1=${digest}\nX-Shop: 7\n\n${body}\n`);
  await field(page, "Its secret").fill("old secret");
  await button(page, "Check the signature").click();
  await expect(button(page, "Sign that way")).toBeVisible();
  await screenScanner(page)();
  await button(page, "Sign that way").click();
  await expect(field(page, "Signed text")).toHaveValue("{timestamp}\\n{body}");
  await button(page, "Check the signature").click();
  await expect(page.getByText("This profile reproduces the signature")).toBeVisible();
  await button(page, "Create profile").click();

  await page.getByRole("link", { name }).click();
  await field(page, "Envelope").fill((await field(page, "Envelope").inputValue()).replace('"z"', '"y"'));
  await openFold(page, "Retries and timeout");
  await field(page, "Retry policy").selectOption("CUSTOM");
  await field(page, "Waits between attempts").fill("2 min, 3 h");
  await openFold(page, "Secrets");
  await button(page, "Save changes").click();
  await expect(page.getByText("Profile saved")).toBeVisible();

  await api.PATCH("/tenants/{id}", { params: { path: { id: tenant.slug } }, body: { defaultProfile: name } });
  await page.goto(tenant.path("/webhooks/new"));
  await field(page, "URL").fill(receiver.url);
  await button(page, "Create webhook").click();
  const secret = await takeSecret(page);
  expect((await api.GET("/webhooks")).data!.data).toMatchObject([{ profile: name, retryDelays: [120, 10_800] }]);
  await api.publish("a.b", 7);
  await openTab(page, "Test");
  const example = (await codeBlock(page, "In Node.js").innerText()).replace(/^import.*|^export /gm, "");
  const readWebhook = new Function("verify", "process", `${example}; return readWebhook`)(verify, {
    env: { WEBHOOK_SECRET: secret },
  });
  await expect.poll(() => receiver.requests[0]?.body.toString()).toBe('{"y":"a.b","1":1.50,"payload":7}');
  expect(readWebhook(receiver.requests[0].headers, receiver.requests[0].body)).toMatchObject({ payload: 7 });

  await page.goto("/platform/profiles");
  await button(page, `Actions for ${name}`).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await button(page, "Delete profile").click();
  await expect(page.getByRole("dialog")).toContainText("It is in use");
});

test("a change of profile says what becomes of the secret, and a key pair shows its public key", async ({
  page,
  tenant,
  api,
  allowStatus,
}) => {
  allowStatus(409);
  const { id } = await api.addWebhook({ inbox: true, profile: "github", secret: "short one" });
  const read = async () => (await api.GET("/webhooks/{id}", { params: { path: { id } } })).data!;
  await page.goto(tenant.path(`/webhooks/${id}/settings`));
  await openFold(page, "Format and signing");
  await field(page, "Profile").selectOption("callback");
  await expect(field(page, "Keep it")).toHaveAccessibleDescription(/never be revealed again/);
  await button(page, "Save changes").click();
  await expect(field(page, "Profile")).toHaveAccessibleDescription(/doesn't fit.*Replace it/);
  await field(page, "Replace it").check();
  await button(page, "Save changes").click();
  expect(await takeSecret(page)).toMatch(/^whsec_[0-9a-f]{64}$/);
  expect(await read()).toMatchObject({ profile: "callback", retryPolicy: "CALLBACK" });

  await field(page, "Profile").selectOption("v1a");
  await expect(page.getByText("Its signing secret is deleted")).toBeVisible();
  await button(page, "Save changes").click();
  await expect(page.getByRole("dialog")).toContainText("Save the public key");
  const first = await takeSecret(page);
  await openTab(page, "Secret");
  await expect(codeBlock(page, "Public key")).toHaveText(first);
  await button(page, "Rotate").click();
  await button(page, "Rotate key pair").click();
  await expect(page.getByRole("dialog")).toContainText("Save the new public key");
  expect(await takeSecret(page)).toBe((await read()).publicKey);
  await expect(rows(page, "Running overlaps")).toContainText(first.slice(0, 11));
});
