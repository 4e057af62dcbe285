import { performance } from "node:perf_hooks";
import { FairShare } from "@/lib/foundation/concurrency/fair-share";
import { INLINE_BYTES } from "../sql/select-due";
import type { Silence } from "./silence";
import { ADJUST_EVERY_MS, FIRST_WINDOW, TenantWindow, type Period } from "./tenant-window";

const MOST_REQUESTS = 1024;
const MOST_BYTES = 48 * 1024 * 1024;
/** Tenants are company for each other when their requests start within this time. */
const COMPANY_MS = 2000;
const NOTHING = { requests: 0, bytes: 0 };

export interface Flyer {
  readonly tenantId: string;
  readonly silence: Pick<Silence, "isSilent" | "trials">;
  /** Called when it is worth asking again. */
  nudge(): void;
}

interface TenantFlights {
  requests: number;
  window: TenantWindow;
  /** In the order that they are served, each with the longest waiting first. */
  waiting: [grounded: Set<Flyer>, wantingMore: Set<Flyer>, silent: Set<Flyer>];
}

/** Bounds the requests and the bytes that one worker has in flight. */
export class FlightBudget {
  private readonly requests = new FairShare(MOST_REQUESTS);
  private readonly bytes = new FairShare(MOST_BYTES);
  private readonly tenants = new Map<string, TenantFlights>();
  private readonly lanes = new WeakMap<Flyer, { requests: number; bytes: number }>();
  private adjusting = false;
  private lastTenantId: string | undefined;
  private companyUntil = 0;
  private answers = 0;

  /** Whether there is room for one more request. If not, a lane with none in flight is nudged when there may be. */
  admits(lane: Flyer, payloadBytes: number): boolean {
    const { tenantId } = lane;
    const { isSilent, trials } = lane.silence;
    const tenant = this.tenants.get(tenantId);
    const own = this.lanes.get(lane) ?? NOTHING;
    // Each timeout costs a new connection, and holds room that the tenant's other webhooks could use.
    if (isSilent && trials > 0 && tenant && tenant.requests >= FIRST_WINDOW) return false;
    // A lane's first request needs no share, so hanging receivers can't shut out a healthy one. Lanes are bounded too.
    const hasShare =
      (own.requests === 0 || this.requests.allows(tenantId, own.requests)) &&
      (countedBytes(payloadBytes) === 0 || this.bytes.allows(tenantId, own.bytes));
    if (hasShare && (!tenant || tenant.requests + 1 <= tenant.window.size)) return true;

    const { waiting, window } = this.flightsOf(tenantId);
    waiting[isSilent ? 2 : own.requests > 0 ? 1 : 0].add(lane);
    if (hasShare) this.adjustSoon(window);
    return false;
  }

  /** Room for one request, as the function that gives it back; or null. */
  take(lane: Flyer, payloadBytes: number): ((timedOut: boolean) => void) | null {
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
    if (tenantId !== (this.lastTenantId ?? tenantId)) this.companyUntil = performance.now() + COMPANY_MS;
    this.lastTenantId = tenantId;
    this.lanes.set(lane, own);
    count(1);
    const startedIn = tenant.window.started();
    return (timedOut) => {
      count(-1);
      tenant.window.landed(startedIn, timedOut);
      if (!timedOut) this.answers += 1;
      if (!nudgeNext(tenant) && tenant.requests === 0) this.tenants.delete(tenantId);
    };
  }

  /** The lane is leaving, so a nudge would be wasted on it. */
  forget(lane: Flyer): void {
    const tenant = this.tenants.get(lane.tenantId);
    for (const lanes of tenant?.waiting ?? []) lanes.delete(lane);
    if (tenant?.requests === 0 && !nudgeNext(tenant)) this.tenants.delete(lane.tenantId);
  }

  private flightsOf(tenantId: string): TenantFlights {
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
      const hasCompany = performance.now() < this.companyUntil;
      const period = { elapsedMs: idle + active, idleMs: idle, hasCompany, allAnswers: this.answers };
      for (const tenant of this.tenants.values()) adjust(tenant, period);
      this.answers = 0;
    }, ADJUST_EVERY_MS);
  }
}

function adjust(tenant: TenantFlights, period: Period): void {
  const { window } = tenant;
  const { wasFull } = window;
  window.adjust(period);
  // One more than fit, so that a window which is still too small says so again.
  if (wasFull) for (let room = Math.max(0, window.size - tenant.requests); room >= 0 && nudgeNext(tenant); room--);
}

/** Small payloads are bounded by the number of requests alone. */
function countedBytes(payloadBytes: number): number {
  return payloadBytes > INLINE_BYTES ? payloadBytes : 0;
}

function nudgeNext({ waiting }: TenantFlights): boolean {
  for (const lanes of waiting) {
    for (const next of lanes) {
      lanes.delete(next);
      next.nudge();
      return true;
    }
  }
  return false;
}
