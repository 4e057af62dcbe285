import { CONFIG_LIFE_MS } from "@/lib/configuration/change-configuration";
import type { SendingConfig } from "@/lib/delivery/sending/sending-config";

// What is left of a configuration's life covers the time between handing it out and signing with it.
const USABLE_MS = CONFIG_LIFE_MS * 0.9;
const RENEW_AFTER_MS = CONFIG_LIFE_MS / 4;

/** One lane's view of its webhook, never older than a signature may be. */
export class FreshConfig {
  private config: SendingConfig | undefined;
  private reading: Promise<SendingConfig> | undefined;
  private staleBefore = 0;

  constructor(private readonly read: () => Promise<SendingConfig>) {}

  /** However old. Never sign with it. */
  get lastRead(): SendingConfig | undefined {
    return this.config;
  }

  /** Something has changed it: whatever was read until now, or is being read, won't do. */
  invalidate(): void {
    this.staleBefore = performance.now();
  }

  /** The configuration if it is fresh. */
  peek(): SendingConfig | undefined {
    const { config } = this;
    const isFresh = config && config.readAt >= this.staleBefore && performance.now() - config.readAt < USABLE_MS;
    return isFresh ? config : undefined;
  }

  /** Reads it again ahead of time. Called twice in a configuration's life, it keeps a busy lane from ever stopping. */
  renew(): void {
    // A failure here comes up again in `get`.
    if (this.config && performance.now() - this.config.readAt > RENEW_AFTER_MS) this.refresh().catch(() => undefined);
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
