import { STORED_STATUS } from "@/lib/deliveries/delivery-status";
import type { AttemptResult, Execution } from "@/lib/sending/send-attempt";
import type { SendingConfig } from "@/lib/sending/sending-config";
import { PROFILES } from "@/lib/wire/profiles";
import { isOutage, judge } from "@/lib/wire/verdict";
import type { DueDelivery } from "../sql/select-due";

/** What `recordOutcomes` reads. */
export interface OutcomeRow extends Pick<Execution, "attempt" | "statusCode" | "error" | "durationMs" | "startedAt"> {
  id: string;
  jobId: string;
  status: number;
  /** Until the retry, if there is one. */
  waitMs: number | undefined;
  /** Whether a request was tried, so that the outcome says something of the receiver. */
  sent: boolean;
  /** Whether the breaker counts it. */
  outage: boolean;
  probe: boolean;
  olderSecretId: string | undefined;
}

export interface Outcome {
  webhookId: string;
  row: OutcomeRow;
  executions: Execution[];
  disablesWebhook: boolean;
  /** Its lane keeps the slot until it is recorded. */
  isAwaited: boolean;
}

const STATUS_OF = { success: STORED_STATUS.SUCCESS, retry: STORED_STATUS.RETRY_FAILED, dead: STORED_STATUS.FAILED };

export function outcomeOf(jobId: string, config: SendingConfig, delivery: DueDelivery, result: AttemptResult): Outcome {
  const { attempt, statusCode, error, durationMs, startedAt, requestHeaders } = result.last;
  const verdict = judge({
    profile: config.profile,
    retry: config,
    attemptInSchedule: attempt - delivery.attemptsBeforeReplay,
    statusCode,
    error,
    retryAfter: result.retryAfter,
    now: new Date(),
  });
  return {
    webhookId: config.id,
    executions: result.executions,
    disablesWebhook: verdict.kind === "dead" && verdict.disablesWebhook,
    isAwaited: config.ordered || error !== null,
    row: {
      id: delivery.id,
      jobId,
      attempt,
      status: STATUS_OF[verdict.kind],
      waitMs: verdict.kind === "retry" ? verdict.waitMs : undefined,
      statusCode,
      error,
      durationMs,
      startedAt,
      sent: requestHeaders !== undefined,
      outage: PROFILES[config.profile].yieldsToReceiver && isOutage(error),
      probe: config.probeInMs !== null,
      olderSecretId: result.olderSecretId,
    },
  };
}
