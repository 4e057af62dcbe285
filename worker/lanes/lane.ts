import { setTimeout as sleep } from "node:timers/promises";
import type { SendingConfig } from "@/lib/delivery/sending/sending-config";
import { isDatabaseUnavailable } from "@/lib/foundation/db/unavailable";
import type { Services } from "@/lib/runtime/services";
import { RateLimiter } from "../limits/rate-limiter";
import type { RequestBudget } from "../limits/request-budget";
import { Responsiveness } from "../limits/responsiveness";
import { HORIZON_SECONDS, type DueDelivery } from "../sql/select-due";
import { deliver, type LaneContext } from "./deliver";
import { DueQueue } from "./due-queue";
import { FreshConfig } from "./fresh-config";
import type { LaneStore } from "./lane-store";
import type { Lease } from "./lease";
import { WakeSignal } from "./wake-signal";

const LINGER_MS = 2000;
const STALLED_MS = 500;
const OFFER_MS = 1000;
const OFFER_AGAIN_MS = 30_000;
// Sent but not yet recorded: what a crash would repeat, beyond the requests in flight.
const MAX_UNRECORDED = 256;

export interface LaneHost {
  services: Services;
  store: LaneStore;
  budget: RequestBudget;
  /** Whether other lanes are waiting for a holder, so that an idle one shouldn't linger. */
  isCrowded(): boolean;
  /** The most that one lane may have queued. */
  queueShare(): number;
}

