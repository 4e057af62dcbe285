import { tendSecrets } from "@/lib/configuration/secrets/tend-secrets";
import { watchFailingWebhooks } from "@/lib/delivery/receiver-health/watch-failing-webhooks";
import { advanceReplays } from "@/lib/delivery/replays/advance-replays";
import { purgeHistory } from "@/lib/delivery/retention/purge-history";
import { purgeLeftovers } from "@/lib/delivery/retention/purge-leftovers";
import type { ScheduleName } from "@/lib/foundation/jobs/queues";
import { forgetOldInbound } from "@/lib/publishing/inbound/forget-old-inbound";
import { mailNotifications } from "@/lib/reporting/notifications/mail-notifications";
import type { Services } from "@/lib/runtime/services";
import { findStrandedLanes } from "../sql/find-stranded-lanes";
import { takeDueLanes } from "../sql/take-due-lanes";

/** `signal` aborts when the worker stops, or the turn has passed to another. */
export type ScheduledTask = (services: Services, signal: AbortSignal) => Promise<void>;

export const SCHEDULED_TASKS: Record<ScheduleName, ScheduledTask> = {
  "wake-due-lanes": async ({ pool, wakeLanes }) => wakeLanes(await takeDueLanes(pool)),
  "sweep-lanes": async ({ pool, wakeLanes }) => wakeLanes(await findStrandedLanes(pool)),
  "advance-replays": advanceReplays,
  "mail-notifications": mailNotifications,
  "watch-failing-webhooks": watchFailingWebhooks,
  "tend-secrets": tendSecrets,
  async purge(services, signal) {
    await purgeLeftovers(services);
    await forgetOldInbound(services, signal);
    await purgeHistory(services, signal);
  },
};
