import type { ConfigLife } from "@/lib/configuration/config-life";
import type { SendingConfig } from "@/lib/delivery/sending/sending-config";

/** One lane's view of its webhook, never older than a signature may be. Times are on the clock of `performance.now()`. */
export class FreshConfig {
  /** However old. Never sign with it. */
  lastRead: SendingConfig | undefined;
  private reading: Promise<void> | undefined;
  private usableUntil = 0;
  private staleBefore = 0;

  constructor(
    private readonly read: () => Promise<SendingConfig>,
    private readonly life: ConfigLife,
  ) {}

  /** The configuration if it is fresh. */
  peek(): SendingConfig | undefined {
    return performance.now() < this.usableUntil ? this.lastRead : undefined;
  }

  async get(): Promise<SendingConfig> {
    for (;;) {
      const config = this.peek();
      if (config) return config;
      await this.refresh();
    }
  }

  /** Something has changed it: whatever was read until now, or is being read, won't do. */
  invalidate(): void {
    this.staleBefore = performance.now();
    this.usableUntil = 0;
  }

  /** The tenant had this version at `askedAt` or later. False if that doesn't show the configuration to be current. */
  confirm(version: string | undefined, askedAt: number): boolean {
    const config = this.lastRead;
    if (!config || config.readAt < this.staleBefore) return false;
    if (config.version !== version) this.invalidate();
    if (config.version !== version || config.isVolatile) return false;
    config.readAt = Math.max(config.readAt, askedAt);
    this.usableUntil = this.life.endOf(config.readAt);
    return true;
  }

  refresh(): Promise<void> {
    return (this.reading ??= this.read()
      .then((config) => {
        this.lastRead = config;
        if (config.readAt >= this.staleBefore) this.usableUntil = this.life.endOf(config.readAt);
      })
      .finally(() => (this.reading = undefined)));
  }
}
