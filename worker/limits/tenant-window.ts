/** What a tenant may have in flight without earning it. */
export const FIRST_WINDOW = 64;
export const ADJUST_EVERY_MS = 50;

// Enough to keep a core busy with receivers that answer at once.
const QUICK_WINDOW = 24;
const STEP = 2;
// On a machine whose cores are all full the worker still waits now and then, which more requests wouldn't help.
const IGNORED_IDLE_SHARE = 0.25;
const IDLE_MS_PER_SLOT = 6;

/** What the worker did since the windows were last adjusted. */
export interface Period {
  elapsedMs: number;
  idleMs: number;
  /** Whether it is sending for more than one tenant. */
  isShared: boolean;
  /** Of all tenants. */
  allAnswers: number;
}

/**
 * How many requests one tenant may have in flight. Once its own sending fills the CPU, more of them only cost memory,
 * cache and handshakes, each of which stalls the worker for milliseconds. So a full window grows only with the worker's
 * idle time, or when it is the others who keep the worker busy. A request that times out takes its place with it.
 */
export class TenantWindow {
  size = FIRST_WINDOW;
  wasFull = false;
  private answers = 0;
  private period = 0;
  /** Of the requests in flight, those that started in this period, and those from before. */
  private young = 0;
  private lingering = 0;

  /** Answers with what `ended` needs. */
  started(): number {
    this.young += 1;
    return this.period;
  }

  ended(startedIn: number, timedOut: boolean): void {
    if (startedIn === this.period) this.young -= 1;
    else this.lingering -= 1;
    if (!timedOut) this.answers += 1;
    else if (this.size > FIRST_WINDOW) this.size = Math.max(FIRST_WINDOW, this.size - 1);
  }

  adjust(period: Period): void {
    if (this.wasFull) this.size = this.nextSize(period);
    this.wasFull = false;
    this.answers = 0;
    this.period += 1;
    this.lingering += this.young;
    this.young = 0;
  }

  private nextSize({ elapsedMs, idleMs, isShared, allAnswers }: Period): number {
    const { size, answers } = this;
    const answersAreQuick = answers > size;
    const othersGetMore = !answersAreQuick && allAnswers - answers > answers;
    const earned = ((othersGetMore ? elapsedMs : idleMs) - IGNORED_IDLE_SHARE * elapsedMs) / IDLE_MS_PER_SLOT;
    if (earned <= 0 && answersAreQuick) {
      return Math.max(size - STEP, Math.min(size + STEP, QUICK_WINDOW + this.lingering));
    }
    // Beside other tenants, by one and one for each answer. That doubles it every round trip for slow receivers, and
    // spreads the handshakes evenly for those that hang.
    const grown = size + Math.max(0, isShared ? Math.min(earned, 1 + answers) : earned);
    return answersAreQuick ? grown : Math.max(FIRST_WINDOW, grown);
  }
}
