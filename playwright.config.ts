import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/provide-chromium.js";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/support/global-setup.ts",
  // Each has an installation of its own.
  workers: 3,
  fullyParallel: true,
  retries: 0,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 15_000,
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findChromium(),
      args: [
        ...["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
        // A page lives for seconds, in which an emulated GPU and the optimising compilers cost more than they save.
        ...["--disable-gpu", "--disable-software-rasterizer", "--js-flags=--no-opt --no-maglev"],
      ],
    },
  },
});
