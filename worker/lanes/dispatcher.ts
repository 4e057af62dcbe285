import { ConfigLife } from "@/lib/configuration/config-life";
import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { FairShare } from "@/lib/foundation/concurrency/fair-share";
import { publicId } from "@/lib/foundation/ids/public-id";
import type { Services } from "@/lib/runtime/services";
import { Widener } from "../limits/concurrency-limit";
import { RequestBudget } from "../limits/request-budget";
import type { Traces } from "../recording/traces";
import { findStrandedLanes } from "../sql/find-stranded-lanes";
import { Lane, type LaneHost } from "./lane";
import { createLaneJobs, type LaneJobs, queueLanes } from "./lane-jobs";
import { createLaneStore } from "./lane-store";
import { Lease } from "./lease";
import { LoadSharing } from "./load-sharing";

const MAX_LANES = 8000;
const LANES_PER_FETCH = 250;
/** Deliveries that are read and not yet started, over all lanes. */
const MAX_QUEUED = 8192;
/** Twice in a configuration's life, so that a busy lane never stops for one. */
const POLL_MS = 500;
const RENEW_MS = 2000;
/** How long a busy lane is kept when others of its tenant wait, and when none does. */
const TURN_MS = 10_000;
const MAX_HOLD_MS = 6 * 60 * 60 * 1000;

/** Takes lanes from pg-boss, keeps their leases alive and hands them over. */
export class Dispatcher {
  /** Each until its last request is recorded, which may be after it was handed over. */
  private readonly running = new Map<Lane, Promise<void>>();
  private readonly held = new Map<string, Lane>();
  private readonly share = new FairShare(MAX_LANES);
  /** The tenants that have been at their share of lanes since the last poll. */
  private crowded = new Set<string>();
  private readonly host: LaneHost;
  private readonly jobs: LaneJobs;
  private readonly sharing: LoadSharing;
  private readonly timers: NodeJS.Timeout[];
  private stopping = false;

  constructor(
    private readonly services: Services,
    traces: Traces | null,
  ) {
    this.host = {
      services,
      traces,
      store: createLaneStore(services),
      budget: new RequestBudget(),
      widener: new Widener(),
      configLife: new ConfigLife(services),
      isCrowded: (tenantId) => this.crowded.has(tenantId),
      queueShare: () => Math.ceil(MAX_QUEUED / this.running.size),
    };
    this.jobs = createLaneJobs(services);
    this.sharing = new LoadSharing(services.hotPool);
    this.timers = [setInterval(() => this.poll(), POLL_MS), setInterval(() => this.renew(), RENEW_MS)];
  }

  /** These webhooks have new work. */
  wake(webhookIds: string[]): void {
    for (const webhookId of webhookIds) {
      const lane = this.held.get(webhookId);
      if (lane) lane.wake();
      else this.queueLane(webhookId).catch(this.willBeRepeated);
    }
  }

  /** Notifications may have been missed. */
  catchUp(): void {
    findStrandedLanes(this.services.pool).then(
      (lanes) => this.wake(lanes.map(({ webhookId }) => webhookId)),
      this.willBeRepeated,
    );
  }

  /** Another worker has time to spare. */
  shareLoad(): void {
    for (const lane of this.sharing.toHandOver(this.held.values())) lane.leave();
  }

  /** Hands the lanes over, and lets the requests in flight finish and be recorded. */
  async stop(): Promise<void> {
    this.stopping = true;
    await this.acquire();
    for (const lane of this.held.values()) lane.leave();
    await Promise.all(this.running.values());
    for (const timer of this.timers) clearInterval(timer);
  }

  private readonly willBeRepeated = (err: unknown): void =>
    this.services.log.debug({ err }, "A statement failed, and will be repeated");

  /** For work of which one run serves all who have asked meanwhile. It never rejects. */
  private oneAtATime(run: () => Promise<void>): () => Promise<void> {
    return createBatcher<void, void>(() => run().catch(this.willBeRepeated), { capacity: Infinity });
  }

  private readonly queueLane = createBatcher(
    async (webhookIds: string[]) => {
      const free = await queueLanes(this.services, [...new Set(webhookIds)]);
      if (free.some(({ tenantId }) => this.share.allows(tenantId))) void this.acquire();
    },
    { capacity: 2000 },
  );

  private readonly acquire = this.oneAtATime(async () => {
    const batchSize = Math.min(LANES_PER_FETCH, Math.ceil(this.share.free / 4));
    if (this.stopping || batchSize === 0 || this.sharing.isGivingWay) return;
    const askedAt = performance.now();
    const jobs = await this.jobs.fetch(batchSize, this.share.tenantsAtTheirShare());
    for (const job of jobs) {
      const lane = new Lane(new Lease(job, askedAt), this.host);
      this.running.set(lane, this.hold(lane));
      lane.advance();
    }
    for (const { data } of jobs) if (!this.share.allows(data.tenantId)) this.crowded.add(data.tenantId);
    if (jobs.length === batchSize) void this.acquire();
  });

  private async hold(lane: Lane): Promise<void> {
    const { lease, tenantId, inFlight } = lane;
    const { webhookId } = lease.job.data;
    this.share.take(tenantId, 1);
    this.held.set(webhookId, lane);

    // After a fault of ours, taking the lane again at once would only spin.
    const lookAgain = await lane.untilLeft();
    if (this.held.get(webhookId) === lane) this.held.delete(webhookId);
    this.share.take(tenantId, -1);
    if (this.crowded.has(tenantId)) void this.acquire();
    if (!lease.isHeld()) {
      const message = "A lane's lease ran out, so what was in flight may be sent again";
      this.services.log.warn({ webhookId: publicId("webhook", webhookId) }, message);
    }
    // If this fails, the lease runs out and the sweep finds the work.
    await this.jobs.handOver(lease, inFlight, lookAgain).catch(this.willBeRepeated);
    await Promise.all(inFlight.values());
    this.running.delete(lane);
  }

  private poll(): void {
    this.crowded = new Set(this.share.tenantsAtTheirShare());
    const now = performance.now();
    for (const lane of this.running.keys()) {
      const turnMs = this.crowded.has(lane.tenantId) ? TURN_MS : MAX_HOLD_MS;
      if (!lane.lease.isHeld() || now - lane.takenAt > turnMs) lane.leave();
    }
    void this.confirmConfigs();
  }

  private readonly confirmConfigs = this.oneAtATime(async () => {
    const lanes = [...this.held.values()];
    if (lanes.length === 0) return;
    const askedAt = performance.now();
    const versions = await this.host.store.readVersions(lanes.map(({ tenantId }) => tenantId));
    for (const lane of lanes) lane.poll(versions.get(lane.tenantId), askedAt);
  });

  private renew(): void {
    void this.renewLeases();
    if (!this.stopping) void this.sharing.measure();
    // So no delivery depends on a notification.
    for (const lane of this.held.values()) lane.wake();
    void this.acquire();
  }

  private readonly renewLeases = this.oneAtATime(() =>
    this.jobs.renew(Array.from(this.running.keys(), ({ lease }) => lease).filter((lease) => lease.isHeld())),
  );
}
