import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Frame, Page } from "@playwright/test";
import type { paths } from "@/sdk/generated/openapi";
import { createTestApi, type TestApi } from "./support/api";
import { sql } from "./support/database";
import { embeddingTest } from "./support/embedding";
import { expect, signInAs } from "./support/fixtures";
import { installation, OPERATOR } from "./support/installation";
import { newAddress, postAs, signOut } from "./support/people";
import { fillTenant } from "./support/sample-tenant";
import { button, expectAccessible, expectLoaded, field, goTo, rows, takeSecret } from "./support/screen";
import { fullScreens } from "./support/screens";

type LinkFields = paths["/portal-links"]["post"]["requestBody"]["content"]["application/json"];

const EXPIRED = { type: "hookwright.portal.expired" };
const SANDBOX = "allow-scripts allow-same-origin allow-forms allow-modals allow-downloads allow-popups";
const NOT_FOR_A_PORTAL = /^(Publish|Send a first event|Make a key|(New|Add|Describe) .*(type|key|source))/;
// The built-in event types keep their names, and a sample receiver calls `console.log`.
const STAFF_WORDS =
  /Hookwright|HOOKWRIGHT_|\b(hookwright|console)\b(?!\.\S)|\b(tenant|operator)\b|refresh (URL|secret)|no such page/;

