import { PgBoss } from "pg-boss";
import { connectionOptions } from "@/lib/foundation/db/pool";
import { JOBS_SCHEMA, QUEUES, SCHEDULES } from "./queues";

/** Brings pg-boss's schema, queues and schedules to what this version declares. Part of `migrate`. */
export async function installJobs(databaseUrl: string): Promise<void> {
  const boss = new PgBoss({
    ...connectionOptions(databaseUrl, "hookwright-migrate-jobs"),
    schema: JOBS_SCHEMA,
    max: 2,
    supervise: false,
    schedule: false,
    registerInstance: false,
  });
  // The calls below reject for the same faults.
  boss.on("error", () => undefined);
  try {
    await boss.start();
    for (const { name, policy, partition, ...options } of QUEUES) {
      await boss.createQueue(name, { policy, partition, ...options });
      // Creating a queue that exists leaves its options as they were.
      await boss.updateQueue(name, options);
    }
    for (const { name } of await boss.getSchedules()) {
      if (name in SCHEDULES) continue;
      await boss.unschedule(name);
      await boss.deleteQueue(name);
    }
    for (const [name, cron] of Object.entries(SCHEDULES)) {
      await boss.schedule(name, cron, null, { precision: "second" });
    }
  } finally {
    await boss.stop({ graceful: false });
  }
}
