import { performance } from "node:perf_hooks";
import { statement, type Sql } from "@/lib/foundation/db/statement";
import { WAKE_CHANNEL } from "@/lib/foundation/jobs/lane-waker";
import type { LaneState } from "./lane-state";

/** Every worker hears this word when one of them has time to spare. */
export const WORKER_IDLE = "idle";

// Shares of the event loop's time. They lie far apart, so that lanes aren't passed back and forth.
const IDLE_BELOW = 0.35;
const BUSY_ABOVE = 0.75;
const GIVE_WAY_MS = 500;

const notifyIdle = statement<[]>("notify-idle", `select pg_notify('${WAKE_CHANNEL}', '${WORKER_IDLE}')`);

/** Lets a worker that joins during a backlog get part of it. An idle worker says so, and a busy one hands it half of its busy lanes. */
export class LoadSharing {
  private since = performance.eventLoopUtilization();
  private isBusy = false;
  private handedOverAt = -Infinity;

  constructor(private readonly sql: Sql) {}

  async measure(): Promise<void> {
    const { utilization } = performance.eventLoopUtilization(this.since);
    this.since = performance.eventLoopUtilization();
    this.isBusy = utilization > BUSY_ABOVE;
    // The next one will do as well.
    if (utilization < IDLE_BELOW) await notifyIdle(this.sql).catch(() => undefined);
  }

  /** It takes no lanes, or it would take back those that it has just handed over. */
  get isGivingWay(): boolean {
    return performance.now() - this.handedOverAt < GIVE_WAY_MS;
  }

  /** At most once for each measurement, however many workers are idle. */
  toHandOver<Lane extends { state: LaneState }>(lanes: Iterable<Lane>): Lane[] {
    if (!this.isBusy) return [];
    this.isBusy = false;
    const half = [...lanes].filter(({ state }) => state !== "idle").filter((_, index) => index % 2 === 1);
    if (half.length > 0) this.handedOverAt = performance.now();
    return half;
  }
}
