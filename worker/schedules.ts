import { maintainSecrets } from "@/lib/configuration/secrets/maintain-secrets";
import { watchFailingWebhooks } from "@/lib/delivery/receiver-health/watch-failing-webhooks";
import { advanceReplays } from "@/lib/delivery/replays/advance-replays";
import { purgeHistory } from "@/lib/delivery/retention/purge-history";
import { purgeLeftovers } from "@/lib/delivery/retention/purge-leftovers";
import { vacuumOpenDeliveries } from "@/lib/delivery/retention/vacuum-open-deliveries";
import type { ScheduleName } from "@/lib/foundation/jobs/queues";
import { forgetOldInbound } from "@/lib/publishing/inbound/forget-old-inbound";
import { mailNotifications } from "@/lib/reporting/notifications/mail-notifications";
import type { Services } from "@/lib/runtime/services";
import { queueAndWake } from "./lanes/lane-jobs";
import { findStrandedLanes } from "./sql/find-stranded-lanes";
import { takeDueLanes } from "./sql/park-lanes";

/** `signal` aborts when the worker stops, or the turn has passed to another. */
export type ScheduledTask = (services: Services, signal: AbortSignal) => Promise<void>;

export const SCHEDULED_TASKS: Record<ScheduleName, ScheduledTask> = {
  "wake-due-lanes": async (services) => queueAndWake(services, await takeDueLanes(services.pool)),
  "sweep-lanes": async (services) => queueAndWake(services, await findStrandedLanes(services.pool)),
  "advance-replays": advanceReplays,
  "vacuum-open-deliveries": vacuumOpenDeliveries,
  "mail-notifications": mailNotifications,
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
  for (const [name, task] of Object.entries(SCHEDULED_TASKS)) {
    await boss.work(name, { pollingIntervalSeconds: 0.5 }, async (jobs) => {
      const signal = AbortSignal.any([stopping.signal, ...jobs.map((job) => job.signal)]);
      await task(services, signal).catch((err: unknown) =>
        log.warn({ err, schedule: name }, "A scheduled task failed"),
      );
    });
  }
  return async () => {
    stopping.abort();
    await Promise.all(Object.keys(SCHEDULED_TASKS).map((name) => boss.offWork(name)));
  };
}
