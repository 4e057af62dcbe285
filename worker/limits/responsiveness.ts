/** Whether a lane's receiver has stopped answering altogether. Times are on the clock of `performance.now()`. */
export class Responsiveness {
  /** A request has timed out, and in all its time no other was answered. */
  isUnresponsive = false;
  /** The requests in flight that were started in spite of that. */
  trials = 0;
  private answeredAt = -Infinity;
  private url: string | undefined;

  /** Another URL is another receiver, of which requests to the last one say nothing. */
  setUrl(url: string): void {
    if (this.url !== undefined && url !== this.url) this.answered();
    this.url = url;
  }

  ended(startedAt: number, timedOut: boolean): void {
    if (!timedOut) this.answered();
    else if (this.answeredAt < startedAt) this.isUnresponsive = true;
  }

  private answered(): void {
    this.isUnresponsive = false;
    this.answeredAt = performance.now();
  }
}
