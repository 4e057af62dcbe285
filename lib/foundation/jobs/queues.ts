import type { Queue } from "pg-boss";

export const JOBS_SCHEMA = "hookwright_jobs";

/** A job in this queue is the exclusive right to send for one webhook. */
export const LANE_QUEUE = "lane";
export const LANE_LEASE_SECONDS = 10;

export interface LaneAddress {
  tenantId: string;
  webhookId: string;
}

export const MAIL_QUEUE = "mail";

/** Each fires once, however many workers run. The first of six fields is the second. */
export const SCHEDULES = {
  "watch-failing-webhooks": "*/15 * * * * *",
  "tend-secrets": "*/15 * * * * *",
  purge: "0 */10 * * * *",
} as const;

export type ScheduleName = keyof typeof SCHEDULES;

// Exclusive, so that a slow run is never joined by the next. The heartbeat frees the turn of a worker that died.
const SCHEDULE_QUEUE = { policy: "exclusive", retryLimit: 0, heartbeatSeconds: 10, expireInSeconds: 3600 } as const;

export const QUEUES: Queue[] = [
  {
    name: LANE_QUEUE,
    policy: "exclusive",
    partition: true,
    retryLimit: 0,
    heartbeatSeconds: LANE_LEASE_SECONDS,
    // A heartbeat doesn't extend this. Holders let go long before.
    expireInSeconds: 12 * 3600,
    deleteAfterSeconds: 3600,
    warningQueueSize: 1_000_000,
  },
  {
    name: MAIL_QUEUE,
    // About a day of trying.
    retryLimit: 150,
    retryDelay: 2,
    retryBackoff: true,
    retryDelayMax: 600,
    expireInSeconds: 120,
    deleteAfterSeconds: 3600,
    notify: true,
  },
  ...Object.keys(SCHEDULES).map((name) => ({ name, ...SCHEDULE_QUEUE, notify: true, deleteAfterSeconds: 60 })),
];
