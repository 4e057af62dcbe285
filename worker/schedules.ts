import { setTimeout as sleep } from "node:timers/promises";
import { maintainSecrets } from "@/lib/configuration/secrets/maintain-secrets";
import { eraseTenants } from "@/lib/delivery/erasure/erase-tenants";
import { watchFailingWebhooks } from "@/lib/delivery/receiver-health/watch-failing-webhooks";
import { advanceReplays } from "@/lib/delivery/replays/advance-replays";
import { purgeHistory } from "@/lib/delivery/retention/purge-history";
import { purgeLeftovers } from "@/lib/delivery/retention/purge-leftovers";
import { vacuumOpenDeliveries } from "@/lib/delivery/retention/vacuum-open-deliveries";
import { isDatabaseUnavailable } from "@/lib/foundation/db/unavailable";
import { type ScheduleName, SCHEDULES } from "@/lib/foundation/jobs/queues";
import { outageLog } from "@/lib/foundation/log";
import { forgetOldInbound } from "@/lib/publishing/inbound/forget-old-inbound";
import { mailNotifications } from "@/lib/reporting/notifications/mail-notifications";
import { summarizeWhenDue } from "@/lib/reporting/platform/summarize";
import type { Services } from "@/lib/runtime/services";
import { queueAndWake } from "./lanes/lane-jobs";
import { findStrandedLanes } from "./sql/find-stranded-lanes";
import { takeDueLanes } from "./sql/park-lanes";

/** `signal` aborts when the worker stops, or the turn has passed to another. */
export type ScheduledTask = (services: Services, signal: AbortSignal) => Promise<void>;

/**
 * Every worker runs these, this many milliseconds apart, since several may at once. Taking turns through pg-boss
 * would cost more than they do.
 */
const INTERVALS = {
  "wake-due-lanes": 1000,
  "advance-replays": 1000,
  "vacuum-open-deliveries": 1000,
  "mail-notifications": 2000,
  "erase-tenants": 2000,
  "sweep-lanes": 5000,
  "summarize-platform": 5000,
};

export type TaskName = ScheduleName | keyof typeof INTERVALS;

export const SCHEDULED_TASKS: Record<TaskName, ScheduledTask> = {
  "wake-due-lanes": async (services) => queueAndWake(services, await takeDueLanes(services.pool)),
  "sweep-lanes": async (services) => queueAndWake(services, await findStrandedLanes(services.pool)),
  "advance-replays": advanceReplays,
  "vacuum-open-deliveries": vacuumOpenDeliveries,
  "mail-notifications": mailNotifications,
  "erase-tenants": eraseTenants,
  "summarize-platform": summarizeWhenDue,
  "watch-failing-webhooks": watchFailingWebhooks,
  "tend-secrets": maintainSecrets,
  async purge(services, signal) {
    await purgeLeftovers(services);
    await forgetOldInbound(services, signal);
    await purgeHistory(services, signal);
  },
};

/** Takes this worker's turns at the schedules. Answers with the function that stops it. */
export async function runSchedules(services: Services): Promise<() => Promise<void>> {
  const { boss, log } = services;
  const stopping = new AbortController();
  const warnOfOutage = outageLog(log, "A scheduled task can't reach the database");
  const run = (name: string, signal: AbortSignal): Promise<void> =>
    SCHEDULED_TASKS[name as TaskName](services, signal).catch((err: unknown) =>
      isDatabaseUnavailable(err) ? warnOfOutage(err) : log.warn({ err, schedule: name }, "A scheduled task failed"),
    );

  for (const name of Object.keys(SCHEDULES)) {
    await boss.work(name, (jobs) => run(name, AbortSignal.any([stopping.signal, ...jobs.map((job) => job.signal)])));
  }
  const loops = Object.entries(INTERVALS).map(async ([name, intervalMs]) => {
    const { signal } = stopping;
    while (await sleep(intervalMs, true, { signal }).catch(() => false)) await run(name, signal);
  });
  return async () => {
    stopping.abort();
    await Promise.all([...loops, ...Object.keys(SCHEDULES).map((name) => boss.offWork(name))]);
  };
}
