import { PgBoss } from "pg-boss";
import type { Logger } from "pino";
import { connectionOptions, STATEMENT_LIMITS } from "@/lib/foundation/db/pool";
import { workOptions, type DatabaseRoute } from "@/lib/foundation/db/route";
import { isDatabaseUnavailable } from "@/lib/foundation/db/unavailable";
import { outageLog, type ProcessRole } from "@/lib/foundation/log";
import { JOBS_SCHEMA } from "./queues";

// These decide how soon a dead worker's lanes are free and how punctual the schedules are.
const WORKER_DUTIES = {
  max: 5,
  useListenNotify: true,
  notifyHeartbeatIntervalMs: 5000,
  superviseIntervalSeconds: 2,
  monitorIntervalSeconds: 2,
  cronMonitorIntervalSeconds: 10,
  maintenanceIntervalSeconds: 300,
  // No job depends on another, and looking for such can't be turned off.
  flowIntervalSeconds: 86_400,
};
const SENDER_ONLY = { max: 2, supervise: false, schedule: false };

/** pg-boss keeps connections of its own, so that a heartbeat never waits behind deliveries. */
export async function startBoss(route: DatabaseRoute, role: ProcessRole, log: Logger): Promise<PgBoss> {
  const name = `hookwright-${role}-jobs`;
  const { Client, ...forPool } = { ...workOptions(route, name), ...STATEMENT_LIMITS };
  const boss = new PgBoss({
    // pg-boss has one set of options for its listener and its pool, but only the pool's connections are a `Client`.
    ...connectionOptions(route.sessionUrl, name),
    ...{
      Client: class extends Client {
        constructor() {
          super(forPool);
        }
      },
    },
    schema: JOBS_SCHEMA,
    migrate: false,
    registerInstance: false,
    openTelemetry: { enabled: false },
    ...(role === "worker" ? WORKER_DUTIES : SENDER_ONLY),
  });
  const warnOfOutage = outageLog(log, "The database can't be reached");
  boss.on("error", (err) =>
    isDatabaseUnavailable(err) ? warnOfOutage(err) : log.warn({ err }, "The job queue met an error"),
  );
  boss.on("warning", ({ message }) => log.warn(message));
  try {
    return await boss.start();
  } catch (error) {
    await boss.stop({ graceful: false });
    throw error;
  }
}
