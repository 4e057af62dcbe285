// Keeps the server's bundle and the API's types fresh. `start --dev` restarts its processes when the bundle changes.
import { context } from "esbuild";
import { generateApiTypes } from "./build-steps.js";
import { serverOptions } from "./bundle-options.js";
import { run, succeeds } from "./processes.js";

const refreshTypes = {
  name: "api-types",
  setup: (build) => build.onEnd(async () => void (await succeeds(generateApiTypes()))),
};
const bundler = await context({ ...serverOptions, sourcemap: true, plugins: [refreshTypes] });
await bundler.watch();
process.on("disconnect", () => process.exit());
await run("node", ["--enable-source-maps", "dist/hookwright.js", "start", "--dev"], { tied: true }).then(
  () => process.exit(),
  (failure) => process.exit(failure.exitCode),
);
