import { rmSync } from "node:fs";
import { build } from "esbuild";
import { serverOptions } from "./bundle-options.js";

// A chunk's name changes with its contents, so the old ones would pile up.
rmSync("dist/server", { recursive: true, force: true });
// esbuild has printed the errors.
await build(serverOptions).catch(() => (process.exitCode = 1));
