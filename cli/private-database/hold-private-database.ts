import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { Connection } from "@/lib/foundation/db/connection";
import { connectionOptions } from "@/lib/foundation/db/pool";
import { StartupError } from "@/lib/foundation/errors";
import { clusterIn, clusterUrl, ensureCluster, type Cluster } from "./cluster";
import { runningPostmaster } from "./postmaster";
import { ensureServer, stopServer } from "./server";

// Advisory locks, because they end with their holder however it dies.
const IN_USE_LOCK = 1;
const SUPERVISOR_LOCK = 2;
const LOCK_CLASS = 0x686f6f6b;

export interface HeldDatabase {
  url: string;
  /** Stops the server too, unless another process holds it. */
  release(): Promise<void>;
}

export interface HoldOptions {
  /** Refuse if another supervisor holds this data folder. */
  asSupervisor?: boolean;
  /** Until it aborts, wait for the supervisor to start the server, which alone knows the port that the others use. */
  supervisedUntil?: AbortSignal;
  /** For a server that this starts. */
  maxConnections?: number;
  onTrouble?: (message: string) => void;
}

/**
 * Keeps the data folder's PostgreSQL running until released: makes it, starts it or joins the one that runs, and starts
 * it again if it dies. Every process that uses it holds it, and the last to leave stops it.
 */
export async function holdPrivateDatabase(dataDir: string, options: HoldOptions = {}): Promise<HeldDatabase> {
  const cluster = { ...clusterIn(dataDir), maxConnections: options.maxConnections };
  await ensureCluster(cluster);
  let holder = await join(cluster, undefined, options.supervisedUntil);
  const { port } = holder;
  let released = false;
  let recovery = Promise.resolve();

  const claim = async (): Promise<boolean> => !options.asSupervisor || tryLock(holder, SUPERVISOR_LOCK);
  const watch = (): void => void holder.once("end", () => void (recovery = recover()));

  async function recover(): Promise<void> {
    if (!released) options.onTrouble?.("The private PostgreSQL has stopped; starting it again");
    for (let wait = 100; !released; wait = Math.min(wait * 2, 5000)) {
      await sleep(wait);
      try {
        holder = await join(cluster, port);
        await claim();
        return watch();
      } catch (error) {
        options.onTrouble?.((error as Error).message);
      }
    }
  }

  async function release(): Promise<void> {
    released = true;
    await recovery;
    try {
      // Letting go first means that of two who leave together, one is sure to find itself last.
      const last = await holder.query("SELECT pg_advisory_unlock_all()").then(() => tryLock(holder, IN_USE_LOCK));
      if (last) await stopServer(cluster);
    } catch (error) {
      // Without a connection there is no server left to stop.
      if (error instanceof StartupError) throw error;
    } finally {
      await holder.end();
    }
  }

  if (!(await claim())) {
    await release();
    throw new StartupError(
      `Hookwright is already running on ${dataDir}. Stop it first, or give this one another HOOKWRIGHT_DATA_DIR and PORT.`,
    );
  }
  watch();
  return { url: clusterUrl(cluster, port), release };
}

/** Tries again when the server goes away meanwhile, as it does when its last holder is just leaving. */
async function join(cluster: Cluster, port?: number, supervisedUntil?: AbortSignal): Promise<pg.Client> {
  for (let tries = 1; ; tries++) {
    while (supervisedUntil?.aborted === false && !runningPostmaster(cluster)?.ready) await sleep(100);
    const client = new Connection(
      connectionOptions(clusterUrl(cluster, await ensureServer(cluster, port)), "hookwright-holder"),
    );
    try {
      await client.connect();
      await client.query("SELECT pg_advisory_lock_shared($1, $2)", [LOCK_CLASS, IN_USE_LOCK]);
      return client;
    } catch (error) {
      await client.end();
      if (tries === 50) {
        throw new StartupError(
          `Can't use the private PostgreSQL: ${(error as Error).message}. See ${cluster.logFile}.`,
        );
      }
      await sleep(200);
    }
  }
}

async function tryLock(client: pg.Client, lock: number): Promise<boolean> {
  const { rowCount } = await client.query("SELECT WHERE pg_try_advisory_lock($1, $2)", [LOCK_CLASS, lock]);
  return rowCount === 1;
}
