import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
const TOOL_PACKAGES = { depcruise: "dependency-cruiser", tsc: "typescript", playwright: "@playwright/test" };

/** Ends the script without a stack. It has no message where a program has already said what went wrong. */
export class Failure extends Error {
  constructor(message, exitCode = 1, interrupted = false) {
    super(message);
    this.exitCode = exitCode;
    this.interrupted = interrupted;
  }
}

/**
 * Runs a program to its end, passing stop signals on. `aside` sends its output to standard error, which leaves standard
 * output to the command's result. `tied` gives it a channel whose closing tells it that this process was killed.
 */
export async function run(program, args, { aside = false, tied = false, env } = {}) {
  const stdio = aside ? ["ignore", 2, 2] : [0, 1, 2, ...(tied ? ["ipc"] : [])];
  const child = spawn(program, args, { stdio, env: { ...process.env, ...env } });
  let interrupted = false;
  const forward = (signal) => {
    interrupted = true;
    child.kill(signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, forward);
  try {
    const [code, signal] = await once(child, "exit").catch((error) => {
      throw new Failure(`Can't run ${program}: ${error.message}`);
    });
    if (code !== 0 || interrupted) throw new Failure("", code ?? 128 + constants.signals[signal], interrupted);
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, forward);
  }
}

/** Treats the death of npm, or of its shell, as SIGTERM, so that nothing is left running behind it. */
export function stopWithParent() {
  const parent = process.ppid;
  setInterval(() => process.ppid !== parent && process.kill(process.pid, "SIGTERM"), 500).unref();
}

/** Whether `work` succeeded, for when there is another way to try. */
export async function succeeds(work) {
  try {
    await work;
    return true;
  } catch (error) {
    if (error instanceof Failure && !error.interrupted) return false;
    throw error;
  }
}

/** Runs a dependency's command. */
export function runTool(name, args, options) {
  const folder = join("node_modules", TOOL_PACKAGES[name] ?? name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return run("node", [join(folder, bin[name] ?? bin), ...args], options);
}

/** Runs `npm install` under the Node.js on the PATH, showing errors even under `npm run -s`. */
export function npmInstall(args) {
  // The npm that runs this script hands its own options down, such as `pack --dry-run` or `install --global`.
  const here = ["--no-dry-run", "--no-global"];
  const all = ["install", ...here, "--no-save", "--no-audit", "--no-fund", "--loglevel=error", ...args];
  const script = process.env.npm_execpath;
  return script?.endsWith("npm-cli.js")
    ? run("node", [script, ...all], { aside: true })
    : run("npm", all, { aside: true });
}
