import { once } from "node:events";
import { closeSync, fstatSync, openSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { StartupError } from "@/lib/foundation/errors";
import { availableMemoryMb, privateConnections } from "../process-counts";
import { programFor, restorePermissions, type Cluster } from "./cluster";
import { runningPostmaster } from "./postmaster";
import { runOnFolder, spawnOnFolder } from "./server-account";

/** A killed server's backends keep the next one out until they have noticed, so one failure proves nothing. */
const LAUNCHES = 6;

/** Resolves with the port once a server is ready, starting one if none runs. PostgreSQL's lock file settles races. */
export async function ensureServer(cluster: Cluster, port?: number): Promise<number> {
  let complaint = "";
  for (let launches = 0; ;) {
    const running = runningPostmaster(cluster);
    if (running?.ready) return running.port;
    if (running) await sleep(50);
    else if (launches === LAUNCHES) throw new StartupError(failure(cluster, complaint));
    else {
      await sleep(launches++ * 300);
      complaint = await launch(cluster, port ?? (await choosePort(cluster)));
    }
  }
}

export async function stopServer(cluster: Cluster): Promise<void> {
  const running = runningPostmaster(cluster);
  if (!running) return;
  const args = (path: string): string[] => ["stop", `--pgdata=${join(path, "cluster")}`, "--mode=fast", "--no-wait"];
  await runOnFolder(programFor(cluster, "pg_ctl"), cluster.folder, args);
  while (runningPostmaster(cluster)?.pid === running.pid) await sleep(25);
}

/** Waits until a server is ready or this one has ended, and returns what was logged meanwhile. */
async function launch(cluster: Cluster, port: number): Promise<string> {
  restorePermissions(cluster);
  const program = programFor(cluster, "postgres");
  const log = openSync(cluster.logFile, "a", 0o600);
  const loggedBefore = fstatSync(log).size;
  const options = Object.entries(serverSettings(cluster, port)).map(([name, value]) => `--${name}=${value}`);
  const server = spawnOnFolder(program, cluster.folder, (path) => ["-D", join(path, "cluster"), ...options], log);
  closeSync(log);
  await once(server, "spawn");
  server.unref();
  while (server.exitCode === null && server.signalCode === null) {
    if (runningPostmaster(cluster)?.ready) return "";
    await sleep(25);
  }
  return readFileSync(cluster.logFile).toString("utf8", loggedBefore).trim();
}

function serverSettings(
  { maxConnections = privateConnections({}) }: Cluster,
  port: number,
): Record<string, string | number> {
  return {
    port,
    listen_addresses: "127.0.0.1",
    unix_socket_directories: "",
    max_connections: maxConnections,
    shared_buffers: `${Math.round(Math.min(Math.max(availableMemoryMb() / 16, 64), 1024))}MB`,
    max_wal_size: "2GB",
    timezone: "UTC",
    log_timezone: "UTC",
    log_checkpoints: "off",
    // A failed statement and its details may hold payloads.
    log_min_error_statement: "panic",
    log_error_verbosity: "terse",
  };
}

/** The same for a data folder every time, if free, and below the range that outgoing connections draw from. */
async function choosePort({ folder }: Cluster): Promise<number> {
  for (let port = 20_000 + (crc32(folder) % 10_000); ; port++) {
    const probe = createServer().listen(port, "127.0.0.1");
    try {
      await once(probe, "listening");
      await once(probe.close(), "close");
      return port;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    }
  }
}

function failure({ logFile }: Cluster, complaint: string): string {
  return `The private PostgreSQL didn't start. Mend what it reports, or set DATABASE_URL. From ${logFile}:\n${complaint}`;
}
