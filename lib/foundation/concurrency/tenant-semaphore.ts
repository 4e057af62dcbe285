import { DATABASE_TIMEOUT_MS } from "@/lib/foundation/db/unavailable";
import { overloaded } from "@/lib/foundation/errors";
import { FairShare } from "./fair-share";

/** Runs so many jobs at once, shared fairly. Tenants that have to wait are served in rotation, each in its own order. */
export class TenantSemaphore {
  private readonly share: FairShare;
  private readonly waiting = new Map<string, Set<() => void>>();

  constructor(atOnce: number) {
    this.share = new FairShare(atOnce);
  }

  /** Refuses as overloaded, with the job not begun, if its turn doesn't come in time. */
  async run<Result>(tenantId: string, job: () => Promise<Result>): Promise<Result> {
    if (this.share.allows(tenantId)) this.share.take(tenantId, 1);
    else await this.waitForPermit(tenantId);
    try {
      return await job();
    } finally {
      this.share.take(tenantId, -1);
      this.grantPermits();
    }
  }

  private waitForPermit(tenantId: string): Promise<void> {
    const line = this.waiting.get(tenantId) ?? new Set();
    this.waiting.set(tenantId, line);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        line.delete(begin);
        if (line.size === 0) this.waiting.delete(tenantId);
        reject(overloaded());
      }, DATABASE_TIMEOUT_MS);
      function begin(): void {
        clearTimeout(timer);
        resolve();
      }
      line.add(begin);
    });
  }

  private grantPermits(): void {
    // A tenant that is served goes to the back, where this loop meets it again.
    for (const [tenantId, line] of this.waiting) {
      const [begin] = line;
      if (!begin || !this.share.allows(tenantId)) continue;
      this.share.take(tenantId, 1);
      line.delete(begin);
      this.waiting.delete(tenantId);
      if (line.size > 0) this.waiting.set(tenantId, line);
      begin();
    }
  }
}
