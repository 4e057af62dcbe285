import { INLINE_BYTES } from "../sql/select-due";
import { FairShare } from "@/lib/capacity/fair-share";

const MOST_REQUESTS = 2048;
const MOST_BYTES = 64 * 1024 * 1024;

export interface Flyer {
  readonly tenantId: string;
  /** Called when it is worth asking again. */
  nudge(): void;
}

/** Bounds the requests and the bytes that one worker has in flight. */
export class FlightBudget {
  private readonly requests = new FairShare(MOST_REQUESTS);
  private readonly bytes = new FairShare(MOST_BYTES);
  private readonly inFlight = new WeakMap<Flyer, { requests: number; bytes: number }>();
  private readonly refused = new Set<Flyer>();

  /** Room for one request, as the function that gives it back; or null. */
  take(lane: Flyer, payloadBytes: number): (() => void) | null {
    const own = this.inFlight.get(lane) ?? { requests: 0, bytes: 0 };
    // Small payloads are bounded by the number of requests alone.
    const bytes = payloadBytes > INLINE_BYTES ? payloadBytes : 0;
    // A lane's first request needs no room, so hanging receivers can't shut out a healthy one. Lanes are bounded too.
    const hasRoom = own.requests === 0 || this.requests.allows(lane.tenantId, own.requests);
    if (!hasRoom || (bytes > 0 && !this.bytes.allows(lane.tenantId, own.bytes))) {
      this.refused.add(lane);
      return null;
    }

    const count = (sign: 1 | -1): void => {
      own.requests += sign;
      own.bytes += sign * bytes;
      this.requests.take(lane.tenantId, sign);
      this.bytes.take(lane.tenantId, sign * bytes);
    };
    this.inFlight.set(lane, own);
    this.refused.delete(lane);
    count(1);
    return () => {
      count(-1);
      const [longestRefused] = this.refused;
      if (longestRefused && this.refused.delete(longestRefused)) longestRefused.nudge();
    };
  }
}
