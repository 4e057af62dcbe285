import { unanswered, type Exchange } from "@/lib/egress/exchange";

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

function answer(statusCode: number, body: object, durationMs: number): Exchange {
  const headers = { "content-type": "application/json", server: "made-up-receiver" };
  return { statusCode, headers, body: Buffer.from(JSON.stringify(body)), durationMs, error: null, errorDetail: null };
}

const FAULTS = {
  maintenance: (ms) => answer(503, { error: "The database is down for maintenance." }, ms * 3),
  throttled: (ms) => answer(429, { error: "Too many requests." }, ms / 3),
  gateway: (ms) => answer(502, { error: "Bad gateway." }, ms * 2),
  crash: (ms) => answer(500, { error: "Something went wrong." }, ms),
  refused: (ms) => unanswered({ error: "connection_refused", errorDetail: "Nothing listens on that port." }, ms / 5),
  reset: (ms) =>
    unanswered({ error: "connection_reset", errorDetail: "The connection was closed without an answer." }, ms),
  expired: (ms) => unanswered({ error: "tls_failure", errorDetail: "The certificate has expired." }, ms / 5),
} satisfies Record<string, (latencyMs: number) => Exchange>;

const HICCUPS = [FAULTS.gateway, FAULTS.gateway, FAULTS.crash, FAULTS.reset];
const HICCUP_RATE = 0.008;

export interface Receiver {
  latencyMs: number;
  /** Counted back from the demo's start. One without an end goes on. */
  outages?: { fromHoursAgo: number; toHoursAgo?: number; fault: keyof typeof FAULTS }[];
}

/** What a made-up receiver answers, `msAgo` before the demo's start. The past and the present both ask this. */
export function answerOf({ latencyMs, outages = [] }: Receiver, msAgo: number): Exchange {
  const ms = latencyMs * (0.6 + Math.random() * 0.5 + Math.random() ** 8 * 3);
  const outage = outages.find(
    ({ fromHoursAgo, toHoursAgo = -Infinity }) => msAgo <= fromHoursAgo * HOUR_MS && msAgo > toHoursAgo * HOUR_MS,
  );
  if (outage) return FAULTS[outage.fault](ms);
  const hiccup = msAgo > 0 && HICCUPS[Math.floor((Math.random() / HICCUP_RATE) * HICCUPS.length)];
  return hiccup ? hiccup(ms) : answer(200, { received: true }, ms);
}
