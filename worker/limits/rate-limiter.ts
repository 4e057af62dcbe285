// Timers are coarse, so a lane that woke late may catch up by this much, and no more.
const CATCH_UP_MS = 4;

/** Spaces a lane's requests evenly, so that no second holds more than the limit. */
export class RateLimiter {
  private nextSlot = 0;

  /** The milliseconds until the next request may start. A lane isn't handed over sooner, so the limit holds across workers. */
  get waitMs(): number {
    return Math.max(0, this.nextSlot - performance.now());
  }

  takeSlot(perSecond: number | null): void {
    if (perSecond === null) return;
    this.nextSlot = Math.max(this.nextSlot, performance.now() - CATCH_UP_MS) + (1000 + CATCH_UP_MS) / perSecond;
  }
}
