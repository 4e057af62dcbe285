import { build } from "esbuild";
import { bundleOptions } from "./bundle-options.js";

// esbuild has printed the errors.
await build(bundleOptions).catch(() => (process.exitCode = 1));
