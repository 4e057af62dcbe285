import { setTimeout as sleep } from "node:timers/promises";
import type { SendingConfig } from "@/lib/delivery/sending/sending-config";
import { isDatabaseUnavailable } from "@/lib/foundation/db/unavailable";
import type { Services } from "@/lib/runtime/services";
import type { FlightBudget } from "../limits/flight-budget";
import { Pace } from "../limits/pace";
import { Silence } from "../limits/silence";
import { HORIZON_SECONDS, type DueDelivery } from "../sql/select-due";
import { deliver, type Holding } from "./deliver";
import { Doorbell } from "./doorbell";
import { DueQueue } from "./due-queue";
import { FreshConfig } from "./fresh-config";
import type { LaneStore } from "./lane-store";
import type { Lease } from "./lease";

const LINGER_MS = 2000;
const STALLED_MS = 500;
const OFFER_MS = 1000;
const OFFER_AGAIN_MS = 30_000;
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
  readonly silence = new Silence();
  private readonly holding: Holding;
  private readonly bell = new Doorbell();
  private readonly pace = new Pace();
  private readonly queue = new DueQueue();
  /** Started and not yet recorded. */
  private readonly inHand = new Set<string>();
  /** Those of them that count against the webhook's concurrency. */
  private slotsTaken = 0;
  private activeAt = performance.now();
  private startedAt = performance.now();
  private offeredAt = -Infinity;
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

  /** It is sending, has more that is due, and hasn't just been offered. */
  get isWorthOffering(): boolean {
    const now = performance.now();
    return !!this.queue.next && now - this.startedAt < STALLED_MS && now - this.offeredAt > OFFER_AGAIN_MS;
  }

  /** There may be room for another request. Under load that is all there is to do, so the loop is left asleep. */
  nudge(): void {
    const config = this.holding.config.peek();
    if (!config && !this.leaving && this.isStalled()) return;
    if (!config || !this.isFlowing(config)) return this.bell.ring();
    this.startAll(config);
    if (!this.queue.next || config.rateLimitPerSecond !== null) this.bell.ring();
  }

  /** The dispatcher's beat. All its lanes get it at once, so one statement renews their configurations. */
  poll(): void {
    if (this.isStalled()) return;
    this.holding.config.renew();
    this.look();
  }

  /** There may be new work. */
  look(): void {
    this.queue.shouldLook = true;
    this.bell.ring();
  }

  /** Leave if what is in flight ends within a second. Otherwise go on: one slow request mustn't stop the webhook. */
  offer(): void {
    this.offeredAt = performance.now();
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

  private get offerLastsMs(): number {
    return this.offeredAt + OFFER_MS - performance.now();
  }

  private async step(): Promise<void> {
    if (this.offerLastsMs > 0) return this.inHand.size === 0 ? this.leave() : this.bell.wait(this.offerLastsMs);
    const config = this.holding.config.peek();
    if (!config) return void (await this.holding.config.get());
    if (config.isReserved) return this.leave();
    this.silence.follow(config.url);
    if (config.status !== "ENABLED") return this.holdBack(config);
    if (config.ordered !== this.queue.inOrder) this.queue.drop();
    if (config.probeInMs !== null) return this.probe(config, config.readAt + config.probeInMs);

    this.startAll(config);
    if (performance.now() >= this.queue.comingAt) this.queue.shouldLook = true;
    // In order, what comes next depends on how the delivery in hand ends.
    const mayRead = !this.queue.next && !(config.ordered && this.inHand.size > 0);
    if (mayRead && this.queue.shouldLook) return this.read(config, this.queue.readSize);
    return this.rest(mayRead ? this.queue.comingAt : Infinity);
  }

  private async holdBack({ status }: SendingConfig): Promise<void> {
    this.queue.drop();
    this.queue.comingAt = Infinity;
    if (status === "PAUSED" || !this.queue.shouldLook) return this.rest(Infinity);
    this.queue.shouldLook = false;
    if (await this.host.store.endWaiting(this.lease.job, this.inHand)) this.queue.shouldLook = true;
  }

  /** While the breaker is open, the oldest due delivery goes alone and the rest use no attempt. */
  private async probe(config: SendingConfig, probeAt: number): Promise<void> {
    if (this.inHand.size > 0 || performance.now() < probeAt) {
      this.queue.drop();
      return this.rest(this.inHand.size > 0 ? Infinity : probeAt);
    }
    if (!this.queue.next && this.queue.shouldLook) return this.read(config, 1);
    this.startNext(config);
    return this.rest(Infinity);
  }

  private async read(config: SendingConfig, most: number): Promise<void> {
    this.queue.shouldLook = false;
    const { ordered } = config;
    const rows = await this.host.store.readDue({ ...this.lease.job.data, most, ordered, inHand: this.inHand });
    this.queue.fill(rows, ordered, most, this.host.queueShare());
    // So what was published or replayed after an edit always goes out with that edit.
    if (rows[0] && rows[0].version !== config.version) this.holding.config.invalidate();
  }

  /**
   * It has work but has long had no room to start any, as behind a receiver that hangs. Only a landing or an edit can
   * change that, and both ring the bell, so hundreds of such lanes needn't each be read twice a second.
   */
  private isStalled(): boolean {
    const { next } = this.queue;
    const config = this.holding.config.lastRead;
    if (!next || !config || performance.now() - this.startedAt < STALLED_MS) return false;
    return !this.hasSlot(config) || !this.host.budget.admits(this, next.size);
  }

  private isFlowing({ status, ordered, probeInMs }: SendingConfig): boolean {
    const isHolding = !this.leaving && this.offerLastsMs <= 0 && this.lease.isHeld();
    return isHolding && status === "ENABLED" && ordered === this.queue.inOrder && probeInMs === null;
  }

  private startAll(config: SendingConfig): void {
    while (this.hasSlot(config) && this.startNext(config));
  }

  private hasSlot({ ordered, maxConcurrency }: SendingConfig): boolean {
    if (ordered) return this.inHand.size === 0;
    return this.slotsTaken < maxConcurrency && this.inHand.size - this.slotsTaken < MOST_UNRECORDED;
  }

  private startNext(config: SendingConfig): boolean {
    const delivery = this.queue.next;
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
    const { silence, startedAt } = this;
    const trial = silence.isSilent ? 1 : 0;
    silence.trials += trial;
    const freeSlot = (): void => {
      if (!hasSlot) return;
      hasSlot = false;
      this.slotsTaken -= 1;
      silence.trials -= trial;
      land(timedOut);
      this.nudge();
    };

    const finished = await deliver(this.holding, delivery, (error) => {
      timedOut = error === "response_timeout" || error === "connect_timeout";
      silence.ended(startedAt, timedOut);
      // A failure keeps its slot until it is recorded, so that a fast-failing receiver can't outrun the breaker.
      if (error === null) freeSlot();
    });
    if (!finished && this.queue.inOrder) this.queue.drop();
    freeSlot();
    this.inHand.delete(delivery.id);
    this.activeAt = performance.now();
    this.nudge();
  }

  /** Sleeps until something happens or the given time, or leaves if there is nothing to stay for. */
  private async rest(until: number): Promise<void> {
    const now = performance.now();
    const isSoon = until - now <= HORIZON_SECONDS * 1000;
    const isIdle = this.inHand.size === 0 && !this.queue.next;
    if (isIdle && (this.host.isCrowded() || (!isSoon && now - this.activeAt > LINGER_MS))) return this.leave();
    const paceMs = this.queue.next ? this.pace.waitMs : 0;
    await this.bell.wait(paceMs > 0 ? paceMs : isSoon ? until - now : Infinity);
  }
}
