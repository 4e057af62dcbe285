import { CONFIG_LIFE_MS, type SendingConfig } from "@/lib/sending/sending-config";

// What is left of a configuration's life covers the time between handing it out and signing with it.
const USABLE_MS = CONFIG_LIFE_MS * 0.9;
const REFRESH_MS = CONFIG_LIFE_MS / 2;

/** One lane's view of its webhook, never older than a signature may be. */
export class FreshConfig {
  private config: SendingConfig | undefined;
  private reading: Promise<SendingConfig> | undefined;
  private staleBefore = 0;

  constructor(private readonly read: () => Promise<SendingConfig>) {}

  /** Something has changed it: whatever was read until now, or is being read, won't do. */
  invalidate(): void {
    this.staleBefore = performance.now();
  }

  /** The configuration if it is fresh. It is read again ahead of time, so that a busy lane never stops for it. */
  peek(): SendingConfig | undefined {
    const { config } = this;
    if (!config || config.readAt < this.staleBefore) return undefined;
    const age = performance.now() - config.readAt;
    // A failure here comes up again in `get`.
    if (age > REFRESH_MS && !this.reading) this.refresh().catch(() => undefined);
    return age < USABLE_MS ? config : undefined;
  }

  async get(): Promise<SendingConfig> {
    for (;;) {
      const config = this.peek();
      if (config) return config;
      await this.refresh();
    }
  }

  private refresh(): Promise<SendingConfig> {
    return (this.reading ??= this.read()
      .then((config) => (this.config = config))
      .finally(() => (this.reading = undefined)));
  }
}
