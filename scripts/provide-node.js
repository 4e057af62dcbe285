import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { isRecentNode, NEEDED_NODE } from "../cli/node-version.js";
import { Failure, npmInstall, run, succeeds } from "./processes.js";
import { alone } from "./step.js";

const NPM_VERSION = "24.24.0";

const SOURCES = [
  {
    folder: ".toolchain/node-conda",
    bin: process.platform === "win32" ? "." : "bin",
    install(folder) {
      const channel = ["--override-channels", "--channel", "conda-forge"];
      return run("micromamba", ["create", "--yes", "--quiet", "--prefix", folder, ...channel, "nodejs=24"], {
        aside: true,
      });
    },
  },
  {
    folder: ".toolchain/node-npm",
    bin: "node_modules/node/bin",
    install(folder) {
      mkdirSync(folder, { recursive: true });
      // The package's install script fetches the program for this platform.
      const manifest = { dependencies: { node: NPM_VERSION }, allowScripts: { node: true } };
      writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
      return npmInstall(["--prefix", folder, "--ignore-scripts=false"]);
    },
  },
];

/** Puts a recent enough Node.js first on the PATH: the machine's own if it will do, else one kept in .toolchain. */
export async function provideNode() {
  const find = () => SOURCES.map(({ folder, bin }) => resolve(folder, bin)).find(hasRecentNode);
  let bin = isRecentNode(process.versions.node) ? dirname(process.execPath) : find();
  if (!bin) await alone("node", async () => (bin = find() ?? (await download())));
  process.env.PATH = bin + delimiter + process.env.PATH;
}

async function download() {
  console.error(`Hookwright needs ${NEEDED_NODE}, and this is ${process.versions.node}. Fetching 24 into .toolchain…`);
  for (const { folder, bin, install } of SOURCES) {
    rmSync(folder, { recursive: true, force: true });
    if ((await succeeds(install(resolve(folder)))) && hasRecentNode(resolve(folder, bin))) return resolve(folder, bin);
  }
  throw new Failure(`Node.js 24 couldn't be fetched. Install ${NEEDED_NODE}, then try again.`);
}

function hasRecentNode(bin) {
  const result = spawnSync(join(bin, "node"), ["--version"], { encoding: "utf8" });
  return result.status === 0 && isRecentNode(result.stdout.slice(1));
}
