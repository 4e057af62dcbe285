import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import { button, codeBlock, field, openFold, screenScanner } from "./support/screen";

const index = (page: Page) => page.getByRole("navigation", { name: "Operations" });

function fieldRow(page: Page, name: string) {
  return page.locator("article li").filter({ has: page.locator(`> div > code:text-is("${name}")`) });
}

async function runExample(page: Page, variables: Record<string, string>) {
  const command = `${await codeBlock(page, "Example request").innerText()} --noproxy '*'`;
  const { stdout } = await promisify(execFile)("sh", ["-c", command], { env: { ...process.env, ...variables } });
  return JSON.parse(stdout);
}

test("every operation is listed and opens, with nothing loaded from another host", async ({
  page,
  tenant,
  baseURL,
}) => {
  const origins = new Set<string>();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto(tenant.path("/api-reference"));
  const { paths } = await (await page.request.get("/api/v1/openapi.json")).json();
  const operations = Object.values(paths).flatMap((item: any) => Object.values<any>(item));
  await expect(index(page).getByRole("listitem")).toHaveCount(operations.length);
  for (const { operationId, summary } of operations) {
    await index(page).locator(`a[href$="=${operationId}"]`).dispatchEvent("click");
    await expect(page.getByRole("article", { name: summary, exact: true })).toContainText("Statuses");
  }
  expect([...origins]).toEqual([baseURL]);
});

test("the filter and the open operation live in the address", async ({ page, tenant }) => {
  await page.goto(tenant.path("/api-reference"));
  await field(page, "Filter operations").fill(" post /API/v1/events ");
  await expect(index(page).getByRole("listitem")).toHaveText([/Publish an event/, /Publish up to/]);
  await index(page).getByRole("link", { name: "Publish an event" }).click();
  await expect(page).toHaveURL(/operation=publishEvent/);
  await expect(page.getByRole("heading", { name: "Publish an event" })).toBeFocused();
  await page.reload();
  await expect(index(page).getByRole("listitem")).toHaveCount(2);
  await expect(fieldRow(page, "data")).toContainText(/any JSON\s*required/);
  await expect(fieldRow(page, "Idempotency-Key")).toContainText("1 to 255 characters");
  await page.goBack();
  await expect(page.getByRole("heading", { name: "Authentication" })).toBeVisible();

  await field(page, "Filter operations").fill("no such thing");
  await button(page, "Clear filter").click();
  await page.setViewportSize({ width: 390, height: 800 });
  await index(page).getByRole("link", { name: "List webhooks" }).press("Enter");
  await expect(page.getByRole("heading", { name: "List webhooks" })).toBeFocused();
  await page.getByRole("link", { name: "All operations" }).press("Enter");
  await expect(index(page).getByRole("link", { name: "List webhooks" })).toBeFocused();
  await page.goto(tenant.path("/api-reference?operation=gone"));
  await expect(page.getByText("This API has no operation gone.")).toBeVisible();
});

test("a body that has several forms shows the fields of each", async ({ page, tenant }) => {
  await page.goto(tenant.path("/api-reference?operation=createAuthConfig"));
  await openFold(page, "type: BASIC");
  await expect(fieldRow(page, "username")).toContainText(/string\s*required/);
});

test("the examples run as they are shown, with a key and with a session", async ({ page, tenant, api }) => {
  const { key } = (await api.POST("/api-keys", { body: {} })).data!;
  await page.goto(tenant.path("/api-reference?operation=publishEvent"));
  const { id } = await runExample(page, { HOOKWRIGHT_API_KEY: key });
  expect((await api.GET("/events/{id}", { params: { path: { id } } })).data).toMatchObject({ type: "invoice.paid" });

  const session = (await page.context().cookies()).find(({ name }) => name.endsWith("session-token"))!;
  await page.goto(tenant.path("/api-reference?operation=getMe"));
  expect(await runExample(page, { SESSION: session.value })).toMatchObject({ isOperator: true });
});

test("it passes axe and fits", async ({ page, tenant }) => {
  const scan = screenScanner(page);
  for (const query of ["", "?operation=createAuthConfig", "?operation=listWebhooks", "?operation=receiveAtSource"]) {
    await page.goto(tenant.path(`/api-reference${query}`));
    await expect(page.getByRole("heading", { name: query ? "Statuses" : "Authentication" })).toBeVisible();
    await scan();
  }
});
