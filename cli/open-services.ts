import { setTimeout as sleep } from "node:timers/promises";
import { Connection, withConnection } from "@/lib/foundation/db/connection";
import { connectionOptions } from "@/lib/foundation/db/pool";
import { findRoute } from "@/lib/foundation/db/route";
import { isDatabaseUnavailable } from "@/lib/foundation/db/unavailable";
import { createLog, type ProcessRole } from "@/lib/foundation/log";
import { requireCurrentSchema } from "@/lib/foundation/migrations/schema-version";
import type { Settings } from "@/lib/foundation/settings/settings";
import { openServices, type Services } from "@/lib/runtime/services";
import { explainDatabaseFailure, unreachableAdvice } from "./database-failure";
import { upgradeDatabase } from "./upgrade-database";

const TRIES_PER_WARNING = 30;

/** Opens the services on a database whose schema is this version's, migrating it first if asked to. */
export async function openCheckedServices(settings: Settings, role: ProcessRole, migrates: boolean): Promise<Services> {
  await (migrates ? upgradeDatabase(settings) : checkSchema(settings));
  return openServices(settings, role);
}

/** Repeats `open` for as long as the database is unreachable. Null if told to stop meanwhile. */
export async function onceReachable<T>(
  settings: Settings,
  role: ProcessRole,
  stop: AbortSignal,
  open: () => Promise<T>,
): Promise<T | null> {
  const log = createLog(settings.logLevel, role);
  for (let tries = 0; !stop.aborted; tries++) {
    try {
      return await open();
    } catch (error) {
      if (!isDatabaseUnavailable(error)) throw explainDatabaseFailure(error, settings.databaseUrl);
      if (tries % TRIES_PER_WARNING === 0) log.warn(`${unreachableAdvice(error, settings.databaseUrl)} Still trying.`);
      await sleep(1000);
    }
  }
  return null;
}

async function checkSchema(settings: Settings): Promise<void> {
  const { sessionUrl } = await findRoute(settings);
  await withConnection(new Connection(connectionOptions(sessionUrl, "hookwright-schema-check")), requireCurrentSchema);
}
