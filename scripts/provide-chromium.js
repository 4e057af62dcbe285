import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { Failure, run, runTool, succeeds } from "./processes.js";

// It has no window or toolbar to make for each test, which costs the whole browser about a third of its time.
const HEADLESS_SHELL = "chromium-headless-shell";

function findOnPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((file) => existsSync(file));
}

/** Undefined leaves Playwright to use its own download. */
export function findChromium() {
  return findOnPath(HEADLESS_SHELL, "chromium", "chromium-browser", "google-chrome");
}

/** Debian's headless shell where we may install it, else the machine's own Chromium, else Playwright's download. */
export async function provideChromium() {
  if (findOnPath(HEADLESS_SHELL)) return;
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version") && (await succeeds(installFromDebian()))) return;
  if (findChromium()) return;
  if (await succeeds(runTool("playwright", ["install", "chromium"], { aside: true }))) return;
  throw new Failure("Chromium couldn't be installed. Install it so that `chromium` is on the PATH, then try again.");
}

async function installFromDebian() {
  console.error("Installing Chromium for the browser tests…");
  const options = { aside: true, env: { DEBIAN_FRONTEND: "noninteractive" } };
  await run("apt-get", ["update", "-qq"], options);
  await run("apt-get", ["install", "-qq", "--no-install-recommends", HEADLESS_SHELL], options);
}
