import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { packageRoot } from "@/lib/foundation/settings/standard-folders";

export interface Child extends AsyncDisposable {
  pid: number;
  /** Sends a message, and resolves with the next that comes back. */
  ask<Answer>(message: object): Promise<Answer>;
}

/** Makes plain JavaScript of one of ./processes, and gives its path. A TypeScript loader would add to a baseline's memory. */
export function compileProcess(name: string): string {
  const outfile = join(packageRoot(), ".toolchain", "bench", `${name}.js`);
  const entryPoints = [join(import.meta.dirname, "processes", `${name}.ts`)];
  buildSync({ entryPoints, outfile, bundle: true, packages: "external", platform: "node", format: "esm" });
  return outfile;
}

/** One of ./processes, so that it has a core's time of its own. It ends with its parent. */
export function startChild(name: string): Child {
  const child = fork(compileProcess(name), { execArgv: [] });
  const ended = once(child, "exit");
  return {
    pid: child.pid ?? NaN,
    async ask<Answer>(message: object) {
      child.send(message);
      const died = ended.then(() => Promise.reject(new Error(`The ${name} process ended.`)));
      return ((await Promise.race([once(child, "message"), died])) as [Answer])[0];
    },
    async [Symbol.asyncDispose]() {
      child.kill("SIGKILL");
      await ended;
    },
  };
}
