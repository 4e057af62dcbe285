import { setTimeout as sleep } from "node:timers/promises";
import type { ConfigLife } from "@/lib/configuration/config-life";
import type { SendingConfig } from "@/lib/delivery/sending/sending-config";
import { isDatabaseUnavailable } from "@/lib/foundation/db/unavailable";
import { publicId } from "@/lib/foundation/ids/public-id";
import type { Services } from "@/lib/runtime/services";
import { ConcurrencyLimit, type Widener } from "../limits/concurrency-limit";
import { RateLimiter } from "../limits/rate-limiter";
import type { RequestBudget, Requester } from "../limits/request-budget";
import type { Traces } from "../recording/traces";
import { HORIZON_SECONDS, type DueDelivery } from "../sql/select-due";
import { deliver, isErasedWebhook, type LaneContext } from "./deliver";
import { DueQueue, type ReadOrder } from "./due-queue";
import { FreshConfig } from "./fresh-config";
import { type LaneFacts, type LaneState, laneState, nextChangeInMs } from "./lane-state";
import type { LaneStore } from "./lane-store";
import type { Lease } from "./lease";

/** An event for a lane that nobody holds takes three times as long to arrive. */
const LINGER_MS = 30_000;
/** Sent but not yet recorded: what a crash would repeat, beyond the requests in flight. */
const MAX_UNRECORDED = 256;
const READ_PER_SLOT = 16;

export interface LaneHost {
  services: Services;
  store: LaneStore;
  traces: Traces | null;
  budget: RequestBudget;
  widener: Widener<Lane>;
  configLife: ConfigLife;
  /** Whether the tenant has lanes that wait for a holder, so that an idle one shouldn't linger. */
  isCrowded(tenantId: string): boolean;
  /** The most that one lane may have queued. */
  queueShare(): number;
}

/** Sends for one webhook while its lease lasts. Whatever happens changes a fact and calls `advance`, which alone acts. */
export class Lane implements Requester, LaneContext {
  readonly tenantId: string;
  readonly takenAt = performance.now();
  readonly config: FreshConfig;
  /** The deliveries that are started and not yet recorded. Their promises never reject. */
  readonly inFlight = new Map<string, Promise<void>>();
  state: LaneState = "configuring";
  unrecordedFailures = 0;
  transformedBytes = 0;
  private readonly left = Promise.withResolvers<boolean>();
  private readonly queue = new DueQueue();
  private readonly limit = new ConcurrencyLimit();
  private readonly rateLimiter = new RateLimiter();
  /** Of those in flight, how many count against the limit. */
  private slotsTaken = 0;
  /** One statement of the lane's own is under way, or has failed and waits for the next poll. */
  private query: "none" | "running" | "failed" = "none";
  private timer: NodeJS.Timeout | undefined;
  private activeAt = performance.now();

  constructor(
    readonly lease: Lease,
    readonly host: LaneHost,
  ) {
    const { tenantId, webhookId } = lease.job.data;
    this.tenantId = tenantId;
    this.config = new FreshConfig(() => host.store.readConfig(webhookId), host.configLife);
  }

  /** Resolves once another holder may start requests, with false after a fault of ours. Some may still be in flight. */
  async untilLeft(): Promise<boolean> {
    const isSound = await this.left.promise;
    // So the rate limit holds across holders, with no stored state.
    if (this.rateLimiter.waitMs > 0) await sleep(this.rateLimiter.waitMs);
    return isSound;
  }

  /** There may be new work, or a request of an earlier holder may have ended. */
  wake(): void {
    if (this.config.lastRead?.handedOver.length) this.reloadConfig();
    this.queue.expectMore();
    this.advance();
  }

  /** The dispatcher's regular look, with the tenant's configuration version as of `askedAt`. */
  poll(version: string | undefined, askedAt: number): void {
    if (this.query === "failed") this.query = "none";
    if (!this.config.confirm(version, askedAt)) this.reloadConfig();
    this.advance();
  }

  leave(isSound = true): void {
    this.enter("leaving");
    this.left.resolve(isSound);
  }

  widen(): void {
    this.limit.widen();
    this.advance();
  }

  nextSize(): number | undefined {
    if (laneState(this.facts()) === "ready")
      return Math.max((this.queue.next as DueDelivery).size, this.transformedBytes);
    this.advance();
    return undefined;
  }

  startNext(release: () => void): void {
    const delivery = this.queue.shift() as DueDelivery;
    this.slotsTaken += 1;
    this.inFlight.set(delivery.id, this.send(delivery, release));
    this.advance();
  }

  advance(): void {
    const facts = this.facts();
    this.enter(laneState(facts));
    const config = this.config.lastRead as SendingConfig;
    switch (this.state) {
      case "configuring":
        return this.ask(() => this.readConfig());
      case "reading":
        return this.ask(() => this.read(config));
      case "ending":
        return this.ask(() => this.endWaiting(config));
      case "ready":
        return this.host.budget.ask(this);
      case "full":
        return void (this.limit.mayWiden && this.slots(config) < config.maxConcurrency && this.host.widener.add(this));
      case "waiting":
      case "idle":
        return this.rest(nextChangeInMs(facts));
      case "leaving":
        return this.leave();
    }
  }

  private enter(state: LaneState): void {
    if (this.state === "full" && state !== "full") this.host.widener.delete(this);
    clearTimeout(this.timer);
    this.state = state;
  }

