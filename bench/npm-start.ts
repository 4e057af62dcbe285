import { spawn } from "node:child_process";
import { once } from "node:events";
import { packageRoot } from "@/lib/foundation/settings/standard-folders";
import { freePort } from "@/testing/running-app";

export interface Started {
  url: string;
  /** Of npm, which the rest descend from. */
  pid: number;
  stop(): Promise<void>;
}

/** Runs `npm start` in this clone, as a user does, until it is ready for requests. */
export async function npmStart(env: Record<string, string>): Promise<Started> {
  const port = await freePort();
  const npm = spawn("npm", ["start"], {
    cwd: packageRoot(),
    env: { ...process.env, ...env, HOST: "127.0.0.1", PORT: String(port) },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(npm, "close");
  const terminate = (): boolean => npm.kill("SIGTERM");
  // npm would outlive its parent.
  process.once("exit", terminate);

  await new Promise<void>((resolve, reject) => {
    let output = "";
    npm.stdout.setEncoding("utf8").on("data", function read(text: string) {
      output += text;
      if (!output.includes("Hookwright is running at")) return;
      npm.stdout.off("data", read).resume();
      resolve();
    });
    closed.then(() => reject(new Error(`npm start ended:\n${output}`)), reject);
  });
  return {
    url: `http://127.0.0.1:${port}`,
    pid: npm.pid ?? NaN,
    async stop() {
      process.off("exit", terminate);
      terminate();
      await closed;
    },
  };
}
