import { setTimeout as sleep } from "node:timers/promises";
import { isDatabaseUnavailable } from "@/lib/db/unavailable";
import type { Services } from "@/lib/runtime/services";
import type { SendingConfig } from "@/lib/sending/sending-config";
import { HORIZON_SECONDS, type DueDelivery } from "../sql/select-due";
import { deliver, type Holding } from "./deliver";
import { Doorbell } from "./doorbell";
import type { FlightBudget } from "./flight-budget";
import { FreshConfig } from "./fresh-config";
import type { LaneStore } from "./lane-store";
import type { Lease } from "./lease";
import { Pace } from "./pace";

const LINGER_MS = 2000;
const STALLED_MS = 500;
// A lane that uses up what it read this quickly reads twice as much next time, and otherwise half.
const QUICK_MS = 1000;
const FIRST_READ = 16;
// Sent but not yet recorded: what a crash would repeat, beyond the requests in flight.
const MOST_UNRECORDED = 256;

export interface LaneHost {
  services: Services;
  store: LaneStore;
  budget: FlightBudget;
  /** Whether other lanes are waiting for a holder, so that an idle one shouldn't linger. */
  isCrowded(): boolean;
  /** The most that one lane may have queued. */
  queueShare(): number;
}

/** Sends for one webhook while its lease lasts: a sliding window over what is due, within the webhook's limits. */
export class Lane {
  readonly tenantId: string;
  readonly takenAt = performance.now();
  isSilent = false;
  private readonly holding: Holding;
  private readonly bell = new Doorbell();
  private readonly pace = new Pace();
  private queue: DueDelivery[] = [];
  private queuedInOrder = false;
  /** Started and not yet recorded. */
  private readonly inHand = new Set<string>();
  /** Those of them that count against the webhook's concurrency. */
  private slotsTaken = 0;
  private readSize = FIRST_READ;
  private lastFullReadAt = 0;
  private shouldLook = true;
  /** When work that is nearly due will be. */
  private comingAt = Infinity;
  private activeAt = performance.now();
  private startedAt = performance.now();
  private leaving = false;

  constructor(
    readonly lease: Lease,
    private readonly host: LaneHost,
  ) {
    const { tenantId, webhookId } = lease.job.data;
    this.tenantId = tenantId;
    const config = new FreshConfig(() => host.store.readConfig(webhookId));
    this.holding = { services: host.services, store: host.store, lease, config };
  }

  /** It is sending, and has more that is due. */
  get isBusy(): boolean {
    return this.queue.length > 0 && performance.now() - this.startedAt < STALLED_MS && !this.leaving;
  }

  /** There may be room for another request. Under load that is all there is to do, so the loop is left asleep. */
  nudge(): void {
    const config = this.holding.config.peek();
    if (!config && !this.leaving && this.isStalled()) return;
    if (!config || !this.isFlowing(config)) return this.bell.ring();
    this.startAll(config);
    if (this.queue.length === 0 || config.rateLimitPerSecond !== null) this.bell.ring();
  }

  /** The dispatcher's beat. All its lanes get it at once, so one statement renews their configurations. */
  poll(): void {
    if (this.isStalled()) return;
    this.holding.config.renew();
    this.look();
  }

  /** There may be new work. */
  look(): void {
    this.shouldLook = true;
    this.bell.ring();
  }

  /** Start nothing more, and end once what is in flight is recorded. */
  leave(): void {
    this.leaving = true;
    this.bell.ring();
  }

  /** Resolves when the lane can be handed over. Rejects for a fault of ours, with nothing in flight either. */
  async run(): Promise<void> {
    try {
      while (!this.leaving && this.lease.isHeld()) await this.step().catch((error: unknown) => this.outlast(error));
    } finally {
      this.leaving = true;
      this.host.budget.forget(this);
      while (this.inHand.size > 0) await this.bell.wait();
      if (this.pace.waitMs > 0) await sleep(this.pace.waitMs);
    }
  }

  private async outlast(error: unknown): Promise<void> {
    if (!isDatabaseUnavailable(error)) throw error;
    await this.bell.wait();
  }

  private async step(): Promise<void> {
    const config = this.holding.config.peek();
    if (!config) return void (await this.holding.config.get());
    if (config.status !== "ENABLED") return this.holdBack(config);
    if (config.ordered !== this.queuedInOrder) this.dropQueue();
    if (config.probeInMs !== null) return this.probe(config, config.readAt + config.probeInMs);

    this.startAll(config);
    if (performance.now() >= this.comingAt) this.shouldLook = true;
    // In order, what comes next depends on how the delivery in hand ends.
    const mayRead = this.queue.length === 0 && !(config.ordered && this.inHand.size > 0);
    if (mayRead && this.shouldLook) return this.read(config, this.readSize);
    return this.rest(mayRead ? this.comingAt : Infinity);
  }

