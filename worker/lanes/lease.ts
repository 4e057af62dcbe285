import type { Job } from "pg-boss";
import { LANE_LEASE_SECONDS, type LaneAddress } from "@/lib/foundation/jobs/queues";

export type LaneJob = Job<LaneAddress>;

// Requests are aborted this long before pg-boss could give the lane to another worker.
const MARGIN_MS = 1500;

/** The right to send for one webhook, for as long as it is renewed. Times are on the clock of `performance.now()`. */
export class Lease {
  private readonly loss = new AbortController();

  constructor(
    readonly job: LaneJob,
    private renewedAt: number,
  ) {}

  /** Aborts when the lease is lost. */
  get signal(): AbortSignal {
    return this.loss.signal;
  }

  /** It goes by the clock, so a process that was frozen finds out before it sends anything. */
  isHeld(): boolean {
    if (performance.now() - this.renewedAt > LANE_LEASE_SECONDS * 1000 - MARGIN_MS) this.lose();
    return !this.signal.aborted;
  }

  /** `askedAt` is from before the renewal was sent. */
  renew(askedAt: number): void {
    this.renewedAt = askedAt;
  }

  lose(): void {
    this.loss.abort();
  }
}