/** The vendor's page frames each `frame` of its query, and keeps the messages that it gets. */
const test = embeddingTest.extend<{ serveVendor: (port?: number) => Promise<string>; vendor: string }>({
  serveVendor: async ({ baseURL: _ }, provide) => {
    const servers: ReturnType<typeof createServer>[] = [];
    await provide(async (port = 0) => {
      const server = createServer((request, response) => {
        const frames = new URL(request.url!, "http://vendor").searchParams.getAll("frame");
        response.setHeader("Content-Type", "text/html");
        response.end(`<link rel="icon" href="data:,">
          <script>messages = []; onmessage = ({ data, origin }) => messages.push({ data, origin })</script>
          ${frames.map((url, n) => `<iframe name="${n}" src="${url}" sandbox="${SANDBOX}" width="700" height="800"></iframe>`).join("")}`);
      });
      servers.push(server);
      await once(server.listen(port, "127.0.0.1"), "listening");
      return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
  vendor: async ({ serveVendor }, provide) => provide(await serveVendor(+new URL(installation().vendorOrigin).port)),
});

async function newLink(api: TestApi, fields: Partial<LinkFields> = {}) {
  const body = { email: newAddress("customer"), role: "ADMIN" as const, ...fields };
  return (await api.POST("/portal-links", { body })).data!.url;
}

async function embed(page: Page, origin: string, ...links: string[]) {
  await page.goto(`${origin}/?${new URLSearchParams(links.map((link) => ["frame", link]))}`);
  return links.map((_, n) => page.frame({ name: String(n) })!);
}

const heading = (within: Page | Frame) => within.getByRole("heading", { level: 1 });
const messagesOf = (page: Page) => page.evaluate(() => (window as any).messages);
const moveByRouter = (within: Page | Frame, path: string) =>
  within.evaluate((to) => (window as any).next.router.push(to), path);

async function reload(frame: Frame) {
  const navigated = frame.page().waitForEvent("framenavigated", (which) => which === frame);
  await frame.evaluate(() => location.reload());
  await navigated;
}

// This test allows no status, so any 403 in the browser fails it.
test("a portal wears the vendor's brand, offers only what it may do, and shows nothing of the staff's", async ({
  page,
  tenant,
  api,
  receiver,
  colleague,
}) => {
  const staff = await colleague();
  await sql("update hookwright.tenant set brand = 'Parcelly' where slug = $1", [tenant.slug]);
  const filled = await fillTenant(api, receiver);
  const type = (await api.POST("/event-types", { body: { name: "audio.ready", refreshUrl: receiver.url } })).data!;
  await postAs(staff.page, tenant.slug, `/webhooks/${filled.failingId}/revoke-secret`);
  await postAs(staff.page, tenant.slug, `/event-types/${type.id}/revoke-secret`);
  await api.PATCH("/platform/branding", { body: { name: "Parcelly", accentColor: "#0f766e" } });

  await page.goto(await newLink(api, { returnUrl: "https://parcelly.example/settings" }));
  await expect(page).toHaveURL("/portal/webhooks");
  await expect(page).toHaveTitle("Webhooks · Parcelly");
  await expect(page.locator("link[rel=icon][href*='icon.svg']")).toHaveCount(0);
  await expect(page.getByRole("link", { name: "New webhook" })).toHaveCSS("background-color", "rgb(15, 118, 110)");
  await expect(page.getByRole("link", { name: "Back to Parcelly" })).toHaveAttribute("href", /example\/settings$/);

  const paths = fullScreens(filled).flatMap(({ path, opener }) => (opener || path === "" ? [] : path));
  const isOutside = (path: string) => /^\/(settings|sources)/.test(path);
  for (const path of [...paths.filter((path) => !isOutside(path)), `/events/types?type=${type.name}`]) {
    await moveByRouter(page, `/portal${path}`);
    await page.waitForURL(`/portal${path}`);
    await expectLoaded(page);
    const offered = page
      .getByRole("button", { name: NOT_FOR_A_PORTAL })
      .or(
        page.locator("a[href^='/']:not([href^='/portal/']), a[href^='/portal/settings'], a[href^='/portal/sources']"),
      );
    expect.soft(await offered.allInnerTexts(), path).toEqual([]);
    const text = await page.locator("body").innerText();
    expect.soft(text, path).not.toContain(staff.email);
    expect.soft(text, path).not.toMatch(STAFF_WORDS);
  }

  await page.goto("/portal/settings/members");
  await expect(heading(page)).toHaveText("Not available");
  await moveByRouter(page, "/portal/sources");
  await page.waitForURL("/portal/sources");
  await expect(heading(page)).toHaveText("Not available");

  await page.getByRole("button", { name: /^Notifications/ }).click();
  await expect(page.getByText(/was revoked$/)).toHaveText(["The signing secret of warehouse was revoked"]);
  await expect(page.getByText(staff.email)).toHaveCount(0);
  await page.getByText(/was revoked$/).click();
  await expect(page).toHaveURL("/portal/secrets");
  await button(page, "Search").click();
  await page.getByRole("combobox", { name: "Search" }).fill(filled.eventId);
  await page.getByRole("option", { name: filled.eventId }).click();
  await expect(page).toHaveURL(`/portal/events/${filled.eventId}`);
  await page.setViewportSize({ width: 390, height: 844 });
  await expectAccessible(page);

  await sql("update hookwright.tenant set status = 'SUSPENDED' where slug = $1", [tenant.slug]);
  await page.reload();
  await expect(heading(page)).toHaveText("This account is suspended");
  await api.PATCH("/platform/branding", { body: { name: null, accentColor: null } });
});

test("frames of another site keep their own sessions with third-party cookies blocked, and say when those end", async ({
  page,
  api,
  vendor,
  allowStatus,
}) => {
  const slug = `other-${Date.now()}`;
  await api.POST("/tenants", { body: { slug, name: "Other Ltd" } });
  const { id } = await api.addWebhook({ inbox: true, code: "ours" });
  await api.publish("order.created");
  const email = newAddress("admin");
  const link = await newLink(api, { email, theme: "dark" });
  const viewersLink = await newLink(api, { role: "VIEWER" });
  const othersLink = await newLink(createTestApi(slug), { path: "/secrets" });
  const referers: string[] = [];
  page.on("request", (request) => referers.push(request.headers().referer ?? ""));

  const [admin, viewer, other] = await embed(page, vendor, link, `${viewersLink}&theme=dark&path=/history`, othersLink);
  await admin.getByRole("link", { name: "History" }).click();
  await expect(heading(admin)).toHaveText("History");
  const cookie = "probe=1; SameSite=None; Secure";
  expect(await admin.evaluate((set) => ((document.cookie = set), document.cookie), cookie)).toBe("");
  await expect(heading(viewer)).toHaveText("Webhooks");
  await expect(heading(other)).toHaveText("Secrets");
  for (const frame of [admin, viewer, other]) await reload(frame);

  await expect(admin.getByRole("banner")).toHaveText(/^Acme RoboticsWebhooks/);
  await expect(viewer.getByRole("banner")).toHaveText(/^Acme RoboticsRead-only/);
  await expect(other.getByRole("banner")).toHaveText(/^Other Ltd/);
  await expect(admin.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(viewer.locator("html")).toHaveAttribute("data-theme", "system");
  expect([admin, viewer, other].map((frame) => frame.url().replace(installation().url, ""))).toEqual([
    "/portal/history",
    "/portal/webhooks",
    "/portal/secrets",
  ]);
  expect(referers.filter((referer) => referer.startsWith(installation().url))).toEqual([]);

  const download = page.waitForEvent("download");
  await admin.getByRole("button", { name: "Export as CSV" }).click();
  expect(await readFile(await (await download).path(), "utf8")).toContain("order.created");

  const newTab = page.context().waitForEvent("page");
  await admin.getByRole("link", { name: "Dead letters" }).click({ modifiers: ["ControlOrMeta"] });
  await expect(heading(await newTab)).toHaveText("Dead letters");
  await (await newTab).close();

  // The vendor's frame has no `allow`, so the clipboard's own API is closed to it.
  await moveByRouter(admin, `/portal/webhooks/${id}`);
  await admin.getByRole("button", { name: "Copy webhook id" }).click();
  await page.context().grantPermissions(["clipboard-read"]);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(id);

  allowStatus(401);
  expect(await messagesOf(page)).toEqual([]);
  await sql("update hookwright.portal_link set expires_at = now() where email = $1", [email]);
  await moveByRouter(admin, "/portal/events");
  await expect(heading(admin)).toHaveText("Your session has ended");
  const told = { data: EXPIRED, origin: installation().url };
  await expect.poll(() => messagesOf(page)).toEqual([told]);
  await expect(heading(viewer)).toHaveText("Webhooks");

  const [spent] = await embed(page, vendor, viewersLink);
  await expect.poll(() => messagesOf(page)).toEqual([told]);
  await expect.poll(() => spent.url()).not.toContain("token");
});

test("only a listed origin can frame a portal, and none the console", async ({
  page,
  tenant,
  api,
  vendor,
  serveVendor,
  browserErrors,
}) => {
  async function expectRefused(ancestors: string) {
    await expect.poll(() => browserErrors.found.join()).toContain(`"frame-ancestors ${ancestors}"`);
    browserErrors.found.length = 0;
  }
  const link = await newLink(api);
  await embed(page, await serveVendor(), link);
  await expectRefused(vendor);

  const [frame] = await embed(page, vendor, link);
  await expect(heading(frame)).toHaveText("Webhooks");
  await moveByRouter(frame, "/sign-in");
  await expectRefused("'none'");

  for (const path of ["/", "/sign-in", "/platform", "/portals", "/t/~/webhooks", tenant.path()]) {
    const headers = (await page.request.get(path)).headers();
    expect(headers["x-frame-options"], path).toBe("DENY");
    expect(headers["content-security-policy"], path).toContain("frame-ancestors 'none'");
  }
  expect((await page.request.get("/portal/history")).headers()).not.toHaveProperty("x-frame-options");
});

test("the operator opens a customer's portal beside the console, and it ends with their session", async ({
  page,
  tenant,
  allowStatus,
}) => {
  await signInAs(page.request, OPERATOR);
  await page.goto("/portal/webhooks");
  await expect(heading(page)).toHaveText("Your session has ended");

  await page.goto(`/platform/tenants?search=${tenant.slug}`);
  await expect(rows(page, "Tenants")).toHaveCount(1);
  await rows(page, "Tenants").getByRole("link").first().click();
  const opening = page.context().waitForEvent("page");
  await button(page, "Open as this customer").click();
  const portal = await opening;
  await expect(portal.getByRole("banner")).toContainText(tenant.name);
  await page.goto(tenant.path("/settings/audit-log"));
  await expect(page.getByRole("row", { name: /Came in through a portal link/ })).toContainText(OPERATOR.email);

  allowStatus(401);
  await signOut(page);
  await portal.reload();
  await expect(heading(portal)).toHaveText("Your session has ended");
  await expectAccessible(portal);
});

test("a link can allow sources and keys, and a tab of its own returns to the vendor when its time is up", async ({
  page,
  api,
  vendor,
}) => {
  await api.POST("/api-keys", { body: { name: "The platform's own" } });
  const link = await newLink(api, { allow: ["api-keys", "sources"], path: "/sources", returnUrl: `${vendor}/back` });
  await page.goto(link);
  await expect(button(page, "New source").first()).toBeVisible();

  await goTo(page, "API keys");
  await button(page, "New API key").first().click();
  await expect(page.getByRole("checkbox")).toHaveCount(2);
  await field(page, "Name").fill("Our scripts");
  await button(page, "Create key").click();
  await takeSecret(page);
  await expect(rows(page, "API keys")).toHaveText([/Our scripts.*made in a portal.*readmanage/]);
  await expectAccessible(page);

  // Only the tab's own record of the end is aged, so no 401 comes.
  await page.evaluate(() => {
    history.state.portalVisit.session.endsAt = Date.now();
    History.prototype.replaceState.call(history, history.state, "");
  });
  await page.reload({ waitUntil: "commit" });
  await expect(page).toHaveURL(`${vendor}/back`);

  await page.goto(`${link}&returnUrl=${vendor}/elsewhere`, { waitUntil: "commit" });
  await expect(page).toHaveURL(`${vendor}/back`);
});
