import type { Pool } from "pg";
import type { PgBoss } from "pg-boss";
import type { Logger } from "pino";
import { createEgress, type Egress } from "@/lib/egress/egress";
import { connectionOptions, createGeneralPool, createHotPool } from "@/lib/foundation/db/pool";
import { createDatabase, type Database } from "@/lib/foundation/db/prisma";
import { claimDatabase } from "@/lib/foundation/encryption/claim-database";
import { createKeyring, type Keyring } from "@/lib/foundation/encryption/keyring";
import { createLaneWaker, type WakeLanes } from "@/lib/foundation/jobs/lane-waker";
import { startBoss } from "@/lib/foundation/jobs/start-boss";
import { createLog, type ProcessRole } from "@/lib/foundation/log";
import type { Settings } from "@/lib/foundation/settings/settings";

/** What one process holds open. */
export interface Services {
  settings: Settings;
  log: Logger;
  pool: Pool;
  hotPool: Pool;
  db: Database;
  boss: PgBoss;
  keyring: Keyring;
  egress: Egress;
  wakeLanes: WakeLanes;
  close(): Promise<void>;
}

/** Without `nameServers`, the machine's own are asked. */
export async function openServices(settings: Settings, role: ProcessRole, nameServers?: string[]): Promise<Services> {
  const log = createLog(settings.logLevel, role);
  const keyring = createKeyring(settings.secretKey);
  const connection = connectionOptions(settings.databaseUrl, `hookwright-${role}`);
  const pool = createGeneralPool(connection, log);
  const db = createDatabase(pool);
  let boss: PgBoss;
  try {
    await claimDatabase(db, keyring);
    boss = await startBoss(settings.databaseUrl, role, log);
  } catch (error) {
    await pool.end();
    throw error;
  }
  const hotPool = createHotPool(connection, log);
  const egress = createEgress({ allowCidrs: settings.allowCidrs, nameServers });

  async function close(): Promise<void> {
    egress.close();
    await boss.stop({ timeout: 5000 });
    await db.$disconnect();
    await Promise.all([pool.end(), hotPool.end()]);
  }

  return {
    settings,
    log,
    pool,
    hotPool,
    db,
    boss,
    keyring,
    egress,
    wakeLanes: createLaneWaker(hotPool, boss, log),
    close,
  };
}

/** State that all requests share, such as a batcher: made on first use, and gone with the services it was made for. */
export function perProcess<State>(create: (services: Services) => State): (services: Services) => State {
  // A request's context is a copy of the services, so the pool is what identifies them.
  const states = new WeakMap<Pool, State>();
  return (services) => {
    if (!states.has(services.pool)) states.set(services.pool, create(services));
    return states.get(services.pool) as State;
  };
}

// Next.js bundles its own copy of every module, so only the global object is common to it and the server around it.
const SLOT = Symbol.for("hookwright.services");
const slots = globalThis as { [SLOT]?: Services };

export function shareServices(services: Services): void {
  slots[SLOT] = services;
}

export function sharedServices(): Services {
  const services = slots[SLOT];
  if (!services)
    throw new Error("The console runs inside `hookwright web`. Start it with `npm start` or `npm run dev`.");
  return services;
}
