import { performance } from "node:perf_hooks";
import { FairShare } from "@/lib/foundation/concurrency/fair-share";
import { INLINE_BYTES } from "../sql/select-due";
import type { Responsiveness } from "./responsiveness";
import { ADJUST_EVERY_MS, FIRST_WINDOW, TenantWindow, type Period } from "./tenant-window";

const MAX_REQUESTS = 1024;
const MAX_BYTES = 48 * 1024 * 1024;
/** The worker is shared when requests of two tenants start within this time. */
const SHARED_MS = 2000;
const NOTHING = { requests: 0, bytes: 0 };

export interface Requester {
  readonly tenantId: string;
  readonly responsiveness: Pick<Responsiveness, "isUnresponsive" | "trials">;
  /** Called when it is worth asking again. */
  resume(): void;
}

interface TenantRequests {
  requests: number;
  window: TenantWindow;
  /** In the order that they are served, each with the longest waiting first. */
  waiting: [withNoneInFlight: Set<Requester>, wantingMore: Set<Requester>, unresponsive: Set<Requester>];
}

/** Bounds the requests and the bytes that one worker has in flight. */
export class RequestBudget {
  private readonly requests = new FairShare(MAX_REQUESTS);
  private readonly bytes = new FairShare(MAX_BYTES);
  private readonly tenants = new Map<string, TenantRequests>();
  private readonly lanes = new WeakMap<Requester, { requests: number; bytes: number }>();
  private adjusting = false;
  private lastTenantId: string | undefined;
  private sharedUntil = 0;
  private answers = 0;

  /** Whether there is room for one more request. If not, a lane with none in flight is resumed when there may be. */
  admits(lane: Requester, payloadBytes: number): boolean {
    const { tenantId } = lane;
    const { isUnresponsive, trials } = lane.responsiveness;
    const tenant = this.tenants.get(tenantId);
    const own = this.lanes.get(lane) ?? NOTHING;
    // Each timeout costs a new connection, and holds room that the tenant's other webhooks could use.
    if (isUnresponsive && trials > 0 && tenant && tenant.requests >= FIRST_WINDOW) return false;
    // A lane's first request needs no share, so hanging receivers can't shut out a healthy one. Lanes are bounded too.
    const hasShare =
      (own.requests === 0 || this.requests.allows(tenantId, own.requests)) &&
      (countedBytes(payloadBytes) === 0 || this.bytes.allows(tenantId, own.bytes));
    if (hasShare && (!tenant || tenant.requests + 1 <= tenant.window.size)) return true;

    const { waiting, window } = this.requestsOf(tenantId);
    waiting[isUnresponsive ? 2 : own.requests > 0 ? 1 : 0].add(lane);
    if (hasShare) this.adjustSoon(window);
    return false;
  }

  /** Room for one request, as the function that gives it back; or null. */
  take(lane: Requester, payloadBytes: number): ((timedOut: boolean) => void) | null {
    if (!this.admits(lane, payloadBytes)) return null;
    const { tenantId } = lane;
    const tenant = this.requestsOf(tenantId);
    const own = this.lanes.get(lane) ?? { ...NOTHING };
    const bytes = countedBytes(payloadBytes);
    const count = (sign: 1 | -1): void => {
      tenant.requests += sign;
      own.requests += sign;
      own.bytes += sign * bytes;
      this.requests.take(tenantId, sign);
      if (bytes > 0) this.bytes.take(tenantId, sign * bytes);
    };
    if (tenantId !== (this.lastTenantId ?? tenantId)) this.sharedUntil = performance.now() + SHARED_MS;
    this.lastTenantId = tenantId;
    this.lanes.set(lane, own);
    count(1);
    const startedIn = tenant.window.started();
    return (timedOut) => {
      count(-1);
      tenant.window.ended(startedIn, timedOut);
      if (!timedOut) this.answers += 1;
      if (!resumeNext(tenant) && tenant.requests === 0) this.tenants.delete(tenantId);
    };
  }

  /** The lane is leaving, so it mustn't be offered room. */
  forget(lane: Requester): void {
    const tenant = this.tenants.get(lane.tenantId);
    for (const lanes of tenant?.waiting ?? []) lanes.delete(lane);
    if (tenant?.requests === 0 && !resumeNext(tenant)) this.tenants.delete(lane.tenantId);
  }

  private requestsOf(tenantId: string): TenantRequests {
    let tenant = this.tenants.get(tenantId);
    if (!tenant) {
      tenant = { requests: 0, window: new TenantWindow(), waiting: [new Set(), new Set(), new Set()] };
      this.tenants.set(tenantId, tenant);
    }
    return tenant;
  }

  private adjustSoon(window: TenantWindow): void {
    window.wasFull = true;
    if (this.adjusting) return;
    this.adjusting = true;
    const since = performance.eventLoopUtilization();
    setTimeout(() => {
      this.adjusting = false;
      const { idle, active } = performance.eventLoopUtilization(since);
      const isShared = performance.now() < this.sharedUntil;
      const period = { elapsedMs: idle + active, idleMs: idle, isShared, allAnswers: this.answers };
      for (const tenant of this.tenants.values()) adjust(tenant, period);
      this.answers = 0;
    }, ADJUST_EVERY_MS);
  }
}

function adjust(tenant: TenantRequests, period: Period): void {
  const { window } = tenant;
  const { wasFull } = window;
  window.adjust(period);
  // One more than fit, so that a window which is still too small says so again.
  if (wasFull) for (let room = Math.max(0, window.size - tenant.requests); room >= 0 && resumeNext(tenant); room--);
}

/** Small payloads are bounded by the number of requests alone. */
function countedBytes(payloadBytes: number): number {
  return payloadBytes > INLINE_BYTES ? payloadBytes : 0;
}

function resumeNext({ waiting }: TenantRequests): boolean {
  for (const lanes of waiting) {
    for (const next of lanes) {
      lanes.delete(next);
      next.resume();
      return true;
    }
  }
  return false;
}
