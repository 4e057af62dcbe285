import { forgetOldInbound } from "@/lib/inbound/forget-old-inbound";
import type { ScheduleName } from "@/lib/jobs/queues";
import { mailNotifications } from "@/lib/notifications/mail-notifications";
import { advanceReplays } from "@/lib/replays/advance-replays";
import { purgeHistory } from "@/lib/retention/purge-history";
import { purgeLeftovers } from "@/lib/retention/purge-leftovers";
import type { Services } from "@/lib/runtime/services";
import { tendSecrets } from "@/lib/secrets/tend-secrets";
import { watchFailingWebhooks } from "@/lib/webhooks/watch-failing-webhooks";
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
