/** Lets one loop sleep until something has happened. A ring while it is awake isn't lost. */
export class Doorbell {
  private rung = false;
  private wake: (() => void) | undefined;

  ring(): void {
    this.rung = true;
    this.wake?.();
  }

  async wait(timeoutMs = Infinity): Promise<void> {
    if (!this.rung) {
      const timer = timeoutMs === Infinity ? undefined : setTimeout(() => this.ring(), Math.ceil(timeoutMs));
      await new Promise<void>((resolve) => (this.wake = resolve));
      clearTimeout(timer);
    }
    this.wake = undefined;
    this.rung = false;
  }
}
