// What a lane does next. docs/architecture.md draws it.
import type { SendingConfig } from "@/lib/delivery/sending/sending-config";

export type LaneState =
  /** It has no configuration that it may sign with, and reads one. */
  | "configuring"
  /** It reads what is due. */
  | "reading"
  /** It asks the worker's budget for a request. */
  | "ready"
  /** It has more that is due, but the webhook's concurrency is used up. */
  | "full"
  /** For a time, or for the end of what is in flight. */
  | "waiting"
  /** It makes dead letters of a disabled webhook's deliveries. */
  | "ending"
  /** It has nothing to do, and stays only in case more comes. */
  | "idle"
  | "leaving";

export interface LaneFacts {
  /** Its lease lasts, and it hasn't been told to leave. */
  isHeld: boolean;
  /** Unless it is too old. */
  config: Pick<SendingConfig, "status" | "tenantStatus" | "ordered" | "isReserved"> | undefined;
  /** Started and not yet recorded, by this holder or an earlier one. */
  inFlight: number;
  hasSlot: boolean;
  /** A due delivery has been read. */
  hasNext: boolean;
  /** Until the database may have one that hasn't. */
  moreInMs: number;
  /** Until the probe, while the webhook is held to one. Otherwise null. */
  probeInMs: number | null;
  rateSlotInMs: number;
}

export function laneState(facts: LaneFacts): LaneState {
  const { config, inFlight, hasNext, probeInMs } = facts;
  const mayHaveMore = facts.moreInMs <= 0;
  if (!facts.isHeld || config?.isReserved || config?.tenantStatus === "ERASING") return "leaving";
  if (!config) return "configuring";
  const resting = inFlight > 0 ? "waiting" : "idle";
  if (config.status !== "ENABLED") return config.status === "DISABLED" && mayHaveMore ? "ending" : resting;

  // What comes next in order, or after a probe, depends on how the delivery in flight ends.
  const goesAlone = config.ordered || probeInMs !== null;
  if ((goesAlone && inFlight > 0) || (probeInMs ?? 0) > 0) return resting;
  if (!hasNext) return mayHaveMore ? "reading" : resting;
  if (!facts.hasSlot) return "full";
  return facts.rateSlotInMs > 0 ? "waiting" : "ready";
}

/** Until the passing of time alone may change the state. */
export function nextChangeInMs({ moreInMs, probeInMs, rateSlotInMs }: LaneFacts): number {
  return Math.min(...[moreInMs, probeInMs ?? 0, rateSlotInMs].filter((ms) => ms > 0));
}
