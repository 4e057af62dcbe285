/** Lets one loop sleep until something has happened. A notify while it is awake isn't lost. */
export class WakeSignal {
  private notified = false;
  private wake: (() => void) | undefined;

  notify(): void {
    this.notified = true;
    this.wake?.();
  }

  async wait(timeoutMs = Infinity): Promise<void> {
    if (!this.notified) {
      const timer = timeoutMs === Infinity ? undefined : setTimeout(() => this.notify(), Math.ceil(timeoutMs));
      await new Promise<void>((resolve) => (this.wake = resolve));
      clearTimeout(timer);
    }
    this.wake = undefined;
    this.notified = false;
  }
}
