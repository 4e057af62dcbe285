// Installs the package in an empty folder outside the checkout, and uses it as a newcomer would.
// It packs the checkout, unless it is given something else to install, such as a git URL.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { holdPrivateDatabase } from "@/cli/private-database/hold-private-database";
import { name, version } from "@/package.json";
import { checkContents } from "./check-contents";
import { checkRunning } from "./check-running";

const project = mkdtempSync(join(tmpdir(), "hookwright-package-"));

function run(program: string, args: string[], cwd = project): void {
  // A user's shell doesn't have what `npm run` adds to describe this checkout.
  const inherited = Object.entries(process.env).filter(
    ([key]) => !/^npm_config_(local_prefix|allow_scripts)$/.test(key),
  );
  execFileSync(program, args, { cwd, env: Object.fromEntries(inherited) as NodeJS.ProcessEnv, stdio: "inherit" });
}

function pack(): string {
  run("npm", ["pack", "--loglevel=error", "--pack-destination", project], process.cwd());
  return `./${name}-${version}.tgz`;
}

try {
  writeFileSync(join(project, "package.json"), "{}");
  run("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", process.argv[2] ?? pack()]);
  checkContents(join(project, "node_modules", name));

  console.log("Compiling a program against the SDK's types…");
  copyFileSync(join(import.meta.dirname, "consumer.mts"), join(project, "consumer.mts"));
  const compiler = resolve("node_modules", "typescript", "bin", "tsc");
  run("node", [compiler, "--strict", "--module", "nodenext", "--target", "es2022", "consumer.mts"]);

  console.log("Delivering an event with the private PostgreSQL…");
  await checkRunning(project, { HOOKWRIGHT_DATA_DIR: join(project, "data") });

  console.log("Delivering an event with DATABASE_URL…");
  const database = await holdPrivateDatabase(mkdtempSync(join(project, "database-")));
  try {
    await checkRunning(project, { DATABASE_URL: database.url, HOOKWRIGHT_SECRET_KEY: randomBytes(32).toString("hex") });
  } finally {
    await database.release();
  }
  console.log("The installed package works.");
} finally {
  rmSync(project, { recursive: true, force: true });
}
