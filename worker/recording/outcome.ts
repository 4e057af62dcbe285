import type { Skip } from "@/lib/delivery/sending/prepare-attempt";
import type { AttemptResult } from "@/lib/delivery/sending/attempt";
import type { SendingConfig } from "@/lib/delivery/sending/sending-config";
import { toStoredExecution, type StoredExecution } from "@/lib/delivery/sending/stored-execution";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { STATUS, STATUS_AFTER } from "@/lib/wire/delivery-status";
import type { HealthEvent } from "@/lib/wire/receiver-health";
import type { RetrySettings } from "@/lib/wire/retry-policies";
import { judge, judgeReceiver, stopsEveryRequest } from "@/lib/wire/verdict";
import type { DueDelivery } from "../sql/select-due";

type Kept =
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

interface Ending {
  /** The delivery's. */
  id: string;
  webhookId: string;
  jobId: string;
  attempt: number;
  status: number;
  /** Until the retry, if there is one. */
  waitMs: number | undefined;
  /** Its lane waits for it to be recorded. */
  isAwaited: boolean;
}

/** An attempt and its deciding execution, flat and with its JSON as text: hundreds wait for the recorder at a time. */
export interface Attempted extends Ending, Pick<StoredExecution, Kept> {
  /** In the clear, and so never stored. */
  url: string;
  /** Absent if it says nothing new of the receiver. */
  healthEvent: HealthEvent | undefined;
  changesHealth: boolean;
  executionId: string;
  requestHeaders: string | undefined;
  refreshedMembers: string | undefined;
  responseHeaders: string | undefined;
  earlierExecutions: string | undefined;
}

/** It has no execution, its attempt isn't counted, and it says nothing of the receiver. */
interface Skipped extends Ending, Skip {
  error: null;
  changesHealth: false;
}

export type Outcome = Attempted | Skipped;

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
): Attempted {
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
  } else if (last.requestHeaders || stopsEveryRequest(error)) {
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
    url: config.url,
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

export function skipOf(
  config: SendingConfig,
  { id, webhookId, attempts }: DueDelivery,
  { skipReason }: Skip,
  { jobId, isProbe }: Pick<Circumstances, "jobId" | "isProbe">,
): Skipped {
  const ending = { id, webhookId, jobId, attempt: attempts + 1, status: STATUS.SKIPPED, waitMs: undefined };
  return { ...ending, skipReason, error: null, changesHealth: false, isAwaited: config.ordered || isProbe };
}

/** As metrics, logs and traces call it. */
export function nameOf(outcome: Outcome): "delivered" | "retry" | "dead_letter" | "skipped" {
  if ("skipReason" in outcome) return "skipped";
  return outcome.error === null ? "delivered" : outcome.waitMs === undefined ? "dead_letter" : "retry";
}
