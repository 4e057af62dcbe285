import { createHmac } from "node:crypto";
import { issueCertificate } from "../testing/certificates";
import { CLIENT_SECRET, startTokenServer } from "../testing/token-server";
import { expect, test } from "./support/fixtures";
import { button, codeBlock, expectAccessible, field, goTo, openFold, rows, takeSecret } from "./support/screen";

test("an HMAC config made inside the webhook form signs the query with its generated key", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  await page.goto(tenant.path("/webhooks/new"));
  await field(page, "URL").fill(`${receiver.url}/in`);
  await openFold(page, "Format and signing");
  await field(page, "Profile").selectOption("partner");
  await openFold(page, "Authentication and headers");
  await button(page, "New auth config").click();
  await field(page, "Name").fill("Signer");
  await field(page, "HMAC").check();
  await field(page, "Send it in").selectOption("QUERY");
  await field(page, "Parameter").fill("sig");
  await button(page, "Create auth config").click();
  const key = await takeSecret(page);
  await expect(codeBlock(page, "Request preview")).toContainText("/in?sig=<hex HMAC-SHA256 of the body>");
  await button(page, "Create webhook").click();
  await expect(button(page, "Publish an event")).toBeVisible();

  await api.publish("order.created", { n: 1 });
  const [request] = await receiver.waitFor(1);
  expect(request!.url).toBe(`/in?sig=${createHmac("sha256", key).update('{"n":1}').digest("hex")}`);
});

test("an edit keeps what is left blank or changed by others, and a config in use can't be deleted", async ({
  allowStatus,
  page,
  tenant,
  api,
  receiver,
}) => {
  const body = { type: "BASIC", name: "Legacy", username: "łukasz", password: "first" } as const;
  const config = (await api.POST("/auth-configs", { body })).data!;
  const { id } = await api.addWebhook({ url: receiver.url, code: "legacy-erp", authConfigIds: [config.id] });
  async function choose(action: string) {
    await page.getByRole("button", { name: "Actions for Legacy" }).click();
    await page.getByRole("menuitem", { name: action }).click();
  }

  await page.goto(tenant.path("/auth-configs"));
  await choose("Edit");
  await field(page, "Password").fill(" second ");
  allowStatus(409);
  const theirs = { name: "Legacy ERP", password: "theirs" };
  await api.PATCH("/auth-configs/{id}", { params: { path: { id: config.id } }, body: theirs });
  await button(page, "Save").click();
  await expect(field(page, "Password")).toHaveAccessibleDescription(/Somebody else changed this/);
  await button(page, "Save").click();
  await expect(button(page, "Actions for Legacy ERP")).toBeFocused();
  await api.publish("order.created");
  const [request] = await receiver.waitFor(1);
  expect(request!.headers.authorization).toBe(`Basic ${Buffer.from("łukasz: second ").toString("base64")}`);

  await choose("Delete");
  await expect(page.getByRole("dialog", { name: "Legacy ERP is in use" })).toContainText("legacy-erp");
  await api.DELETE("/webhooks/{id}", { params: { path: { id } } });
  await page.reload();
  await expect(rows(page, "Auth configs")).toHaveText([/No webhook/]);
  await choose("Delete");
  await button(page, "Delete auth config").click();
  await expect(page.getByRole("heading", { name: "No auth configs yet" })).toBeVisible();
});

test("Back asks before it discards a key that is shown once, however often it is pressed", async ({ page, tenant }) => {
  await page.goto(tenant.path("/webhooks"));
  await goTo(page, "Auth configs");
  await button(page, "New auth config").first().click();
  await field(page, "Name").fill("Mac");
  await page.getByRole("radio", { name: "HMAC" }).check();
  await button(page, "Create auth config").click();
  const key = await page.getByTestId("secret").innerText();
  async function goBack(answer: "accept" | "dismiss") {
    const asked = page.waitForEvent("dialog").then((question) => question[answer]().then(() => question.message()));
    await page.evaluate(() => history.back());
    expect(await asked).toContain("Copy the secret first");
  }

  for (let presses = 0; presses < 2; presses++) {
    await goBack("dismiss");
    await expect.poll(() => page.evaluate(() => location.pathname)).toBe(tenant.path("/auth-configs"));
    await expect(page.getByTestId("secret")).toHaveText(key);
  }
  await goBack("accept");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Webhooks");
  await page.goForward();
  await expect(rows(page, "Auth configs")).toHaveText([/Mac/]);
});

test("OAuth 2 and a client certificate are made, edited and rotated in the console", async ({
  allowStatus,
  page,
  tenant,
  api,
  receiver,
}) => {
  const provider = await startTokenServer();
  const [first, second] = [
    issueCertificate({ subject: "first", daysLeft: 0.5 }),
    issueCertificate({ subject: "second" }),
  ];
  async function choose(name: string, action: string) {
    await button(page, `Actions for ${name}`).click();
    await page.getByRole("menuitem", { name: action }).click();
  }
  allowStatus(422);
  await page.goto(tenant.path("/auth-configs"));
  await button(page, "New auth config").first().click();
  await field(page, "Name").fill("Login");
  await page.getByRole("radio", { name: "OAuth 2" }).check();
  await field(page, "Token URL").fill(`${provider.tokenUrl}-old`);
  await field(page, "Client ID").fill("in:header");
  await field(page, "Client secret").fill(CLIENT_SECRET);
  await expect(codeBlock(page, "Added to each request")).toContainText("Bearer <access token>");
  await expectAccessible(page);
  await button(page, "Create auth config").click();

  await choose("Login", "Edit");
  await field(page, "Token URL").fill(provider.tokenUrl);
  await button(page, "Save").click();
  await expect(field(page, "Client secret")).toHaveAccessibleDescription(/secret again/);
  await field(page, "Client secret").fill(CLIENT_SECRET);
  await button(page, "Save").click();

  await button(page, "New auth config").click();
  await field(page, "Name").fill("Bank");
  await page.getByRole("radio", { name: "Mutual TLS" }).check();
  await field(page, "Certificate").fill(first.cert);
  await field(page, "Private key").fill(second.key);
  await button(page, "Create auth config").click();
  await expect(field(page, "Private key")).toHaveAccessibleDescription(/doesn't belong/);
  await field(page, "Private key").fill(first.key);
  await button(page, "Create auth config").click();
  await expect(rows(page, "Auth configs")).toHaveText([/Bank.*CN=first.*Under a day left/, /Login/]);

  await choose("Bank", "Rotate");
  await field(page, "Certificate").fill(second.cert);
  await field(page, "Private key").fill(second.key);
  await button(page, "Rotate certificate").click();
  await expect(rows(page, "Auth configs")).toHaveText([/Bank.*CN=second.*29 days left/, /Login/]);

  const authConfigIds = (await api.GET("/auth-configs")).data!.data.map(({ id }) => id);
  await api.addWebhook({ url: receiver.url, authConfigIds });
  await api.publish("order.created");
  const [request] = await receiver.waitFor(1);
  expect(await provider.find(request!.headers.authorization)).toMatchObject({ clientId: "in:header" });
  provider.close();
});