/** Sends for one webhook while its lease lasts: a sliding window over what is due, within the webhook's limits. */
export class Lane {
  readonly tenantId: string;
  readonly takenAt = performance.now();
  readonly responsiveness = new Responsiveness();
  private readonly context: LaneContext;
  private readonly wakeUp = new WakeSignal();
  private readonly rateLimiter = new RateLimiter();
  private readonly queue = new DueQueue();
  /** Deliveries that are started and not yet recorded. */
  private readonly inFlight = new Set<string>();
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
    this.context = { services: host.services, store: host.store, lease, config };
  }

  /** It is sending, has more that is due, and hasn't just been offered. */
  get isWorthOffering(): boolean {
    const now = performance.now();
    return !!this.queue.next && now - this.startedAt < STALLED_MS && now - this.offeredAt > OFFER_AGAIN_MS;
  }

  /** There may be room for another request. Under load that is all there is to do, so the loop is left asleep. */
  resume(): void {
    const config = this.context.config.peek();
    if (!config && !this.leaving && this.isStalled()) return;
    if (!config || !this.canSend(config)) return this.wakeUp.notify();
    this.startAll(config);
    if (!this.queue.next || config.rateLimitPerSecond !== null) this.wakeUp.notify();
  }

  /** The dispatcher polls all its lanes at once, so one statement renews their configurations. */
  poll(): void {
    if (this.isStalled()) return;
    this.context.config.renew();
    this.checkForWork();
  }

  /** There may be new work. */
  checkForWork(): void {
    this.queue.mayHaveMore = true;
    this.wakeUp.notify();
  }

  /** Leave if what is in flight ends within a second. Otherwise go on: one slow request mustn't stop the webhook. */
  offer(): void {
    this.offeredAt = performance.now();
    this.wakeUp.notify();
  }

  /** Start nothing more, and end once what is in flight is recorded. */
  leave(): void {
    this.leaving = true;
    this.wakeUp.notify();
  }

  /** Resolves when the lane can be handed over. Rejects for a fault of ours, with nothing in flight either. */
  async run(): Promise<void> {
    try {
      while (!this.leaving && this.lease.isHeld())
        await this.step().catch((error: unknown) => this.waitOutOutage(error));
    } finally {
      this.leaving = true;
      this.host.budget.forget(this);
      while (this.inFlight.size > 0) await this.wakeUp.wait();
      if (this.rateLimiter.waitMs > 0) await sleep(this.rateLimiter.waitMs);
    }
  }

  private async waitOutOutage(error: unknown): Promise<void> {
    if (!isDatabaseUnavailable(error)) throw error;
    await this.wakeUp.wait();
  }

  private get offerLastsMs(): number {
    return this.offeredAt + OFFER_MS - performance.now();
  }

  private async step(): Promise<void> {
    if (this.offerLastsMs > 0) return this.inFlight.size === 0 ? this.leave() : this.wakeUp.wait(this.offerLastsMs);
    const config = this.context.config.peek();
    if (!config) return void (await this.context.config.get());
    if (config.isReserved) return this.leave();
    this.responsiveness.setUrl(config.url);
    if (config.status !== "ENABLED") return this.whileNotEnabled(config);
    if (config.ordered !== this.queue.inOrder) this.queue.drop();
    if (config.probeInMs !== null) return this.probe(config, config.readAt + config.probeInMs);

    this.startAll(config);
    if (performance.now() >= this.queue.comingAt) this.queue.mayHaveMore = true;
    // In order, what comes next depends on how the delivery in flight ends.
    const mayRead = !this.queue.next && !(config.ordered && this.inFlight.size > 0);
    if (mayRead && this.queue.mayHaveMore) return this.read(config, this.queue.readSize);
    return this.sleepOrLeave(mayRead ? this.queue.comingAt : Infinity);
  }

  private async whileNotEnabled({ status }: SendingConfig): Promise<void> {
    this.queue.drop();
    this.queue.comingAt = Infinity;
    if (status === "PAUSED" || !this.queue.mayHaveMore) return this.sleepOrLeave(Infinity);
    this.queue.mayHaveMore = false;
    if (await this.host.store.endWaiting(this.lease.job, this.inFlight)) this.queue.mayHaveMore = true;
  }

  /** While the breaker is open, the oldest due delivery goes alone and the rest use no attempt. */
  private async probe(config: SendingConfig, probeAt: number): Promise<void> {
    if (this.inFlight.size > 0 || performance.now() < probeAt) {
      this.queue.drop();
      return this.sleepOrLeave(this.inFlight.size > 0 ? Infinity : probeAt);
    }
    if (!this.queue.next && this.queue.mayHaveMore) return this.read(config, 1);
    this.startNext(config);
    return this.sleepOrLeave(Infinity);
  }

  private async read(config: SendingConfig, limit: number): Promise<void> {
    this.queue.mayHaveMore = false;
    const { ordered } = config;
    const rows = await this.host.store.readDue({ ...this.lease.job.data, limit, ordered, inFlight: this.inFlight });
    this.queue.fill(rows, ordered, limit, this.host.queueShare());
    // So what was published or replayed after an edit always goes out with that edit.
    if (rows[0] && rows[0].version !== config.version) this.context.config.invalidate();
  }

  /**
   * It has work but has long had no room to start any, as behind a receiver that hangs. Only an answer or an edit can
   * change that, and both wake it, so hundreds of such lanes needn't each be read twice a second.
   */
  private isStalled(): boolean {
    const { next } = this.queue;
    const config = this.context.config.lastRead;
    if (!next || !config || performance.now() - this.startedAt < STALLED_MS) return false;
    return !this.hasSlot(config) || !this.host.budget.admits(this, next.size);
  }

  private canSend({ status, ordered, probeInMs }: SendingConfig): boolean {
    const isHolding = !this.leaving && this.offerLastsMs <= 0 && this.lease.isHeld();
    return isHolding && status === "ENABLED" && ordered === this.queue.inOrder && probeInMs === null;
  }

  private startAll(config: SendingConfig): void {
    while (this.hasSlot(config) && this.startNext(config));
  }

  private hasSlot({ ordered, maxConcurrency }: SendingConfig): boolean {
    if (ordered) return this.inFlight.size === 0;
    return this.slotsTaken < maxConcurrency && this.inFlight.size - this.slotsTaken < MAX_UNRECORDED;
  }

  private startNext(config: SendingConfig): boolean {
    const delivery = this.queue.next;
    const release = delivery && this.rateLimiter.waitMs === 0 && this.host.budget.take(this, delivery.size);
    if (!delivery || !release) return false;
    this.queue.shift();
    this.startedAt = performance.now();
    this.rateLimiter.takeSlot(config.rateLimitPerSecond);
    void this.send(delivery, release);
    return true;
  }

  private async send(delivery: DueDelivery, release: (timedOut: boolean) => void): Promise<void> {
    this.inFlight.add(delivery.id);
    this.slotsTaken += 1;
    let hasSlot = true;
    let timedOut = false;
    const { responsiveness, startedAt } = this;
    const trial = responsiveness.isUnresponsive ? 1 : 0;
    responsiveness.trials += trial;
    const freeSlot = (): void => {
      if (!hasSlot) return;
      hasSlot = false;
      this.slotsTaken -= 1;
      responsiveness.trials -= trial;
      release(timedOut);
      this.resume();
    };

    const finished = await deliver(this.context, delivery, (error) => {
      timedOut = error === "response_timeout" || error === "connect_timeout";
      responsiveness.ended(startedAt, timedOut);
      // A failure keeps its slot until it is recorded, so that a fast-failing receiver can't outrun the breaker.
      if (error === null) freeSlot();
    });
    if (!finished && this.queue.inOrder) this.queue.drop();
    freeSlot();
    this.inFlight.delete(delivery.id);
    this.activeAt = performance.now();
    this.resume();
  }

  /** Sleeps until something happens or the given time, or leaves if there is nothing to stay for. */
  private async sleepOrLeave(until: number): Promise<void> {
    const now = performance.now();
    const isSoon = until - now <= HORIZON_SECONDS * 1000;
    const isIdle = this.inFlight.size === 0 && !this.queue.next;
    if (isIdle && (this.host.isCrowded() || (!isSoon && now - this.activeAt > LINGER_MS))) return this.leave();
    const rateWaitMs = this.queue.next ? this.rateLimiter.waitMs : 0;
    await this.wakeUp.wait(rateWaitMs > 0 ? rateWaitMs : isSoon ? until - now : Infinity);
  }
}
