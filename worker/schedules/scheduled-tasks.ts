import type { ScheduleName } from "@/lib/jobs/queues";
import type { Services } from "@/lib/runtime/services";
import { findStrandedLanes } from "../sql/find-stranded-lanes";
import { takeDueLanes } from "../sql/take-due-lanes";

/** `signal` aborts when the worker stops, or the turn has passed to another. */
export type ScheduledTask = (services: Services, signal: AbortSignal) => Promise<void>;

export const SCHEDULED_TASKS: Record<ScheduleName, ScheduledTask> = {
  "wake-due-lanes": async ({ pool, wakeLanes }) => wakeLanes(await takeDueLanes(pool)),
  "sweep-lanes": async ({ pool, wakeLanes }) => wakeLanes(await findStrandedLanes(pool)),
};
