import type { Pool } from "pg";
import type { PgBoss } from "pg-boss";
import type { Logger } from "pino";
import { createEgress, type Egress } from "@/lib/egress/egress";
import { createGeneralPool, createHotPool } from "@/lib/foundation/db/pool";
import { createDatabase, type Database } from "@/lib/foundation/db/prisma";
import { findRoute, workOptions } from "@/lib/foundation/db/route";
import { claimDatabase } from "@/lib/foundation/encryption/installation-keys";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { createLaneWaker, type WakeLanes } from "@/lib/foundation/jobs/lane-waker";
import { startBoss } from "@/lib/foundation/jobs/start-boss";
import { createLog, type ProcessRole } from "@/lib/foundation/log";
import type { Settings } from "@/lib/foundation/settings/settings";
import { startHeartbeat, type Heartbeat } from "./heartbeat";

/** What one process holds open. */
export interface Services {
  settings: Settings;
  log: Logger;
  pool: Pool;
  hotPool: Pool;
  db: Database;
  boss: PgBoss;
  keyring: Keyring;
  leftBehind: Heartbeat["leftBehind"];
  egress: Egress;
  wakeLanes: WakeLanes;
  close(): Promise<void>;
}

/** Without `nameServers`, the machine's own are asked. */
export async function openServices(settings: Settings, role: ProcessRole, nameServers?: string[]): Promise<Services> {
  const log = createLog(settings.logLevel, role);
  const route = await findRoute(settings);
  const connection = workOptions(route, `hookwright-${role}`);
  const pool = createGeneralPool(connection, log);
  const db = createDatabase(pool);
  let keyring: Keyring, boss: PgBoss;
  let heartbeat: Heartbeat | undefined;
  try {
    keyring = await claimDatabase(pool, settings);
    heartbeat = await startHeartbeat({ pool, keyring, log }, role);
    boss = await startBoss(route, role, log);
  } catch (error) {
    await heartbeat?.stop();
    await pool.end();
    throw error;
  }
  const hotPool = createHotPool(connection, log);
  const egress = createEgress({ allowCidrs: settings.allowCidrs, proxyUrl: settings.egressProxy, nameServers });

  async function close(): Promise<void> {
    egress.close();
    await boss.stop({ timeout: 5000 });
    await heartbeat?.stop();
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
    leftBehind: heartbeat.leftBehind,
    egress,
    wakeLanes: createLaneWaker(hotPool, log),
    close,
  };
}
