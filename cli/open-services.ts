import { setTimeout as sleep } from "node:timers/promises";
import { Connection, withConnection } from "@/lib/foundation/db/connection";
import { connectionOptions } from "@/lib/foundation/db/pool";
import { findRoute } from "@/lib/foundation/db/route";
import { isDatabaseUnavailable } from "@/lib/foundation/db/unavailable";
import { createLog, type ProcessRole } from "@/lib/foundation/log";
import { requireCurrentSchema } from "@/lib/foundation/migrations/schema-version";
import type { WaitOptions } from "@/lib/foundation/migrations/status";
import type { Settings } from "@/lib/foundation/settings/settings";
import { openServices, type Services } from "@/lib/runtime/services";
import { explainDatabaseFailure, unreachableAdvice } from "./database-failure";
import { upgradeDatabase } from "./upgrade-database";

const TRIES_PER_WARNING = 30;

/** Opens the services on a database whose schema is this version's, migrating it first if asked to. */
export async function openCheckedServices(
  settings: Settings,
  role: ProcessRole,
  migrates: boolean,
  stop?: AbortSignal,
): Promise<Services> {
  const log = createLog(settings.logLevel, role);
  const waiting: WaitOptions = role === "cli" ? {} : { report: (message) => log.info(message), signal: stop };
  await (migrates ? upgradeDatabase : checkSchema)(settings, waiting);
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

async function checkSchema(settings: Settings, waiting: WaitOptions): Promise<void> {
  const { sessionUrl } = await findRoute(settings);
  await withConnection(new Connection(connectionOptions(sessionUrl, "hookwright-schema-check")), (client) =>
    requireCurrentSchema(client, waiting),
  );
}
