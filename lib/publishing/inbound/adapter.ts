import { hash, timingSafeEqual } from "node:crypto";
import type { Answer } from "@/lib/foundation/http/json-response";
import { OUTCOMES, type RequestOutcome } from "@/lib/publishing/sources/request-outcomes";
import type { Services } from "@/lib/runtime/services";
import { unixSeconds } from "@/lib/wire/profiles/placeholders";
import { TOLERANCE_SECONDS } from "@/lib/wire/verify";
import type { InboundSource } from "./find-source-at";
import type { InboundEvent } from "./inbound-events";

export interface InboundRequest {
  method: string;
  /** The path and query, as they arrived. */
  target: string;
  query: URLSearchParams;
  /** Empty for a header that is absent. */
  header: (name: string) => string;
  body: Buffer;
}

interface AdapterContext<Credentials> {
  services: Services;
  source: InboundSource;
  credentials: Credentials;
}

export type Reception =
  /** `undo` frees what verifying used up, so that a request that was told to come back may. */
  | { events: Iterable<InboundEvent>; undo?: () => Promise<unknown> }
  /** It verified, but holds only this many events that came from here. */
  | { known: number }
  /** A step of the provider's protocol that carries no events. It is listed only if it has an outcome. */
  | { answer: Answer; outcome?: RequestOutcome };

export interface Adapter<Credentials = object> {
  methods: readonly ("GET" | "POST")[];
  /** The body that the provider expects with its 200. Without it, a JSON summary. */
  acknowledgement?: { contentType: string; body: string };
  /** Verifies the request or throws a `Refusal`. Once it has verified, nothing in a provider's body may refuse it. */
  receive(request: InboundRequest, context: AdapterContext<Credentials>): Reception | Promise<Reception>;
}

export class Refusal extends Error {
  constructor(
    readonly outcome: RequestOutcome,
    readonly headers: Record<string, string> = {},
  ) {
    super(OUTCOMES[outcome].explanation);
  }
}

/** In constant time. Comparing digests keeps the length of a password hidden too. */
export function isSame(offered: string | Buffer, expected: string | Buffer): boolean {
  return timingSafeEqual(hash("sha256", offered, "buffer"), hash("sha256", expected, "buffer"));
}

export function requireSignature(header: string): string {
  if (header === "") throw new Refusal("missing_signature");
  return header;
}

export function requireFresh(timestamp: string): void {
  if (!/^\d+$/.test(timestamp)) throw new Refusal("bad_timestamp");
  if (Math.abs(unixSeconds(new Date()) - Number(timestamp)) > TOLERANCE_SECONDS) throw new Refusal("stale_timestamp");
}
