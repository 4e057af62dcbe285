import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { FairShare } from "@/lib/foundation/concurrency/fair-share";
import { publicId } from "@/lib/foundation/ids/public-id";
import { LANE_QUEUE } from "@/lib/foundation/jobs/queues";
import type { Services } from "@/lib/runtime/services";
import { RequestBudget } from "../limits/request-budget";
import { findStrandedLanes } from "../sql/find-stranded-lanes";
import { Lane, type LaneHost } from "./lane";
import { queueLanes } from "./lane-jobs";
import { createLaneStore } from "./lane-store";
import { Lease } from "./lease";
import { LoadSharing, MEASURE_MS } from "./load-sharing";
import { WakeSignal } from "./wake-signal";

const MAX_LANES = 2000;
const LANES_PER_FETCH = 250;
const MAX_QUEUED = 8192;
const MAX_QUEUED_PER_LANE = 256;
/** Lanes and the queue of lanes are polled this often, so that all is correct without a single notification. */
const POLL_MS = 500;
const RENEW_MS = 2000;
/** How long a busy lane is kept when others wait, and when none does. */
const TURN_MS = 10_000;
const MAX_HOLD_MS = 6 * 60 * 60 * 1000;

/** Takes lanes from pg-boss, keeps their leases alive and gives them back. */
export class Dispatcher {
  private readonly lanes = new Map<Lane, Promise<void>>();
  private readonly laneOfWebhook = new Map<string, Lane>();
  private readonly share = new FairShare(MAX_LANES);
  private readonly wakeUp = new WakeSignal();
  private readonly host: LaneHost;
  private readonly sharing: LoadSharing;
  private readonly timers: NodeJS.Timeout[];
  private readonly acquiring: Promise<void>;
  private crowded = false;
  /** Looking past tenants at their share reads all their waiting lanes, so it isn't repeated until there is news. */
  private lookedPast = "";
  private renewing = false;
  private stopping = false;

  constructor(private readonly services: Services) {
    this.host = {
      services,
      store: createLaneStore(services),
      budget: new RequestBudget(),
      isCrowded: () => this.crowded,
      queueShare: () => Math.min(MAX_QUEUED_PER_LANE, Math.ceil(MAX_QUEUED / this.lanes.size)),
    };
    this.sharing = new LoadSharing(services.hotPool);
    this.timers = [
      setInterval(() => this.poll(), POLL_MS),
      setInterval(() => void this.renewLeases(), RENEW_MS),
      setInterval(() => void (this.stopping || this.sharing.measure()), MEASURE_MS),
    ];
    this.acquiring = this.keepAcquiring();
  }

  /** These webhooks have new work. */
  wake(webhookIds: string[]): void {
    for (const webhookId of webhookIds) {
      const lane = this.laneOfWebhook.get(webhookId);
      if (lane) lane.checkForWork();
      else this.queueLane(webhookId).catch((err: unknown) => this.services.log.debug({ err }, "Couldn't queue a lane"));
    }
  }

  /** Notifications may have been missed. */
  catchUp(): void {
    findStrandedLanes(this.services.pool).then(
      (lanes) => this.wake(lanes.map(({ webhookId }) => webhookId)),
      (err: unknown) => this.services.log.debug({ err }, "Couldn't look for missed work"),
    );
  }

  private readonly queueLane = createBatcher(
    async (webhookIds: string[]) => {
      if ((await queueLanes(this.services, [...new Set(webhookIds)])).length > 0) this.acquireSoon();
    },
    { capacity: 2000 },
  );

  private acquireSoon(): void {
    this.lookedPast = "";
    this.wakeUp.notify();
  }

  /** Another worker has time to spare. */
  shareLoad(): void {
    for (const lane of this.sharing.toOffer([...this.lanes.keys()])) lane.offer();
  }

  /** Lets the requests in flight finish, records them, and hands the lanes over. */
  async stop(): Promise<void> {
    this.stopping = true;
    this.wakeUp.notify();
    await this.acquiring;
    for (const lane of this.lanes.keys()) lane.leave();
    await Promise.all(this.lanes.values());
    for (const timer of this.timers) clearInterval(timer);
  }

  private async keepAcquiring(): Promise<void> {
    while (!this.stopping) {
      const mayBeMore = await this.acquire().catch((err: unknown) => {
        this.services.log.debug({ err }, "Couldn't fetch lanes");
        return false;
      });
      if (!mayBeMore) await this.wakeUp.wait();
    }
  }

  private async acquire(): Promise<boolean> {
    const batchSize = Math.min(LANES_PER_FETCH, Math.ceil(this.share.free / 4));
    if (batchSize === 0) return false;
    const ignoreGroups = this.share.tenantsAtTheirShare();
    const past = ignoreGroups.join();
    if (past && past === this.lookedPast) return false;
    if (past) this.lookedPast = past;
    const askedAt = performance.now();
    const jobs = await this.host.store.fetch(batchSize, ignoreGroups);
    if (past && jobs.length === batchSize) this.lookedPast = "";
    this.crowded = jobs.length === batchSize || ignoreGroups.length > 0;
    for (const job of jobs) {
      const lane = new Lane(new Lease(job, askedAt), this.host);
      this.lanes.set(lane, this.hold(lane));
    }
    return jobs.length === batchSize;
  }

  private async hold(lane: Lane): Promise<void> {
    const { job } = lane.lease;
    const { tenantId, webhookId } = job.data;
    const { log } = this.services;
    this.share.take(tenantId, 1);
    this.laneOfWebhook.set(webhookId, lane);

    // After a fault, taking the lane again at once would only spin.
    const lookAgain = await lane.run().then(
      () => true,
      (err: unknown) => {
        log.error({ err, webhookId: publicId("webhook", webhookId) }, "A lane failed");
        return false;
      },
    );
    if (!lane.lease.isHeld()) {
      log.warn(
        { webhookId: publicId("webhook", webhookId) },
        "A lane's lease ran out, so what was in flight may be sent again",
      );
    }
    if (this.laneOfWebhook.get(webhookId) === lane) this.laneOfWebhook.delete(webhookId);
    // If this fails, the lease runs out and the sweep finds the work.
    await this.host.store
      .release({ job, lookAgain })
      .catch((err: unknown) => log.debug({ err }, "Couldn't release a lane"));
    this.lanes.delete(lane);
    this.share.take(tenantId, -1);
    if (this.crowded) this.wakeUp.notify();
  }

  private poll(): void {
    const turnBegan = performance.now() - (this.crowded ? TURN_MS : MAX_HOLD_MS);
    for (const lane of this.lanes.keys()) {
      if (!lane.lease.isHeld() || lane.takenAt < turnBegan) lane.leave();
      else lane.poll();
    }
    this.acquireSoon();
  }

  private async renewLeases(): Promise<void> {
    const leases = Array.from(this.laneOfWebhook.values(), (lane) => lane.lease).filter((lease) => lease.isHeld());
    if (this.renewing || leases.length === 0) return;
    this.renewing = true;
    try {
      const askedAt = performance.now();
      // A lost lease doesn't throw: it is just missing from what was settled.
      const renewed = new Set(
        (
          await this.services.boss.touch(
            LANE_QUEUE,
            leases.map(({ job }) => job),
          )
        ).settled,
      );
      for (const lease of leases) {
        if (renewed.has(lease.job.id)) lease.renew(askedAt);
        else lease.lose();
      }
    } catch (err) {
      this.services.log.warn({ err }, "Couldn't renew the leases on lanes");
    } finally {
      this.renewing = false;
    }
  }
}
