import type { AttemptResult } from "@/lib/delivery/sending/send-attempt";
import type { SendingConfig } from "@/lib/delivery/sending/sending-config";
import { toStoredExecution, type StoredExecution } from "@/lib/delivery/sending/stored-execution";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { STATUS_AFTER } from "@/lib/wire/delivery-status";
import { PROFILES } from "@/lib/wire/profiles";
import type { RetrySettings } from "@/lib/wire/retry-policies";
import { isOutage, judge } from "@/lib/wire/verdict";
import type { DueDelivery } from "../sql/select-due";

type Kept =
  | "attempt"
  | "urlId"
  | "urlSuffix"
  | "statusCode"
  | "responseBody"
  | "sealedResponse"
  | "durationMs"
  | "error"
  | "errorDetail"
  | "startedAt";

/** An attempt and its deciding execution, flat and with its JSON as text: hundreds wait for the recorder at a time. */
export interface Outcome extends Pick<StoredExecution, Kept> {
  /** The delivery's. */
  id: string;
  webhookId: string;
  jobId: string;
  status: number;
  /** Until the retry, if there is one. */
  waitMs: number | undefined;
  /** Whether the breaker counts it. */
  outage: boolean;
  probe: boolean;
  olderSecretId: string | undefined;
  disablesWebhook: boolean;
  /** Its lane keeps the slot until it is recorded. */
  isAwaited: boolean;
  /** Its retry holds up an ordered webhook. */
  blocksOrderedWebhook: boolean;
  executionId: string;
  /** Absent if no request was tried, so that the outcome says nothing of the receiver. */
  requestHeaders: string | undefined;
  refreshedMembers: string | undefined;
  responseHeaders: string | undefined;
  earlierExecutions: string | undefined;
}

/** `retry` may be newer than `config`, which the request was made with. */
export function outcomeOf(
  keyring: Keyring,
  jobId: string,
  config: SendingConfig,
  delivery: DueDelivery,
  result: AttemptResult,
  retry: RetrySettings,
): Outcome {
  const last = toStoredExecution(keyring, result.last);
  const { attempt, statusCode, error } = last;
  const verdict = judge({
    profile: config.profile,
    retry,
    attemptInSchedule: attempt - delivery.attemptsBeforeReplay,
    statusCode,
    error,
    retryAfter: result.retryAfter,
    now: new Date(),
  });
  return {
    id: delivery.id,
    webhookId: config.id,
    jobId,
    attempt,
    status: STATUS_AFTER[verdict.kind],
    waitMs: verdict.kind === "retry" ? verdict.waitMs : undefined,
    outage: PROFILES[config.profile].yieldsToReceiver && isOutage(error),
    probe: config.probeInMs !== null,
    olderSecretId: result.olderSecretId,
    disablesWebhook: verdict.kind === "dead" && verdict.disablesWebhook,
    isAwaited: config.ordered || error !== null,
    blocksOrderedWebhook: config.ordered && verdict.kind === "retry",
    executionId: last.id,
    urlId: last.urlId,
    urlSuffix: last.urlSuffix,
    requestHeaders: last.requestHeaders,
    refreshedMembers: JSON.stringify(last.refreshedMembers),
    statusCode,
    responseHeaders: last.responseHeaders,
    responseBody: last.responseBody,
    sealedResponse: last.sealedResponse,
    durationMs: last.durationMs,
    error,
    errorDetail: last.errorDetail,
    startedAt: last.startedAt,
    earlierExecutions: JSON.stringify(result.earlier?.map((execution) => toStoredExecution(keyring, execution))),
  };
}
