/** What a tenant may have in flight without earning it. */
export const FIRST_WINDOW = 64;
export const ADJUST_EVERY_MS = 50;

const SMALLEST_WINDOW = 24;
// On a machine whose cores are all full the worker still waits now and then, which more requests wouldn't help.
const IDLE_ANYWAY = 0.25;
const IDLE_MS_PER_SLOT = 6;

/**
 * How many requests one tenant may have in flight. Once the CPU is what limits sending, more of them only cost memory,
 * cache and handshakes, each of which stalls the worker for milliseconds. So the window grows only with time that the
 * worker spent idle while the window held something back, and a request that times out takes its place with it.
 */
export class TenantWindow {
  size = FIRST_WINDOW;
  wasFull = false;
  private answers = 0;

  landed(timedOut: boolean): void {
    if (!timedOut) this.answers += 1;
    else if (this.size > FIRST_WINDOW) this.size = Math.max(FIRST_WINDOW, this.size - 1);
  }

  adjust(elapsedMs: number, idleMs: number, hasCompany: boolean): void {
    if (this.wasFull) this.size = this.nextSize((idleMs - IDLE_ANYWAY * elapsedMs) / IDLE_MS_PER_SLOT, hasCompany);
    this.wasFull = false;
    this.answers = 0;
  }

  private nextSize(earned: number, hasCompany: boolean): number {
    const { size, answers } = this;
    const answersAreQuick = answers > size;
    if (earned <= 0 && answersAreQuick) return Math.max(SMALLEST_WINDOW, size - 2);
    // Beside other tenants, by one and one for each answer. That doubles it every round trip for slow receivers, and
    // spreads the handshakes evenly for those that hang.
    const grown = size + Math.max(0, hasCompany ? Math.min(earned, 1 + answers) : earned);
    return answersAreQuick ? grown : Math.max(FIRST_WINDOW, grown);
  }
}
