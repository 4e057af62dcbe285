import type { WebhookStatus } from "@/lib/foundation/db/generated/client";
import { statement, type Sql } from "@/lib/foundation/db/statement";
import type { WaitReason } from "@/lib/wire/delivery-status";
import { type Health, stateOf } from "@/lib/wire/receiver-health";

/** A worker's sweep reports every 5 s. */
export const WORKER_SILENCE_SECONDS = 60;

export interface LaneState extends Pick<Health, "nextProbeAt" | "failureStreak" | "failingSince"> {
  webhookId: string;
  status: WebhookStatus;
  isSuspended: boolean;
  ordered: boolean;
  /** The deliveries that may be in flight: the first in line, or as many that are due as the concurrency allows. */
  front: string[];
  /** Its limit, rather than its concurrency, sets the pace of what is due. */
  isRateLimited: boolean;
  isReserved: boolean;
  hasWorker: boolean;
  now: Date;
}

/**
 * For the webhooks $1, at a cost that no backlog raises. A lane that is held to its rate hears from its receiver every
 * second, so one that has heard nothing for longer is waiting for answers instead.
 */
const selectLaneStates = statement<[webhookIds: string[]], LaneState>(
  "select-lane-states",
  `select w.id as "webhookId", w.status, w.ordered, l.next_probe_at as "nextProbeAt", now(),
     (select status <> 'ACTIVE' from hookwright.tenant where id = w.tenant_id) as "isSuspended",
     l.failure_streak as "failureStreak", l.failing_since as "failingSince",
     case when w.ordered
       then array(select id from hookwright.webhook_delivery_open
         where webhook_id = w.id and finished_at is null order by position limit 1)
       else array(select id from hookwright.webhook_delivery_open
         where webhook_id = w.id and next_attempt_at <= now() order by next_attempt_at, position limit w.max_concurrency)
     end as front,
     (w.rate_limit_per_second is not null
       and greatest(l.last_success_at, l.last_failure_at) > now() - interval '3 seconds') is true as "isRateLimited",
     (l.reserved_until > now()) is true as "isReserved",
     (select coalesce(worker_seen_at, created_at) > now() - interval '${WORKER_SILENCE_SECONDS} seconds'
      from hookwright.installation) as "hasWorker"
   from hookwright.tenant_webhook w
   join hookwright.webhook_lane l on l.webhook_id = w.id
   where w.id = any($1::uuid[])`,
);

export async function readLaneStates(sql: Sql, webhookIds: string[]): Promise<Map<string, LaneState>> {
  if (webhookIds.length === 0) return new Map();
  const lanes = await selectLaneStates(sql, [...new Set(webhookIds)]);
  return new Map(lanes.map((lane) => [lane.webhookId, lane]));
}

/** What holds an unfinished delivery back. Of several things, the one that has to change first. */
export function waitReasonOf(lane: LaneState, dueAt: Date, isAtFront: boolean): WaitReason {
  if (lane.status === "DISABLED") return "disabled";
  if (lane.isSuspended) return "suspended";
  if (lane.status === "PAUSED") return "paused";
  if (!lane.hasWorker) return "no_worker";
  if (lane.ordered && !isAtFront) return "order";
  if (dueAt > lane.now && dueAt > (lane.nextProbeAt ?? lane.now)) return "retry_time";
  if (lane.isReserved) return "check_up";
  if (lane.nextProbeAt) return stateOf(lane) === "holding off" ? "hold_off" : "breaker";
  if (lane.isRateLimited) return "rate_limit";
  return isAtFront ? "sending" : "concurrency";
}
