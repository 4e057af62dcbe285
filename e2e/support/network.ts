import type { Page } from "@playwright/test";

/**
 * Lets the server carry out the page's changes to `url`, and loses the replies: the next `times`, or all of them until
 * the returned function is called.
 */
export async function dropReplies(page: Page, url: RegExp, times = Infinity) {
  await page.route(url, async (route) => {
    if (route.request().method() === "GET" || times <= 0) return route.fallback();
    times -= 1;
    await route.fetch();
    await route.abort("connectionreset");
  });
  return () => void (times = 0);
}
