import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** `npm test` alone doesn't install it. In CI its absence is a failure. */
export const canProxy = !spawnSync("tinyproxy", ["-v"]).error || process.env.CI !== undefined;

/** Debian's tinyproxy on loopback, with these further lines of configuration. */
export async function startProxy(...lines: string[]) {
  const placeholder = createServer().listen(0, "127.0.0.1");
  await once(placeholder, "listening");
  const { port } = placeholder.address() as AddressInfo;
  await once(placeholder.close(), "close");

  const folder = mkdtempSync(join(tmpdir(), "hookwright-proxy-"));
  const file = join(folder, "tinyproxy.conf");
  writeFileSync(file, [`Port ${port}`, "Listen 127.0.0.1", "Timeout 60", "LogLevel Info", ...lines, ""].join("\n"));
  const child = spawn("tinyproxy", ["-d", "-c", file], { stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(child, "close");
  let log = "";
  await new Promise((resolve, reject) => {
    child.stdout.on("data", (chunk) => (log += chunk).includes("Accepting connections") && resolve(null));
    closed.then(() => reject(new Error(`tinyproxy ended: ${log}`)), reject);
  });
  return {
    port,
    /** Where it was asked to connect, as `host:port`. */
    tunnels: () => Array.from(log.matchAll(/: CONNECT (\S+) HTTP/g), ([, target]) => target),
    async close() {
      child.kill("SIGKILL");
      await closed;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
