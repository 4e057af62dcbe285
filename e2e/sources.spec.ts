import twilio from "twilio";
import { addMember } from "./support/database";
import { expect, signedOutTest, signInAs, test } from "./support/fixtures";
import { button, codeBlock, expectAccessible, field, openFold, rows, screenScanner } from "./support/screen";

async function textFromTwilio(url: string, token: string, MessageSid = "SM1") {
  const fields = { MessageSid, SmsStatus: "received", From: "+15550100", Body: "Cześć" };
  const headers = { "x-twilio-signature": twilio.getExpectedTwilioSignature(token, url, fields) };
  return (await fetch(url, { method: "POST", headers, body: new URLSearchParams(fields) })).status;
}

test("a Twilio source is made, explains a refusal, is mended, publishes and is deleted", async ({
  page,
  tenant,
  api,
  receiver,
  allowStatus,
}) => {
  // The page may ask once more for the source that it has just deleted.
  allowStatus(422, 404);
  await api.addWebhook({ url: receiver.url });
  await page.goto(tenant.path("/sources"));
  await expect(page.getByRole("heading", { name: "No sources yet" })).toBeVisible();
  await expectAccessible(page);
  await button(page, "New source").first().click();
  await field(page, "Name").fill("Support line");
  await field(page, "Auth token").fill("mistyped");
  await openFold(page, "Allow-list");
  await field(page, "Allowed addresses").fill("127.0.0.1, ::1\n10.1");
  await button(page, "Create source").click();
  await expect(page.getByText('"10.1" isn\'t an address')).toBeVisible();
  await expectAccessible(page);
  await field(page, "Allowed addresses").fill("127.0.0.1, ::1\n");
  await button(page, "Create source").click();

  await expect(codeBlock(page, "URL")).toHaveText(/\/messaging\/twilio\/src_\w{26}#rc=3&rp=5xx,ct,rt$/);
  const [url] = (await codeBlock(page, "URL").innerText()).split("#");
  expect(await textFromTwilio(url, "token")).toBe(401);
  await expect(rows(page, "Recent requests")).toHaveText([/Refused.*Check the auth token/]);

  await button(page, "Edit").click();
  await expect(field(page, "Auth token")).toHaveValue("");
  await field(page, "Auth token").fill(" token ");
  await button(page, "Save").click();
  await expect(page.getByText("Source saved")).toBeVisible();
  expect([await textFromTwilio(url, "token"), await textFromTwilio(url, "token")]).toEqual([200, 200]);
  await expect(rows(page, "Recent requests")).toHaveText([/^Duplicate/, /^Accepted/, /^Refused/]);
  const event = JSON.parse((await receiver.waitFor(1))[0].body.toString());
  expect(event).toMatchObject({ type: "message.received", data: { text: "Cześć" } });
  await expect(page.getByRole("link", { name: event.id })).toHaveAttribute("href", tenant.path(`/events/${event.id}`));
  await page.getByRole("radio", { name: "Refused" }).click();
  await expect(rows(page, "Recent requests")).toHaveText([/^Refused/]);

  await button(page, "Delete").click();
  await button(page, "Delete source").click();
  await expect(page.getByRole("heading", { name: "No sources yet" })).toBeVisible();
  expect(await textFromTwilio(url, "token")).toBe(404);
});

test("a plugin source shows the request that its webhook's brand calls for, and says when that webhook is gone", async ({
  page,
  tenant,
  api,
}) => {
  const { id } = await api.addWebhook({ inbox: true, profile: "plugin", code: "crm", brand: "Acme" });
  await page.goto(tenant.path("/sources"));
  await button(page, "New source").first().click();
  await field(page, "Plugin").check();
  await field(page, "Plugin webhook").selectOption({ label: "crm" });
  await button(page, "Create source").click();
  await expect(codeBlock(page, "Request")).toContainText("X-Acme-Signature: sha256=");
  await expect(page.getByText("plugin.crm.contact.saved")).toBeVisible();
  await expectAccessible(page);
  await expect(page.getByText("No requests yet", { exact: true }).first()).toBeVisible();

  await api.DELETE("/webhooks/{id}", { params: { path: { id } } });
  await expect(page.getByText("Webhook deleted", { exact: true })).toBeVisible();
  await expect(page.getByText("this source refuses everything")).toBeVisible();
});

signedOutTest("a viewer reads a source and is offered no change", async ({ page, tenant, api }) => {
  const scan = screenScanner(page);
  const body = { adapter: "twilio", name: "Support line", credentials: { authToken: "token" } } as const;
  const { url } = (await api.POST("/sources", { body })).data!;
  for (const token of ["token", "wrong", "wrong", "token"]) await textFromTwilio(url, token);
  await signInAs(page.request, await addMember(tenant.slug, "VIEWER"));

  await page.goto(tenant.path("/sources"));
  await expect(rows(page, "Sources")).toHaveText([/Support line.*Receiving/]);
  await expect(button(page, "New source")).toHaveCount(0);
  await scan();
  await page.getByRole("link", { name: "Support line" }).click();
  await expect(rows(page, "Recent requests").last()).toContainText("Accepted");
  await expect(button(page, "Edit").or(button(page, "Delete"))).toHaveCount(0);
  await openFold(page, "Set-up steps");
  await scan();
});
