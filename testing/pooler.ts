import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { serverAccount } from "@/cli/private-database/server-account";
import { freePort } from "./running-app";

const env = { ...process.env, PATH: `${process.env.PATH}${delimiter}/usr/sbin` };

/** `npm test` alone doesn't install it. In CI its absence is a failure. */
export const canPool = !spawnSync("pgbouncer", ["-V"], { env }).error || process.env.CI !== undefined;

/** PgBouncer on loopback before a database's server: in transaction mode, and else as it comes, but for these settings. */
export async function startPooler(databaseUrl: string, settings: Record<string, string | number> = {}) {
  const url = new URL(databaseUrl);
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), "hookwright-pooler-"));
  const [file, users] = [join(folder, "pgbouncer.ini"), join(folder, "users")];
  const lines = Object.entries({
    listen_addr: "127.0.0.1",
    listen_port: port,
    unix_socket_dir: "",
    auth_type: "scram-sha-256",
    auth_file: users,
    pool_mode: "transaction",
    ...settings,
  }).map(([name, value]) => `${name} = ${value}`);
  writeFileSync(users, `"${url.username}" "${url.password}"\n`);
  writeFileSync(file, ["[databases]", `* = host=127.0.0.1 port=${url.port}`, "[pgbouncer]", ...lines, ""].join("\n"));
  // Like PostgreSQL, it won't run as root.
  for (const path of [folder, file, users]) chmodSync(path, 0o755);
  const child = spawn("pgbouncer", [file], { ...serverAccount(), env, cwd: "/", stdio: ["ignore", "ignore", "pipe"] });
  const closed = once(child, "close");
  let log = "";
  await new Promise((resolve, reject) => {
    child.stderr.on("data", (chunk) => (log = log.slice(-2000) + chunk).includes("process up") && resolve(null));
    closed.then(() => reject(new Error(`pgbouncer ended: ${log}`)), reject);
  });
  url.port = String(port);
  const close = async () => {
    child.kill("SIGKILL");
    await closed;
    rmSync(folder, { recursive: true, force: true });
  };
  return { url: url.href, close, [Symbol.asyncDispose]: close };
}
