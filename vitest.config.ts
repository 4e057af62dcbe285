import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  // Nothing is read from a developer's .env, so no test can reach their database.
  envDir: false,
  test: {
    include: ["**/*.test.ts"],
    exclude: ["**/node_modules/**", "e2e/**", "dist/**", ".*/**"],
    globalSetup: ["testing/global-setup.ts"],
    // Processes, because Node reads NODE_EXTRA_CA_CERTS only as it starts.
    pool: "forks",
    // Most tests spend much of their time waiting for the worker, so this is more than there are cores.
    maxWorkers: 4,
    // A process runs file after file, so that it loads the libraries once. A test puts back whatever global it changes.
    isolate: false,
    retry: 0,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
