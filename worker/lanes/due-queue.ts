import type { DueDelivery } from "../sql/select-due";

/** How the deliveries were chosen. */
export type ReadOrder = "by time" | "in line" | "probe";

/** What a lane has read and not yet started. Times are on the clock of `performance.now()`. */
export class DueQueue {
  order: ReadOrder = "by time";
  /** From when the database may have more than is here. */
  moreAt = 0;
  private deliveries: DueDelivery[] = [];

  get next(): DueDelivery | undefined {
    return this.deliveries[0];
  }

  shift(): DueDelivery | undefined {
    return this.deliveries.shift();
  }

  expectMore(inMs = 0): void {
    this.moreAt = Math.min(this.moreAt, performance.now() + inMs);
  }

  /** Takes the answer to a read of up to `asked` rows. */
  fill(rows: DueDelivery[], asked: number): void {
    const firstComing = rows.findIndex(({ dueInMs }) => dueInMs > 0);
    this.deliveries = firstComing === -1 ? rows : rows.slice(0, firstComing);
    this.expectMore(this.deliveries.length >= asked ? 0 : (rows[firstComing]?.dueInMs ?? Infinity));
  }

  /** What was here has to be read again. */
  drop(): void {
    if (this.next) this.expectMore();
    this.deliveries = [];
  }
}
