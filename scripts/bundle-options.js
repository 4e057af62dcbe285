import { readFileSync } from "node:fs";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/** One file of our own code. Node.js strips no types under node_modules, so the package can't ship the source. */
export const bundleOptions = {
  entryPoints: ["cli/main.ts"],
  outfile: "dist/hookwright.js",
  bundle: true,
  // By name: `packages: "external"` would pass a misspelt `@/…` import off as a package.
  external: Object.keys(dependencies),
  platform: "node",
  format: "esm",
  target: "node22",
  sourcemap: true,
  sourcesContent: false,
  logLevel: "warning",
};
