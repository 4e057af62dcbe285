import { spawn, type ChildProcess } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { clusterIn, clusterUrl } from "@/cli/private-database/cluster";
import { runningPostmaster } from "@/cli/private-database/postmaster";
import { stopServer } from "@/cli/private-database/server";
import { SETTING_NAMES } from "@/lib/foundation/settings/parse-settings";
import { packageRoot } from "@/lib/foundation/settings/standard-folders";

type Env = Record<string, string>;

interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Launched {
  child: ChildProcess;
  /** Standard output and error so far, as a terminal would show them. */
  output(): string;
  /** Resolves once the process and all that it started have let go of its output. */
  finished: Promise<Finished>;
  /** Fails with the output if the process ends first. */
  printed(pattern: RegExp): Promise<void>;
}

/** A working folder, a data folder and a port, for running the built command (`npm run build`) as a user does. */
export async function createInstallation(env: Env = {}) {
  const folder = mkdtempSync(join(tmpdir(), "hookwright-app-"));
  const dataDir = join(folder, "data");
  const port = Number(env.PORT ?? (await freePort()));
  // One process for each role, however many cores the machine has.
  const defaults = {
    HOOKWRIGHT_DATA_DIR: dataDir,
    PORT: String(port),
    HOOKWRIGHT_WEB_PROCESSES: "1",
    HOOKWRIGHT_WORKER_PROCESSES: "1",
  };
  const launched: Launched[] = [];

  /** `root` is the package to run, which may be another version's. */
  function launch(args: string[], extra: Env = {}, root = packageRoot()): Launched {
    const command = launchCommand(root, args, folder, { ...defaults, ...env, ...extra });
    launched.push(command);
    return command;
  }

  return {
    folder,
    dataDir,
    port,
    url: `http://localhost:${port}`,
    launch,
    cli: (args: string[], extra?: Env) => launch(args, extra).finished,
    /** The private PostgreSQL, if it runs. */
    postmaster: () => runningPostmaster(clusterIn(dataDir)),
    databaseUrl: () => env.DATABASE_URL ?? clusterUrl(clusterIn(dataDir), runningPostmaster(clusterIn(dataDir))!.port),
    async start(extra?: Env) {
      const command = launch(["start"], extra);
      await command.printed(/Hookwright is running at/);
      return { ...command, setupLink: /one-time link.*\s+(http\S+)/.exec(command.output())?.[1] ?? "" };
    },
    /** Ends whatever still runs, and deletes the folders. */
    async remove() {
      for (const { child } of launched) child.kill("SIGTERM");
      await Promise.all(launched.map(({ finished }) => finished));
      await stopServer(clusterIn(dataDir));
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export type Installation = Awaited<ReturnType<typeof createInstallation>>;
export type RunningApp = Awaited<ReturnType<typeof startApp>>;

/** `hookwright start`, ready for requests. */
export async function startApp({ env }: { env?: Env } = {}) {
  const installation = await createInstallation(env);
  const { url, dataDir, cli, databaseUrl, remove } = installation;
  try {
    const { setupLink, output } = await installation.start();
    return { url, dataDir, setupLink, output, cli, databaseUrl, stop: remove };
  } catch (error) {
    await remove();
    throw error;
  }
}

/** From below the range that outgoing connections draw from, so that it stays free across a restart. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(10_100, 20_000);
    const probe = createServer().listen(port, "127.0.0.1");
    if (await once(probe, "listening").catch(() => false)) return once(probe.close(), "close").then(() => port);
  }
}

function launchCommand(root: string, args: string[], cwd: string, settings: Env): Launched {
  const inherited = Object.entries(process.env).filter(([name]) => !SETTING_NAMES.includes(name));
  const child = spawn(process.execPath, [join(root, "dist", "hookwright.js"), ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), ...settings } as NodeJS.ProcessEnv,
    // The channel stops it if the test run is killed. Its own process group lets a test press Ctrl-C.
    stdio: ["ignore", "pipe", "pipe", "ipc"],
    detached: true,
  });
  const seen = { stdout: "", stderr: "", both: "", all: false };
  for (const name of ["stdout", "stderr"] as const) {
    child[name]!.setEncoding("utf8").on("data", (text: string) => {
      seen[name] += text;
      seen.both += text;
    });
  }
  const finished = once(child, "close").then(() => {
    seen.all = true;
    return { code: child.exitCode, stdout: seen.stdout, stderr: seen.stderr };
  });
  async function printed(pattern: RegExp) {
    const deadline = Date.now() + 90_000;
    while (!pattern.test(seen.both)) {
      if (seen.all || Date.now() > deadline) throw new Error(`hookwright never printed ${pattern}:\n${seen.both}`);
      await sleep(25);
    }
  }
  return { child, output: () => seen.both, finished, printed };
}
