import { readFileSync } from "node:fs";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/** Our own code alone. Node.js strips no types under node_modules, so the package can't ship the source. */
export const bundleOptions = {
  bundle: true,
  // By name: `packages: "external"` would pass a misspelt `@/…` import off as a package.
  external: Object.keys(dependencies),
  platform: "node",
  format: "esm",
  logLevel: "warning",
};

/** In chunks, so that a process loads only what its command needs. Not minified: stack traces name our functions. */
export const serverOptions = {
  ...bundleOptions,
  // The others are worker threads, each of which is looked for beside the file that starts it.
  entryPoints: {
    hookwright: "cli/main.ts",
    "server/json-scan": "lib/foundation/json/json-scan.ts",
    "server/ajv-program": "lib/foundation/json-schema/ajv-program.ts",
    "server/filter-program": "lib/delivery/filters/filter-program.ts",
    "server/sandbox-program": "lib/foundation/sandbox/sandbox-program.ts",
  },
  outdir: "dist",
  splitting: true,
  chunkNames: "server/[name]-[hash]",
  target: "node22",
};
