import { detachConsole } from "./detach-console.js";
import { npmInstall, run, runTool } from "./processes.js";
import { step } from "./step.js";

const PACKAGES = ["package.json", "package-lock.json"];
const SHARED_SOURCE = [...PACKAGES, "tsconfig.json", "lib"];

export function installDependencies() {
  return step(
    {
      name: "dependencies",
      saying: "Installing dependencies",
      inputs: PACKAGES,
      output: "node_modules/.package-lock.json",
    },
    // Building needs the development ones, whatever NODE_ENV says.
    () => npmInstall(["--include=dev", "--include=optional"]),
  );
}

export function generateClient() {
  return step(
    {
      name: "database-client",
      saying: "Generating the database client",
      inputs: [...PACKAGES, "prisma.config.ts", "prisma/schema.prisma", "prisma/models"],
      output: "lib/foundation/db/generated/client.ts",
    },
    // Prisma downloads its migration engine, which generating never runs, unless this names some file.
    () =>
      runTool("prisma", ["generate", "--no-hints"], {
        aside: true,
        env: { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath },
      }),
  );
}

export function generateApiTypes() {
  const script = "scripts/generate-api-types.ts";
  return step(
    {
      name: "api-types",
      saying: "Generating the API's types",
      inputs: [...SHARED_SOURCE, script],
      output: "sdk/generated/openapi.ts",
    },
    () => run("node", ["--import=tsx", script], { aside: true }),
  );
}

export function bundleServer() {
  return step(
    {
      name: "server",
      saying: "Building the server",
      inputs: [...SHARED_SOURCE, "cli", "worker", "scripts/bundle.js", "scripts/bundle-options.js"],
      output: "dist/hookwright.js",
    },
    () => run("node", ["scripts/bundle.js"], { aside: true }),
  );
}

export function bundleSdk() {
  const script = "scripts/bundle-sdk.js";
  return step(
    {
      name: "sdk",
      saying: "Building the SDK",
      inputs: [
        ...PACKAGES,
        "tsconfig.json",
        "sdk",
        "lib/wire",
        "lib/foundation/ids",
        "scripts/bundle-options.js",
        script,
      ],
      output: "sdk/dist/hookwright.d.ts",
    },
    () => run("node", [script], { aside: true }),
  );
}

export function buildConsole() {
  return step(
    {
      name: "console",
      saying: "Building the console",
      inputs: [
        ...SHARED_SOURCE,
        "app",
        "components",
        "sdk/generated",
        "public",
        "proxy.ts",
        "instrumentation-client.ts",
        "next.config.ts",
        "postcss.config.mjs",
        "scripts/detach-console.js",
      ],
      output: ".next/BUILD_ID",
    },
    async () => {
      await runTool("next", ["build"], { aside: true, env: { NODE_ENV: "production" } });
      detachConsole();
    },
  );
}
