import type { Page } from "@playwright/test";
import type { Installation } from "@/testing/installation";
import { storedText } from "@/testing/stored-text";
import { sql } from "./support/database";
import { expect, ownContextTest, signInAs } from "./support/fixtures";
import { installation, OPERATOR, startInstallation, tokenOf } from "./support/installation";
import { forgetSession, invitationLink, newAddress, postAs } from "./support/people";
import { PlantedSecrets, plantWebhooks } from "./support/planted-secrets";
import { button, expectLoaded, field } from "./support/screen";
import { EMPTY_SCREENS, visit } from "./support/screens";

/** No secret, so finding it proves that the search is looking at the real thing. */
const IN_PLAIN_SIGHT = "in-plain-sight";

const test = ownContextTest.extend<{ app: Awaited<ReturnType<typeof startInstallation>> }>({
  app: async ({ browserName: _ }, provide) => {
    const app = await startInstallation({ HOOKWRIGHT_LOG_LEVEL: "debug" });
    await provide(app);
    await app.stop();
  },
  baseURL: async ({ app }, provide) => provide(app.url),
});

/** The reply of every GET route in the API's own description, for everything that its lists name. */
async function everyReply(page: Page, tenantSlug: string) {
  const headers = { "Hookwright-Tenant": tenantSlug };
  const get = async (path: string) => (await page.request.get(`/api/v1${path}`, { headers })).text();
  const { paths } = JSON.parse(await get("/openapi.json")) as { paths: Record<string, object> };
  const replies = [];
  for (const path of Object.keys(paths).filter((path) => "get" in paths[path]!)) {
    if (!path.includes("{id}")) replies.push(await get(path));
    else {
      const { data = [] } = JSON.parse(await get(path.split("/{id}")[0]!)) as { data?: { id: string }[] };
      for (const { id } of data) replies.push(await get(path.replace("{id}", id)));
    }
  }
  return replies.join("\n");
}

