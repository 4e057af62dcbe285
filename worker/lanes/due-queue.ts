import type { DueDelivery } from "../sql/select-due";

// A lane that uses up what it read this quickly reads twice as much next time, and otherwise half.
const QUICK_MS = 1000;
const FIRST_READ = 16;

/** What a lane has read and not yet started, and when and how much to read next. */
export class DueQueue {
  /** Whether there may be more than is here. */
  mayHaveMore = true;
  /** When work that is nearly due will be. */
  comingAt = Infinity;
  /** Whether it was read for an ordered webhook. */
  inOrder = false;
  readSize = FIRST_READ;
  private deliveries: DueDelivery[] = [];
  private lastFullReadAt = 0;

  get next(): DueDelivery | undefined {
    return this.deliveries[0];
  }

  shift(): void {
    this.deliveries.shift();
  }

  /** Takes the answer to a read of up to `asked` rows. The next read will ask for no more than `share`. */
  fill(rows: DueDelivery[], inOrder: boolean, asked: number, share: number): void {
    const now = performance.now();
    const firstComing = rows.findIndex(({ dueInMs }) => dueInMs > 0);
    this.deliveries = firstComing === -1 ? rows : rows.slice(0, firstComing);
    this.inOrder = inOrder;
    this.comingAt = now + (rows[firstComing]?.dueInMs ?? Infinity);

    if (this.deliveries.length < asked) return;
    this.mayHaveMore = true;
    const wanted = now - this.lastFullReadAt < QUICK_MS ? this.readSize * 2 : Math.max(FIRST_READ, this.readSize >> 1);
    this.readSize = Math.min(wanted, share);
    this.lastFullReadAt = now;
  }

  /** What was here has to be read again. */
  drop(): void {
    if (this.next) this.mayHaveMore = true;
    this.deliveries = [];
  }
}