  private facts(): LaneFacts {
    const config = this.config.peek();
    if (config && (config.status !== "ENABLED" || readOrder(config) !== this.queue.order)) this.queue.drop();
    const elsewhere = config?.handedOver.length ?? 0;
    const now = performance.now();
    return {
      isHeld: this.state !== "leaving" && this.lease.isHeld(),
      config,
      inFlight: this.inFlight.size + elsewhere,
      hasSlot:
        !!config &&
        this.slotsTaken < Math.min(this.slots(config), config.maxConcurrency - elsewhere) &&
        this.inFlight.size - this.slotsTaken < MAX_UNRECORDED,
      hasNext: !!this.queue.next,
      moreInMs: this.query === "running" ? 0 : this.queue.moreAt - now,
      probeInMs: !config || config.probeAt === null ? null : config.probeAt - now,
      rateSlotInMs: this.rateLimiter.waitMs,
    };
  }

  private slots({ maxConcurrency }: SendingConfig): number {
    return this.limit.within(maxConcurrency);
  }

  /** Sets an alarm for what it waits for, or leaves if there is nothing to stay for. */
  private rest(waitMs: number): void {
    const isSoon = waitMs <= HORIZON_SECONDS * 1000;
    const hasLingered = !isSoon && performance.now() - this.activeAt > LINGER_MS;
    if (this.state === "idle" && (hasLingered || this.host.isCrowded(this.tenantId))) this.leave();
    else if (isSoon) this.timer = setTimeout(() => this.advance(), Math.ceil(waitMs));
  }

  private ask(query: () => Promise<void>): void {
    if (this.query !== "none") return;
    this.query = "running";
    query().then(
      () => {
        this.query = "none";
        this.advance();
      },
      (err: unknown) => {
        this.query = "failed";
        this.queue.expectMore();
        if (isDatabaseUnavailable(err)) return;
        if (isErasedWebhook(err)) return this.leave();
        const webhookId = publicId("webhook", this.lease.job.data.webhookId);
        this.host.services.log.error({ err, webhookId }, "A lane failed");
        this.leave(false);
      },
    );
  }

  /** Meanwhile it goes on with what it has, while that is fresh. A failure comes up again once it isn't. */
  private reloadConfig(): void {
    this.readConfig().then(
      () => this.advance(),
      () => undefined,
    );
  }

  private async readConfig(): Promise<void> {
    await this.config.refresh();
    this.queue.expectMore();
  }

  private async read(config: SendingConfig): Promise<void> {
    const { store } = this.host;
    const order = readOrder(config);
    const limit = order === "probe" ? 1 : Math.min(READ_PER_SLOT * this.slots(config), this.host.queueShare());
    const request = { ...this.lease.job.data, limit, ordered: config.ordered, inFlight: this.inFlightIds(config) };
    this.queue.moreAt = Infinity;
    const rows = await (order === "probe" ? store.readProbe(request) : store.readDue(request));
    this.queue.order = order;
    this.queue.fill(rows, limit);
    // So what was published or replayed after an edit always goes out with that edit.
    if (rows[0] && rows[0].version !== this.config.lastRead?.version) this.config.invalidate();
  }

  private async endWaiting(config: SendingConfig): Promise<void> {
    this.queue.moreAt = Infinity;
    if (await this.host.store.endWaiting(this.lease.job, this.inFlightIds(config))) this.queue.expectMore();
  }

  private inFlightIds({ handedOver }: SendingConfig): string[] {
    return [...this.inFlight.keys(), ...handedOver];
  }

  private adjustLimits(error: string | null, startedAt: number): void {
    if (error === "response_timeout" || error === "connect_timeout") this.limit.halve(startedAt, "timeout");
    else if (error === "http_429") this.limit.halve(startedAt, "too many requests");
    else this.limit.answered(this.state === "full");
    this.rateLimiter.answered(error);
  }

  private async send(delivery: DueDelivery, release: () => void): Promise<void> {
    const startedAt = performance.now();
    const rateSlot = this.rateLimiter.takeSlot(this.config.lastRead?.rateLimitPerSecond ?? null);
    let hasSlot = true;
    const freeSlot = (): void => {
      if (!hasSlot) return;
      hasSlot = false;
      this.slotsTaken -= 1;
      release();
    };
    const isProbe = this.queue.order === "probe";
    if (isProbe) this.limit.restart();

    const dueAgainInMs = await deliver(this, delivery, isProbe, (outcome) => {
      if ("skipReason" in outcome) this.rateLimiter.giveBack(rateSlot);
      else this.adjustLimits(outcome.error, startedAt);
      // A failure keeps its slot until it is recorded, so that a fast-failing receiver can't outrun the breaker.
      if (outcome.error !== null) return;
      freeSlot();
      this.advance();
    });
    if (dueAgainInMs !== undefined) {
      if (this.queue.order !== "by time") this.queue.drop();
      this.queue.expectMore(dueAgainInMs);
    }
    freeSlot();
    this.inFlight.delete(delivery.id);
    this.activeAt = performance.now();
    this.advance();
  }
}

function readOrder({ probeAt, ordered }: SendingConfig): ReadOrder {
  if (probeAt !== null) return "probe";
  return ordered ? "in line" : "by time";
}
