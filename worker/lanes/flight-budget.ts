import { performance } from "node:perf_hooks";
import { FairShare } from "@/lib/capacity/fair-share";
import { INLINE_BYTES } from "../sql/select-due";

const MOST_REQUESTS = 1024;
const MOST_BYTES = 48 * 1024 * 1024;

// Once the CPU is what limits sending, more requests in flight only cost memory and handshakes, each of which stalls the
// worker for a millisecond or two. So a tenant's window starts small, and grows only with time that the worker spent
// idle while the window held something back.
const FIRST_WINDOW = 64;
const IDLE_MS_PER_SLOT = 8;
const GROW_EVERY_MS = 10;

const NOTHING = { requests: 0, bytes: 0 };

export interface Flyer {
  readonly tenantId: string;
  /** The last of its requests to end did so by timing out. */
  readonly isSilent: boolean;
  /** Called when it is worth asking again. */
  nudge(): void;
}

interface TenantFlights {
  requests: number;
  window: number;
  windowWasFull: boolean;
  /** Longest waiting first. Lanes with nothing in flight go before the others. */
  grounded: Set<Flyer>;
  wantingMore: Set<Flyer>;
}

/** Bounds the requests and the bytes that one worker has in flight. */
export class FlightBudget {
  private readonly requests = new FairShare(MOST_REQUESTS);
  private readonly bytes = new FairShare(MOST_BYTES);
  private readonly tenants = new Map<string, TenantFlights>();
  private readonly lanes = new WeakMap<Flyer, { requests: number; bytes: number }>();
  private growing = false;

  /** Whether there is room for one more request. If not, a lane with none in flight is nudged when there may be. */
  admits(lane: Flyer, payloadBytes: number): boolean {
    const { tenantId } = lane;
    const tenant = this.tenants.get(tenantId);
    const own = this.lanes.get(lane) ?? NOTHING;
    // Each timeout costs a new connection, and holds room that the tenant's other webhooks could use.
    if (lane.isSilent && own.requests > 0 && tenant && tenant.requests >= FIRST_WINDOW) return false;
    // A lane's first request needs no share, so hanging receivers can't shut out a healthy one. Lanes are bounded too.
    const hasShare =
      (own.requests === 0 || this.requests.allows(tenantId, own.requests)) &&
      (countedBytes(payloadBytes) === 0 || this.bytes.allows(tenantId, own.bytes));
    if (hasShare && (!tenant || tenant.requests + 1 <= tenant.window)) return true;
    const waitsIn = this.flightsOf(tenantId);
    (own.requests === 0 ? waitsIn.grounded : waitsIn.wantingMore).add(lane);
    if (hasShare) this.growSoon(waitsIn);
    return false;
  }

  /** Room for one request, as the function that gives it back; or null. */
  take(lane: Flyer, payloadBytes: number): (() => void) | null {
    if (!this.admits(lane, payloadBytes)) return null;
    const { tenantId } = lane;
    const tenant = this.flightsOf(tenantId);
    const own = this.lanes.get(lane) ?? { ...NOTHING };
    const bytes = countedBytes(payloadBytes);
    const count = (sign: 1 | -1): void => {
      tenant.requests += sign;
      own.requests += sign;
      own.bytes += sign * bytes;
      this.requests.take(tenantId, sign);
      if (bytes > 0) this.bytes.take(tenantId, sign * bytes);
    };
    this.lanes.set(lane, own);
    count(1);
    return () => {
      count(-1);
      if (!nudgeNext(tenant) && tenant.requests === 0) this.tenants.delete(tenantId);
    };
  }

  /** The lane is leaving, so a nudge would be wasted on it. */
  forget(lane: Flyer): void {
    const tenant = this.tenants.get(lane.tenantId);
    tenant?.grounded.delete(lane);
    tenant?.wantingMore.delete(lane);
    if (tenant?.requests === 0 && !nudgeNext(tenant)) this.tenants.delete(lane.tenantId);
  }

  private flightsOf(tenantId: string): TenantFlights {
    let tenant = this.tenants.get(tenantId);
    if (!tenant) {
      tenant = { requests: 0, window: FIRST_WINDOW, windowWasFull: false, grounded: new Set(), wantingMore: new Set() };
      this.tenants.set(tenantId, tenant);
    }
    return tenant;
  }

  private growSoon(tenant: TenantFlights): void {
    tenant.windowWasFull = true;
    if (this.growing) return;
    this.growing = true;
    const idleBefore = performance.nodeTiming.idleTime;
    setTimeout(() => {
      this.growing = false;
      this.grow((performance.nodeTiming.idleTime - idleBefore) / IDLE_MS_PER_SLOT);
    }, GROW_EVERY_MS);
  }

  private grow(slots: number): void {
    for (const tenant of this.tenants.values()) {
      if (!tenant.windowWasFull) continue;
      tenant.windowWasFull = false;
      tenant.window += slots;
      // One more than fit, so that a window which is still too small says so again.
      for (let room = tenant.window - tenant.requests; room >= 0 && nudgeNext(tenant); room--);
    }
  }
}

/** Small payloads are bounded by the number of requests alone. */
function countedBytes(payloadBytes: number): number {
  return payloadBytes > INLINE_BYTES ? payloadBytes : 0;
}

function nudgeNext({ grounded, wantingMore }: TenantFlights): boolean {
  const waiting = grounded.size > 0 ? grounded : wantingMore;
  const [next] = waiting;
  if (!next) return false;
  waiting.delete(next);
  next.nudge();
  return true;
}
