import { signedOutTest } from "./fixtures";

/** For tests that frame the portal from another site, in a tab that blocks third-party cookies. */
export const embeddingTest = signedOutTest.extend({
  page: async ({ page }, provide) => {
    const devTools = await page.context().newCDPSession(page);
    await devTools.send("Network.enable");
    await devTools.send("Network.setCookieControls", { enableThirdPartyCookieRestriction: true });
    // The whole of Chromium, where it doesn't partition storage, then refuses that too. Its headless shell doesn't.
    await page.addInitScript(() => {
      if (window.parent === window) return;
      for (const name of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, {
          get() {
            throw new DOMException("Access is denied for this document.", "SecurityError");
          },
        });
      }
    });
    await provide(page);
  },
});
