const WIDEN_EVERY_MS = 100;

/**
 * How many requests one webhook may have in flight, up to its `maxConcurrency`. It starts at one and grows only while it
 * holds the webhook back, so that no connection is opened that isn't needed: each costs the thread a handshake.
 */
export class ConcurrencyLimit {
  private size = 1;
  private halvedAt = -Infinity;
  /** Nothing has been answered since a request timed out. */
  private isSilent = false;
  /** The receiver has said that it was too much, and the limit has yet to win back its ceiling. */
  private isCautious = false;

  within(ceiling: number): number {
    if (this.size >= ceiling) [this.size, this.isCautious] = [ceiling, false];
    return Math.floor(this.size);
  }

  /** It doubles with each round trip, or gains one if it is cautious. */
  answered(wasFull: boolean): void {
    this.isSilent = false;
    if (wasFull) this.size += this.isCautious ? 1 / this.size : 1;
  }

  /** Requests that were in flight together halve it once. `startedAt` is by `performance.now()`. */
  halve(startedAt: number, cause: "timeout" | "too many requests"): void {
    this.isSilent = cause === "timeout";
    this.isCautious ||= cause === "too many requests";
    if (startedAt < this.halvedAt) return;
    this.size = Math.max(1, this.size / 2);
    this.halvedAt = performance.now();
  }

  /** After the receiver has been left alone for a while. */
  restart(): void {
    this.size = 1;
  }

  get mayWiden(): boolean {
    return !this.isSilent && !this.isCautious;
  }

  widen(): void {
    if (this.mayWiden) this.size += 1;
  }
}

/**
 * A slow receiver shouldn't have to answer before it gets a second request, but one that hangs looks just the same. So
 * limits also grow with time, one of each tenant's at a time, which spreads out the handshakes of hundreds that hang.
 */
export class Widener<Lane extends { tenantId: string; widen(): void }> {
  private readonly full = new Map<string, Set<Lane>>();

  add(lane: Lane): void {
    if (this.full.size === 0) setTimeout(() => this.widenOneEach(), WIDEN_EVERY_MS).unref();
    this.full.set(lane.tenantId, (this.full.get(lane.tenantId) ?? new Set()).add(lane));
  }

  delete(lane: Lane): void {
    this.full.get(lane.tenantId)?.delete(lane);
  }

  private widenOneEach(): void {
    for (const [tenantId, lanes] of this.full) {
      const [lane] = lanes;
      if (lane && lanes.delete(lane)) lane.widen();
      else this.full.delete(tenantId);
    }
    if (this.full.size > 0) setTimeout(() => this.widenOneEach(), WIDEN_EVERY_MS).unref();
  }
}
