import type { AttemptResult } from "@/lib/delivery/sending/send-attempt";
import type { SendingConfig } from "@/lib/delivery/sending/sending-config";
import { toStoredExecution, type StoredExecution } from "@/lib/delivery/sending/stored-execution";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { STATUS, STATUS_AFTER } from "@/lib/wire/delivery-status";
import type { HealthEvent } from "@/lib/wire/receiver-health";
import type { RetrySettings } from "@/lib/wire/retry-policies";
import { judge, judgeReceiver } from "@/lib/wire/verdict";
import type { DueDelivery } from "../sql/select-due";

type Kept =
  | "attempt"
  | "urlId"
  | "urlSuffix"
  | "profileRef"
  | "requestBody"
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
  /** Absent if it says nothing new of the receiver. */
  healthEvent: HealthEvent | undefined;
  changesHealth: boolean;
  /** Its lane waits for it to be recorded. */
  isAwaited: boolean;
  executionId: string;
  requestHeaders: string | undefined;
  refreshedMembers: string | undefined;
  responseHeaders: string | undefined;
  earlierExecutions: string | undefined;
  /** Set if it was skipped. Then nothing is stored of its execution, and its attempt isn't counted. */
  skipReason?: string;
}

interface Circumstances {
  jobId: string;
  /** It may be newer than the configuration that the request was made with. */
  retry: RetrySettings;
  isProbe: boolean;
  isKnownHealthy: boolean;
}

export function outcomeOf(
  keyring: Keyring,
  config: SendingConfig,
  delivery: DueDelivery,
  result: AttemptResult,
  { jobId, retry, isProbe, isKnownHealthy }: Circumstances,
): Outcome {
  const last = toStoredExecution(keyring, result.last);
  const { attempt, statusCode, error } = last;
  const answered = {
    profile: config.profile,
    retry,
    attemptInSchedule: attempt - delivery.attemptsBeforeReplay,
    statusCode,
    error,
    retryAfter: result.retryAfter,
    now: new Date(),
  };
  const verdict = judge(answered);

  let healthEvent: HealthEvent | undefined;
  if (error === null) {
    const { olderSecretId = null } = result;
    if (!isKnownHealthy || olderSecretId) healthEvent = { kind: "success", isProbe, olderSecretId };
  } else if (last.requestHeaders || error === "secret_unreadable") {
    healthEvent = { kind: "failure", isProbe, error, eventType: delivery.type, ...judgeReceiver(answered, verdict) };
  }

  return {
    id: delivery.id,
    webhookId: config.id,
    jobId,
    attempt,
    status: STATUS_AFTER[verdict.kind],
    waitMs: verdict.kind === "retry" ? verdict.waitMs : undefined,
    healthEvent,
    changesHealth: !!healthEvent,
    isAwaited: config.ordered || error !== null || !!healthEvent,
    executionId: last.id,
    urlId: last.urlId,
    urlSuffix: last.urlSuffix,
    profileRef: last.profileRef,
    requestHeaders: last.requestHeaders,
    requestBody: last.requestBody,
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

export function skipOf(config: SendingConfig, delivery: DueDelivery, skipReason: string, jobId: string): Outcome {
  const { id, webhookId, attempts } = delivery;
  const skip = { id, webhookId, jobId, attempt: attempts + 1, status: STATUS.SKIPPED, skipReason, error: null };
  return { ...skip, changesHealth: false, isAwaited: config.ordered } as Outcome;
}