test("no secret reaches the database, the output, the export or a viewer", async ({
  page,
  app,
  tenant,
  api,
  receiver,
  mail,
}) => {
  test.slow();
  const planted = new PlantedSecrets();
  planted.keep("platform key", installation().platformKey);
  planted.keep("operator's password", OPERATOR.password);
  planted.keep("tenant key", (await api.POST("/api-keys", { body: { name: "Billing" } })).data!.key);
  await signInAs(page.request, OPERATOR);
  const asOwner = (path: string) => postAs<{ secret: string }>(page, tenant.slug, path);

  receiver.answerWith(({ url, headers, body }, response) => {
    const basic = Buffer.from(headers.authorization!.slice("Basic ".length), "base64").toString();
    response.writeHead(500, { "X-Echo-Key": headers["x-key"], "X-Echo-Url": url });
    response.end(JSON.stringify({ note: IN_PLAIN_SIGHT, url, headers, basic, body: body.toString() }));
  });
  const { webhooks, authConfigIds } = await plantWebhooks(api, planted, receiver.url, IN_PLAIN_SIGHT);
  const deadLetters = async () =>
    (await api.GET("/deliveries", { params: { query: { status: ["FAILED"] } } })).data!.data;

  await test.step("deliver, reveal, rotate, revoke, deliver again and replay", async () => {
    await api.publish(IN_PLAIN_SIGHT);
    await expect.poll(deadLetters).toHaveLength(webhooks.length);
    planted.keep("first automation secret", (await asOwner("/automation-secret/reveal")).secret);
    planted.keep("second automation secret", (await asOwner("/automation-secret/rotate")).secret);
    for (const { id, code } of webhooks.filter(({ signs }) => signs)) {
      planted.keep(`second secret of ${code}`, (await asOwner(`/webhooks/${id}/rotate-secret`)).secret);
    }
    await asOwner(`/webhooks/${webhooks[0]!.id}/reveal-secret`);
    planted.keep("secret after a leak", (await asOwner(`/webhooks/${webhooks[0]!.id}/revoke-secret`)).secret);
    for (const id of authConfigIds) await asOwner(`/auth-configs/${id}/reveal`);
    await postAs(page, tenant.slug, `/auth-configs/${authConfigIds[0]}/revoke`, {
      value: planted.mark("second header key"),
    });
    for (const { id } of await deadLetters()) await asOwner(`/deliveries/${id}/replay`);
    await api.publish(IN_PLAIN_SIGHT);
    await expect.poll(deadLetters).toHaveLength(2 * webhooks.length);
  });

  const viewer = { email: newAddress("viewer"), password: planted.mark("viewer's second password") };
  await test.step("use one link of each kind, and leave another open", async () => {
    const keepLink = (name: string, link: string) => planted.keep(name, tokenOf(link)) && link;
    const portalLink = async () =>
      (await api.POST("/portal-links", { body: { email: viewer.email, role: "VIEWER" } })).data!.url;
    keepLink("open invitation", await invitationLink(page, tenant.slug, newAddress("late"), "ADMIN"));
    const invitation = keepLink("used invitation", await invitationLink(page, tenant.slug, viewer.email, "VIEWER"));
    keepLink("open portal link", await portalLink());
    await page.goto(keepLink("used portal link", await portalLink()));
    await expect(page).toHaveURL("/portal/webhooks");
    planted.keep("portal session", await page.evaluate(() => history.state.portalVisit.session.token));
    await forgetSession(page);

    await page.goto(invitation);
    await field(page, "Your name").fill("Vic Example");
    await field(page, "Password").fill(planted.mark("viewer's first password"));
    await button(page, "Create account and join").click();
    await expect(page).toHaveURL(tenant.path());
    await postAs(page, tenant.slug, "/password-resets", { email: viewer.email });
    const reset = keepLink("used reset link", await mail.linkFor(viewer.email, /Reset/));
    await page.goto(reset);
    await field(page, "New password").fill(viewer.password);
    await button(page, "Set password").click();
    await expect(page).toHaveURL(tenant.path());
    await postAs(page, tenant.slug, "/password-resets", { email: viewer.email });
    await expect.poll(() => mail.linkFor(viewer.email, /Reset/)).not.toBe(reset);
    keepLink("open reset link", await mail.linkFor(viewer.email, /Reset/));
  });

  const pages = [];
  await expectLoaded(page);
  for (const path of [
    ...EMPTY_SCREENS.map(({ path }) => path),
    ...webhooks.flatMap(({ id }) => [`/webhooks/${id}`, `/webhooks/${id}/settings`]),
    ...(await deadLetters()).slice(-webhooks.length).map(({ id }) => `/history/${id}`),
  ]) {
    await visit(page, tenant.path(path));
    await expectLoaded(page);
    for (const fold of await page.locator("details:not([open]) > summary").elementHandles()) await fold.click();
    const typed = await page
      .locator("input, textarea")
      .evaluateAll((all) => all.map((one) => (one as HTMLInputElement).value));
    pages.push(await page.content(), await (await page.request.get(tenant.path(path))).text(), ...typed);
  }

  const sent = JSON.stringify(receiver.requests.map(({ url, headers }) => ({ url, headers })));
  expect(planted.foundIn(sent)).toEqual(
    expect.arrayContaining([
      "header key",
      "second header key",
      "query key",
      "basic password",
      "fixed header of partner",
    ]),
  );
  const exported = await page.request.get("/api/v1/deliveries/export", {
    headers: { "Hookwright-Tenant": tenant.slug },
  });
  const places = {
    database: await storedText({ sql } as unknown as Installation),
    export: await exported.text(),
    pages: pages.join("\n"),
    replies: await everyReply(page, tenant.slug),
  };
  for (const [place, text] of Object.entries(places)) {
    expect.soft(text.includes(IN_PLAIN_SIGHT), `${place} holds what is no secret`).toBe(true);
    expect.soft(planted.foundIn(text), place).toEqual([]);
  }
  expect(places.replies, "the receiver's echo is in the history").toContain(`\\"note\\":\\"${IN_PLAIN_SIGHT}`);
  expect(app.output()).toContain("http_500");
  expect(planted.foundIn(app.output()), "output").toEqual([]);
});
