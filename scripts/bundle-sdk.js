import { readFileSync, writeFileSync } from "node:fs";
import { generateDtsBundle } from "dts-bundle-generator";
import { build } from "esbuild";
import { bundleOptions } from "./bundle-options.js";

const ENTRY = "sdk/hookwright.ts";
const { dependencies } = JSON.parse(readFileSync("sdk/package.json", "utf8"));

// A receiver or publisher may run an older Node.js than the server needs.
await build({
  ...bundleOptions,
  external: Object.keys(dependencies),
  entryPoints: [ENTRY],
  outdir: "sdk/dist",
  target: "node20",
});

// One file, because our own imports (`@/…`, no extension) mean nothing to a user's compiler.
const output = { noBanner: true, exportReferencedTypes: false };
const [types] = generateDtsBundle([{ filePath: ENTRY, output }], { preferredConfigPath: "tsconfig.json" });
writeFileSync("sdk/dist/hookwright.d.ts", types);
