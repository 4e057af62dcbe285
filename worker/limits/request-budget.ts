import { FairShare } from "@/lib/foundation/concurrency/fair-share";
import { availableMemory } from "@/lib/foundation/memory";
import { INLINE_BYTES } from "../sql/select-due";

const MEMORY = availableMemory();
// A payload is in memory several times over, and its copies are freed late.
const MAX_BYTES = Math.max(16 * 1024 * 1024, MEMORY / 512);

/**
 * Each answer costs the thread as much as its request did. So this also bounds how long a turn of the event loop takes,
 * and with it what a tenant waits for its turn, however much is in flight.
 */
const STARTS_PER_TURN = 64;

/** A request and its connection hold about 64 KiB and a file. All of them may have an eighth of the memory, and half of the files. */
function maxRequests(): number {
  // Or the report looks up the name of every socket's peer.
  Object.assign(process.report, { excludeNetwork: true });
  const { userLimits } = process.report.getReport() as { userLimits?: { open_files: { soft: number | string } } };
  return Math.floor(Math.min(MEMORY / 8 / 65_536, Number(userLimits?.open_files.soft) / 2 || Infinity));
}

export interface Requester {
  readonly tenantId: string;
  /** Of the payload that it would send now, if any. */
  nextSize(): number | undefined;
  /** It calls `release` when that request is over. */
  startNext(release: () => void): void;
}

/** The requests and bytes that one worker has in flight. Tenants take turns at it, and so do each tenant's lanes. */
export class RequestBudget {
  private readonly requests: FairShare;
  private readonly bytes: FairShare;
  private readonly held = new WeakMap<Requester, { requests: number; bytes: number }>();
  /** By tenant: the lanes that wait for their turn, and those that wait for room. */
  private readonly asking = new Map<string, Set<Requester>>();
  private readonly refused = new Map<string, Set<Requester>>();
  private isScheduled = false;

  constructor({ requests = maxRequests(), bytes = MAX_BYTES } = {}) {
    this.requests = new FairShare(requests);
    this.bytes = new FairShare(bytes);
  }

  /** Asks for one request. A lane that was refused gets another turn when a request of its tenant ends, or if it asks again. */
  ask(lane: Requester): void {
    joinLine(this.asking, lane);
    if (this.isScheduled) return;
    this.isScheduled = true;
    setImmediate(() => this.grant());
  }

  private grant(): void {
    for (let starts = 0; starts < STARTS_PER_TURN && this.asking.size > 0;) {
      const [tenantId = ""] = this.asking.keys();
      const lane = leaveLine(this.asking, tenantId) as Requester;
      const size = lane.nextSize();
      if (size === undefined) this.offerRoom(tenantId);
      else if (this.start(lane, size > INLINE_BYTES ? size : 0)) starts += 1;
      else joinLine(this.refused, lane);
    }
    this.isScheduled = this.asking.size > 0;
    if (this.isScheduled) setImmediate(() => this.grant());
  }

  private start(lane: Requester, bytes: number): boolean {
    const { tenantId } = lane;
    const held = this.held.get(lane) ?? { requests: 0, bytes: 0 };
    // A lane's first request needs no share, so a tenant's hanging receivers can't shut out its sound ones.
    if (held.requests > 0 && !this.requests.allows(tenantId, held.requests)) return false;
    if (bytes > 0 && !this.bytes.allows(tenantId, held.bytes)) return false;

    const count = (sign: 1 | -1): void => {
      held.requests += sign;
      held.bytes += sign * bytes;
      this.requests.take(tenantId, sign);
      if (bytes > 0) this.bytes.take(tenantId, sign * bytes);
    };
    this.held.set(lane, held);
    count(1);
    lane.startNext(() => {
      count(-1);
      this.offerRoom(tenantId);
    });
    return true;
  }

  private offerRoom(tenantId: string): void {
    const lane = leaveLine(this.refused, tenantId);
    if (lane) this.ask(lane);
  }
}

function joinLine(lines: Map<string, Set<Requester>>, lane: Requester): void {
  lines.set(lane.tenantId, (lines.get(lane.tenantId) ?? new Set()).add(lane));
}

/** The tenant's first lane. The tenant goes behind the others. */
function leaveLine(lines: Map<string, Set<Requester>>, tenantId: string): Requester | undefined {
  const line = lines.get(tenantId);
  const [lane] = line ?? [];
  if (!line || !lane) return undefined;
  line.delete(lane);
  lines.delete(tenantId);
  if (line.size > 0) lines.set(tenantId, line);
  return lane;
}