  private async holdBack({ status }: SendingConfig): Promise<void> {
    this.queue = [];
    this.comingAt = Infinity;
    if (status === "PAUSED" || !this.shouldLook) return this.rest(Infinity);
    this.shouldLook = false;
    if (await this.host.store.endWaiting(this.lease.job, this.inHand)) this.shouldLook = true;
  }

  /** While the breaker is open, the oldest due delivery goes alone and the rest use no attempt. */
  private async probe(config: SendingConfig, probeAt: number): Promise<void> {
    if (this.inHand.size > 0 || performance.now() < probeAt) {
      this.dropQueue();
      return this.rest(this.inHand.size > 0 ? Infinity : probeAt);
    }
    if (this.queue.length === 0 && this.shouldLook) return this.read(config, 1);
    this.startNext(config);
    return this.rest(Infinity);
  }

  private dropQueue(): void {
    if (this.queue.length > 0) this.shouldLook = true;
    this.queue = [];
  }

  private async read(config: SendingConfig, most: number): Promise<void> {
    this.shouldLook = false;
    const { ordered } = config;
    const rows = await this.host.store.readDue({ ...this.lease.job.data, most, ordered, inHand: this.inHand });
    const now = performance.now();
    const firstComing = rows.findIndex(({ dueInMs }) => dueInMs > 0);
    this.queue = firstComing === -1 ? rows : rows.slice(0, firstComing);
    this.queuedInOrder = ordered;
    this.comingAt = now + (rows[firstComing]?.dueInMs ?? Infinity);
    // So what was published or replayed after an edit always goes out with that edit.
    if (rows[0] && rows[0].version !== config.version) this.holding.config.invalidate();

    if (this.queue.length < most) return;
    this.shouldLook = true;
    const wanted = now - this.lastFullReadAt < QUICK_MS ? this.readSize * 2 : Math.max(FIRST_READ, this.readSize >> 1);
    this.readSize = Math.min(wanted, this.host.queueShare());
    this.lastFullReadAt = now;
  }

  /**
   * It has work but has long had no room to start any, as behind a receiver that hangs. Only a landing or an edit can
   * change that, and both ring the bell, so hundreds of such lanes needn't each be read twice a second.
   */
  private isStalled(): boolean {
    const [next] = this.queue;
    const config = this.holding.config.lastRead;
    if (!next || !config || performance.now() - this.startedAt < STALLED_MS) return false;
    return !this.hasSlot(config) || !this.host.budget.admits(this, next.size);
  }

  private isFlowing({ status, ordered, probeInMs }: SendingConfig): boolean {
    const isHolding = !this.leaving && this.lease.isHeld();
    return isHolding && status === "ENABLED" && ordered === this.queuedInOrder && probeInMs === null;
  }

  private startAll(config: SendingConfig): void {
    while (this.hasSlot(config) && this.startNext(config));
  }

  private hasSlot({ ordered, maxConcurrency }: SendingConfig): boolean {
    if (ordered) return this.inHand.size === 0;
    return this.slotsTaken < maxConcurrency && this.inHand.size - this.slotsTaken < MOST_UNRECORDED;
  }

  private startNext(config: SendingConfig): boolean {
    const [delivery] = this.queue;
    const land = delivery && this.pace.waitMs === 0 && this.host.budget.take(this, delivery.size);
    if (!delivery || !land) return false;
    this.queue.shift();
    this.startedAt = performance.now();
    this.pace.takeSlot(config.rateLimitPerSecond);
    void this.send(delivery, land);
    return true;
  }

  private async send(delivery: DueDelivery, land: (timedOut: boolean) => void): Promise<void> {
    this.inHand.add(delivery.id);
    this.slotsTaken += 1;
    let hasSlot = true;
    let timedOut = false;
    const freeSlot = (): void => {
      if (!hasSlot) return;
      hasSlot = false;
      this.slotsTaken -= 1;
      land(timedOut);
      this.nudge();
    };

    const finished = await deliver(this.holding, delivery, (error) => {
      this.isSilent = timedOut = error === "response_timeout" || error === "connect_timeout";
      // A failure keeps its slot until it is recorded, so that a fast-failing receiver can't outrun the breaker.
      if (error === null) freeSlot();
    });
    if (!finished && this.queuedInOrder) this.dropQueue();
    freeSlot();
    this.inHand.delete(delivery.id);
    this.activeAt = performance.now();
    this.nudge();
  }

  /** Sleeps until something happens or the given time, or leaves if there is nothing to stay for. */
  private async rest(until: number): Promise<void> {
    const now = performance.now();
    const isSoon = until - now <= HORIZON_SECONDS * 1000;
    const isIdle = this.inHand.size === 0 && this.queue.length === 0;
    if (isIdle && (this.host.isCrowded() || (!isSoon && now - this.activeAt > LINGER_MS))) return this.leave();
    const paceMs = this.queue.length > 0 ? this.pace.waitMs : 0;
    await this.bell.wait(paceMs > 0 ? paceMs : isSoon ? until - now : Infinity);
  }
}
