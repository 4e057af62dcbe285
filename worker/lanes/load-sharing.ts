import { performance } from "node:perf_hooks";
import { statement, type Sql } from "@/lib/foundation/db/statement";
import { WAKE_CHANNEL } from "@/lib/foundation/jobs/lane-waker";

/** Every worker hears this word when one of them has time to spare. */
export const WORKER_IDLE = "idle";
export const MEASURE_MS = 2000;

// Shares of the event loop's time. They lie far apart, so that lanes aren't passed back and forth.
const IDLE_BELOW = 0.35;
const BUSY_ABOVE = 0.75;

const notifyIdle = statement<[]>("notify-idle", `select pg_notify('${WAKE_CHANNEL}', '${WORKER_IDLE}')`);

/**
 * Lets a worker that joins during a backlog get part of it. An idle worker says so, and a busy one then offers half
 * of its busy lanes. Everybody hears when they are free, and the idle worker is the quicker to take them.
 */
export class LoadSharing {
  private since = performance.eventLoopUtilization();
  private isBusy = false;

  constructor(private readonly sql: Sql) {}

  async measure(): Promise<void> {
    const { utilization } = performance.eventLoopUtilization(this.since);
    this.since = performance.eventLoopUtilization();
    this.isBusy = utilization > BUSY_ABOVE;
    // The next one will do as well.
    if (utilization < IDLE_BELOW) await notifyIdle(this.sql).catch(() => undefined);
  }

  /** At most once for each measurement, however many workers are idle. */
  toOffer<Lane extends { isWorthOffering: boolean }>(lanes: Lane[]): Lane[] {
    if (!this.isBusy) return [];
    this.isBusy = false;
    return lanes.filter(({ isWorthOffering }) => isWorthOffering).filter((_, index) => index % 2 === 1);
  }
}
