import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import type Axe from "axe-core";

/** In the page. */
declare const axe: typeof Axe;
const AXE_SOURCE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");

export function button(within: Page | Locator, name: string) {
  return within.getByRole("button", { name, exact: true });
}

export function field(within: Page | Locator, label: string) {
  return within.getByLabel(label, { exact: true });
}

/** The text of a code block, by its title. */
export function codeBlock(within: Page | Locator, title: string) {
  return within.getByRole("group", { name: title, exact: true });
}

/** A table's rows, without its header. */
export function rows(page: Page, table: string) {
  return page.getByRole("table", { name: table, exact: true }).locator("tbody tr");
}

export async function openFold(within: Page | Locator, title: string) {
  await within.locator("summary", { hasText: title }).click();
}

/** Clicks a link in the sidebar. */
export async function goTo(page: Page, screen: string) {
  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: screen }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(screen);
}

/** Clicks one of the page's tabs. */
export async function openTab(page: Page, name: string) {
  const tab = page.getByRole("main").getByRole("navigation").getByRole("link", { name, exact: true });
  await tab.click();
  await expect(tab).toHaveAttribute("aria-current", "page");
}

/** Reads a secret from the dialog that shows it once, and dismisses that. */
export async function takeSecret(page: Page) {
  const secret = await page.getByTestId("secret").innerText();
  await button(page, "I have saved it").click();
  return secret;
}

export async function expectLoaded(page: Page) {
  await expect(page.locator("h1")).toBeAttached();
  await expect(page.locator("[data-loading]")).toHaveCount(0);
}

/** Waits for the screen to load. It must then pass axe, and must not scroll sideways. */
export async function expectAccessible(page: Page) {
  await expectLoaded(page);
  if (await page.evaluate(() => typeof axe === "undefined")) await page.evaluate(AXE_SOURCE);
  const found = await page.evaluate(async () => {
    // Every rule runs, but describing each element that passed would take longer than that.
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  });
  expect.soft(found, page.url()).toEqual([]);
  await expectToFit(page);
}

async function expectToFit(page: Page) {
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await expect.poll(overflow, `pixels of sideways scroll at ${page.url()}`).toBeLessThanOrEqual(0);
}

const LOOKS = [
  { colorScheme: "light", width: 1440, height: 900 },
  { colorScheme: "dark", width: 390, height: 844 },
] as const;

/**
 * For a series of screens. Each must fit on a desk and on a phone. Axe is slow, so it sees each screen once, in turn light
 * on a desk and dark on a phone. Afterwards the page is on a desk again.
 */
export function screenScanner(page: Page, scanned = 0) {
  return async () => {
    await expectLoaded(page);
    const scannedIn = LOOKS[scanned++ % LOOKS.length];
    for (const look of LOOKS.toReversed()) {
      await page.emulateMedia({ colorScheme: look.colorScheme });
      await page.setViewportSize({ width: look.width, height: look.height });
      await (look === scannedIn ? expectAccessible(page) : expectToFit(page));
    }
  };
}
