// Timers are coarse, so a lane that woke late may catch up by this much, and no more.
const CATCH_UP_MS = 4;
const PAUSE_MS = 1000;

/** Spaces a lane's requests evenly, so that no second holds more than the limit. */
export class RateLimiter {
  private nextSlot = 0;
  private lastSlot = 0;
  private pausedUntil = 0;

  /** The milliseconds until the next request may start. A lane isn't handed over sooner, so the limit holds across workers. */
  get waitMs(): number {
    return Math.max(0, Math.max(this.nextSlot, this.pausedUntil) - performance.now());
  }

  /**
   * A receiver that limits its rate refuses at once, so even one request at a time would use up attempts quickly. One that
   * limits its concurrency is still at work on others, and their success ends the pause.
   */
  answered(error: string | null): void {
    if (error === null) this.pausedUntil = 0;
    else if (error === "http_429") this.pausedUntil = performance.now() + PAUSE_MS;
  }

  /** Answers with the slot's start. */
  takeSlot(perSecond: number | null): number | null {
    if (perSecond === null) return null;
    this.lastSlot = Math.max(this.nextSlot, performance.now() - CATCH_UP_MS);
    this.nextSlot = this.lastSlot + (1000 + CATCH_UP_MS) / perSecond;
    return this.lastSlot;
  }

  /** Nothing was sent in it. Once a later one is taken it is gone, since the next request must keep its distance from that. */
  giveBack(slot: number | null): void {
    if (slot === this.lastSlot) this.nextSlot = slot;
  }
}
