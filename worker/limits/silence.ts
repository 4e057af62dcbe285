/** Whether a lane's receiver has stopped answering altogether. Times are on the clock of `performance.now()`. */
export class Silence {
  /** A request has timed out, and in all its time no other was answered. */
  isSilent = false;
  /** The requests in flight that were started in spite of that. */
  trials = 0;
  private heardAt = -Infinity;
  private url: string | undefined;

  /** Another URL is another receiver, of which requests to the last one say nothing. */
  follow(url: string): void {
    if (this.url !== undefined && url !== this.url) this.heard();
    this.url = url;
  }

  ended(startedAt: number, timedOut: boolean): void {
    if (!timedOut) this.heard();
    else if (this.heardAt < startedAt) this.isSilent = true;
  }

  private heard(): void {
    this.isSilent = false;
    this.heardAt = performance.now();
  }
}
