import { NETWORK_ERRORS } from "./delivery-errors";
import type { Profile } from "./profiles/profile";
import type { Failure } from "./receiver-health";
import { nextWaitMs, type RetrySettings } from "./retry-policies";

export interface Answered {
  profile: Profile;
  retry: RetrySettings;
  /** 1 for the first attempt since the delivery was made or last replayed. */
  attemptInSchedule: number;
  statusCode: number | null;
  error: string | null;
  retryAfter: string | undefined;
  now: Date;
  random?: () => number;
}

export type Verdict =
  { kind: "success" } | { kind: "retry"; waitMs: number } | { kind: "dead"; disablesWebhook: boolean };

const NEVER_RETRIED = new Set<string | null>([
  "body_too_large",
  "endpoint_unavailable",
  "schema_mismatch",
  "transform_failed",
]);
const TOKEN_ERRORS = new Set<string | null>(["token_refused", "token_unavailable"]);
const MAY_ASK_FOR_TIME = new Set<number | null>([429, 502, 503, 504]);
const MAX_RETRY_AFTER_MS = 6 * 3_600_000;

/** What becomes of a delivery after an attempt. */
export function judge(outcome: Answered): Verdict {
  const { statusCode, error } = outcome;
  const { finalStatuses, finalErrors, disablesWhenGone, yieldsToReceiver } = outcome.profile;
  if (statusCode !== null && errorForStatus(statusCode) === null) return { kind: "success" };
  if (NEVER_RETRIED.has(error)) return { kind: "dead", disablesWebhook: false };
  const isFinal = statusCode === null ? finalErrors.includes(error ?? "") : finalStatuses.includes(statusCode);
  if (isFinal) return { kind: "dead", disablesWebhook: disablesWhenGone && statusCode === 410 };

  const scheduledMs = nextWaitMs(outcome.retry, outcome.attemptInSchedule, outcome.random ?? Math.random);
  if (scheduledMs === null) return { kind: "dead", disablesWebhook: false };

  const mayAskForTime = yieldsToReceiver && MAY_ASK_FOR_TIME.has(statusCode);
  const askedMs = mayAskForTime ? retryAfterMs(outcome) : 0;
  return { kind: "retry", waitMs: Math.max(scheduledMs, Math.min(askedMs, MAX_RETRY_AFTER_MS)) };
}

/** What a failed attempt says of its receiver. */
export function judgeReceiver(outcome: Answered, verdict: Verdict): Pick<Failure, "meaning" | "holdOffMs"> {
  const { statusCode, error } = outcome;
  const { yieldsToReceiver } = outcome.profile;
  // Only a 429 speaks of the whole receiver. A 5xx may be about one event.
  const holdOffMs = yieldsToReceiver && statusCode === 429 ? Math.max(0, retryAfterMs(outcome)) : 0;
  if (error === "secret_unreadable") return { meaning: "unsendable", holdOffMs };
  if (verdict.kind === "dead" && verdict.disablesWebhook) return { meaning: "gone", holdOffMs };
  return { meaning: yieldsToReceiver && isOutage(error) ? "down" : "refused", holdOffMs };
}

export function errorForStatus(statusCode: number): string | null {
  if (statusCode >= 200 && statusCode < 300) return null;
  return statusCode >= 300 && statusCode < 400 ? "redirect_refused" : `http_${statusCode}`;
}

/** Whether an attempt that made no request still tells of the webhook's health: any other event would have met the same. */
export function stopsEveryRequest(error: string): boolean {
  return error === "secret_unreadable" || isOutage(error);
}

/** Whether the breaker counts this error: the receiver or the way to it is down, rather than refusing one request. */
export function isOutage(error: string | null): boolean {
  if (TOKEN_ERRORS.has(error)) return true;
  return error !== null && (NETWORK_ERRORS.some((code) => code === error) || /^http_5\d\d$/.test(error));
}

/** Seconds or an HTTP date (RFC 9110, 10.2.3). Anything else asks for nothing. */
function retryAfterMs({ retryAfter = "", now }: Answered): number {
  const text = retryAfter.trim();
  // Rate limiters send fractions, and a proxy may add the header a second time.
  if (/^\d+(\.\d+)?(, *\d+(\.\d+)?)*$/.test(text)) return Math.ceil(Math.max(...text.split(",").map(Number)) * 1000);
  if (!/^(Mon|Tue|Wed|Thu|Fri|Sat|Sun).* \d\d:\d\d:\d\d /i.test(text)) return 0;
  // The asctime form names no zone, and Date.parse would take it for local time.
  const time = Date.parse(/:\d\d \d{4}$/.test(text) ? `${text} GMT` : text);
  return Number.isNaN(time) ? 0 : time - now.getTime();
}
