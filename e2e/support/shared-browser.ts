import { chromium, type FullProject } from "@playwright/test";

export type SharedBrowser = Awaited<ReturnType<typeof launchSharedBrowser>>;

/**
 * One browser context for test after test, because fetching and compiling the console's scripts is half of a page load.
 * It is a persistent one, in a temporary folder, since only those keep compiled code.
 */
export async function launchSharedBrowser(baseURL: string, { viewport, contextOptions }: FullProject["use"]) {
  const context = await chromium.launchPersistentContext("", { baseURL, viewport, ...contextOptions });
  const firstTab = context.pages()[0]!;
  const devTools = await context.newCDPSession(firstTab);
  return {
    context,
    /** Leaves nothing of a test but the scripts, styles and fonts that it cached. */
    async reset() {
      await Promise.all(context.pages().map((page) => page !== firstTab && page.close()));
      context.removeAllListeners("console").removeAllListeners("weberror");
      await context.clearPermissions();
      await context.clearCookies();
      await devTools.send("Storage.clearDataForOrigin", { origin: "*", storageTypes: "local_storage,indexeddb" });
    },
    close: () => context.close(),
  };
}
