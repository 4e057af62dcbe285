// Behind every npm script. Plain JavaScript for Node.js 20 with no dependencies, because it is what installs them.
// `start`, `dev` and `demo` are run with `exec`, or Debian's shell would keep npm's SIGTERM to itself. Windows has no
// `exec`, and takes the command after `||`. That form suits no script with arguments: npm appends them to the end.
import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import {
  buildConsole,
  bundleSdk,
  bundleServer,
  generateApiTypes,
  generateClient,
  installDependencies,
} from "./build-steps.js";
import { Failure, run, runTool, stopWithParent } from "./processes.js";
import { provideChromium } from "./provide-chromium.js";
import { provideNode } from "./provide-node.js";

const hookwright = (...args) => run("node", ["dist/hookwright.js", ...args], { tied: true });

async function generate() {
  await generateClient();
  await generateApiTypes();
}

async function build() {
  await generate();
  await bundleServer();
  await buildConsole();
}

async function testInBrowser(args) {
  await build();
  await provideChromium();
  await runTool("playwright", ["test", ...args]);
}

async function buildPackage() {
  await build();
  await bundleSdk();
}

async function buildAndRun(script, args = []) {
  await build();
  await run("node", ["--import=tsx", script, ...args]);
}

/**
 * npm runs `prepare` to pack us or to install us from git, which need the build. It also runs it after installing a
 * clone's own dependencies, which doesn't, and which every command here begins with.
 */
function isInstallingOwnDependencies() {
  const { npm_command: command, npm_config_local_prefix: project, npm_config_global: global } = process.env;
  return ["install", "ci"].includes(command) && global !== "true" && project && realpathSync(project) === process.cwd();
}

const COMMANDS = {
  build: buildPackage,
  prepare: buildPackage,
  // For sdk/package.json, which needs neither the server nor the console.
  async "build-sdk"() {
    await generate();
    await bundleSdk();
  },
  bench: (args) => buildAndRun("bench/run-benchmarks.ts", args),
  chaos: (args) => buildAndRun("bench/run-chaos.ts", args),
  "check-package": (args) => buildAndRun("scripts/package-check/check-package.ts", args),
  generate,
  e2e: testInBrowser,
  // For scripts/start.sh, which then runs the Node.js that this prints.
  async "before-start"() {
    await build();
    await run("node", ["--print", "process.execPath"]);
  },
  async start() {
    await build();
    await hookwright("start");
  },
  async dev() {
    await generate();
    await bundleServer();
    await run("node", ["scripts/develop.js"], { tied: true });
  },
  async demo() {
    await build();
    await run("node", ["--import=tsx", "demo/main.ts"], { tied: true });
  },
  async cli(args) {
    await generateClient();
    await (["start", "web"].includes(args[0]) ? build() : bundleServer());
    await hookwright(...args);
  },
  async test(args) {
    await buildPackage();
    await runTool("vitest", ["run", ...args]);
    if (args.length === 0) await testInBrowser([]);
  },
  async lint(args) {
    await generate();
    await runTool("eslint", ["--max-warnings=0", ...args]);
    await runTool("depcruise", ["app", "cli", "components", "demo", "lib", "sdk", "worker"]);
    await runTool("knip", ["--no-progress"]);
  },
  format: (args) => runTool("prettier", args.length > 0 ? args : ["--write", "--log-level=warn", "."]),
  async typecheck() {
    await generate();
    await runTool("next", ["typegen"]);
    await runTool("tsc", []);
  },
};

const [command, ...args] = process.argv.slice(2);
process.chdir(fileURLToPath(new URL("..", import.meta.url)));
Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1" });
// The checks start Node.js hundreds of times, and each would compile the same libraries again.
if (["test", "e2e", "lint"].includes(command))
  process.env.NODE_COMPILE_CACHE ??= resolve(".toolchain", "compile-cache");
if (command === "prepare" && isInstallingOwnDependencies()) process.exit();
stopWithParent();
try {
  await provideNode();
  await installDependencies();
  await COMMANDS[command](args);
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  if (error.message) console.error(error.message);
  process.exitCode = error.exitCode;
}
