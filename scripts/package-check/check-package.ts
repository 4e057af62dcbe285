// Installs each of the two packages in an empty folder outside the checkout, and uses them as a newcomer would.
// It packs the checkout, unless it is given something else to install the server from, such as a git URL.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { holdPrivateDatabase } from "@/cli/private-database/hold-private-database";
import { name, version } from "@/package.json";
import { name as sdkName } from "@/sdk/package.json";
import { checkContents } from "./check-contents";
import { checkRunning } from "./check-running";
import { checkSdk } from "./check-sdk";

const folder = mkdtempSync(join(tmpdir(), "hookwright-package-"));
// Side by side, so that neither finds what the other installed.
const [project, sdkProject] = [join(folder, "server"), join(folder, "sdk")];

function run(program: string, args: string[], cwd: string): void {
  // A user's shell doesn't have what `npm run` adds to describe this checkout.
  const inherited = Object.entries(process.env).filter(
    ([key]) => !/^npm_config_(local_prefix|allow_scripts)$/.test(key),
  );
  execFileSync(program, args, { cwd, env: Object.fromEntries(inherited) as NodeJS.ProcessEnv, stdio: "inherit" });
}

function pack(source: string, tarball: string): string {
  run("npm", ["pack", "--loglevel=error", "--pack-destination", folder], source);
  return join(folder, `${tarball}-${version}.tgz`);
}

/** Gives the path of a program beside it, which imports it by `packageName`. */
function install(into: string, packageName: string, source: string): string {
  mkdirSync(into);
  writeFileSync(join(into, "package.json"), "{}");
  run("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", source], into);
  const consumer = readFileSync(join(import.meta.dirname, "consumer.mts"), "utf8");
  writeFileSync(join(into, "consumer.mts"), consumer.replace(`from "${name}"`, `from "${packageName}"`));
  return join(into, "consumer.mts");
}

/** From a folder with no `@types`, which the SDK must not need. */
function compile(consumers: string[]): void {
  const compiler = resolve("node_modules", "typescript", "bin", "tsc");
  run(
    "node",
    [compiler, "--strict", "--skipDefaultLibCheck", "--module", "nodenext", "--target", "es2022", ...consumers],
    folder,
  );
}

try {
  const sdkConsumer = install(sdkProject, sdkName, pack("sdk", "hookwright-sdk"));
  checkSdk(sdkProject);
  const consumer = install(project, name, process.argv[2] ?? pack(".", name));
  checkContents(join(project, "node_modules", name));

  console.log("Compiling a program against each package's types…");
  compile([sdkConsumer, consumer]);

  console.log("Delivering an event with the private PostgreSQL…");
  await checkRunning(project, project, { HOOKWRIGHT_DATA_DIR: join(project, "data") });

  console.log("Delivering an event with DATABASE_URL, through the SDK alone…");
  const database = await holdPrivateDatabase(mkdtempSync(join(project, "database-")));
  try {
    await checkRunning(project, sdkProject, {
      DATABASE_URL: database.url,
      HOOKWRIGHT_SECRET_KEY: randomBytes(32).toString("hex"),
    });
  } finally {
    await database.release();
  }
  console.log("The installed packages work.");
} finally {
  rmSync(folder, { recursive: true, force: true });
}
