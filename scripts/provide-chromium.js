import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { Failure, run, runTool, succeeds } from "./processes.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

const isOnPath = (name) => process.env.PATH.split(delimiter).some((folder) => existsSync(join(folder, name)));

/** The machine's own Chromium if it has one, else Debian's where we may install it, else Playwright's download. */
export async function provideChromium() {
  if (NAMES.some(isOnPath)) return;
  console.error("Installing Chromium for the browser tests…");
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version") && (await succeeds(installFromDebian()))) return;
  if (await succeeds(runTool("playwright", ["install", "chromium"], { aside: true }))) return;
  throw new Failure("Chromium couldn't be installed. Install it so that `chromium` is on the PATH, then try again.");
}

async function installFromDebian() {
  const options = { aside: true, env: { DEBIAN_FRONTEND: "noninteractive" } };
  await run("apt-get", ["update", "-qq"], options);
  await run("apt-get", ["install", "-qq", "--no-install-recommends", "chromium"], options);
}
