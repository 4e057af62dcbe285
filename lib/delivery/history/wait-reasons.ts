import type { Sql } from "@/lib/foundation/db/statement";
import type { WaitReason } from "@/lib/wire/delivery-status";
import { selectLaneStates, type LaneState } from "./sql/select-lane-states";

export async function readLaneStates(sql: Sql, webhookIds: string[]): Promise<Map<string, LaneState>> {
  if (webhookIds.length === 0) return new Map();
  const lanes = await selectLaneStates(sql, [...new Set(webhookIds)]);
  return new Map(lanes.map((lane) => [lane.webhookId, lane]));
}

/** What holds an unfinished delivery back. Of several things, the one that has to change first. */
export function waitReasonOf(lane: LaneState, dueAt: Date, isAtFront: boolean): WaitReason {
  if (lane.status === "DISABLED") return "disabled";
  if (lane.status === "PAUSED") return "paused";
  if (!lane.hasWorker) return "no_worker";
  if (lane.ordered && !isAtFront) return "order";
  if (dueAt > lane.now && dueAt > (lane.nextProbeAt ?? lane.now)) return "retry_time";
  if (lane.isReserved) return "check_up";
  if (lane.nextProbeAt) return "breaker";
  if (lane.isRateLimited) return "rate_limit";
  return isAtFront ? "sending" : "concurrency";
}
