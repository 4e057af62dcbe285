import { randomUUID } from "node:crypto";
import type { SendingConfig } from "@/lib/delivery/sending/sending-config";
import { packHeaders } from "@/lib/delivery/sending/stored-headers";
import { publicId } from "@/lib/foundation/ids/public-id";
import { newIdAt } from "@/lib/foundation/ids/ulid";
import { buildBody, type WireEvent } from "@/lib/wire/body";
import { STATUS, STATUS_AFTER } from "@/lib/wire/delivery-status";
import { buildRequest } from "@/lib/wire/request";
import { errorForStatus, judge } from "@/lib/wire/verdict";
import { answerOf, HOUR_MS } from "./made-up-receivers";
import type { DemoWebhook } from "./scenario";

/** A table's row, by column name. */
export type Row = Record<string, unknown>;

/** One delivery's attempts up to `now`, signed and judged by the rules that the worker follows. */
export function playDelivery(
  config: SendingConfig,
  { receiver, pausedHoursAgo = 0 }: DemoWebhook,
  eventId: string,
  event: WireEvent,
  now: number,
): { delivery: Row; executions: Row[] } {
  // As `hookwright.id_beside` makes it.
  const id = eventId.slice(0, 19) + randomUUID().slice(19);
  const executions: Row[] = [];
  const secrets = config.secrets.map(({ value }) => value);
  let status: number = STATUS.PENDING;
  let due: Date | null = new Date(event.occurredAt.getTime() + 10);
  let endedAt = 0;

  while (due && due.getTime() < now - pausedHoursAgo * HOUR_MS) {
    const attempt = executions.length + 1;
    const executionId = newIdAt(due);
    const ids = { deliveryId: publicId("delivery", id), executionId: publicId("execution", executionId) };
    const facts = { ...config, ...ids, secrets, event, attempt, now: due };
    const { recorded } = buildRequest({ ...facts, body: buildBody(config.profile, facts) });
    const { statusCode, headers, body, durationMs, errorDetail, ...exchange } = answerOf(receiver, now - due.getTime());
    const error = statusCode === null ? exchange.error : errorForStatus(statusCode);
    executions.push({
      id: executionId,
      delivery_id: id,
      tenant_id: error && config.tenantId,
      attempt,
      url_id: config.urlId,
      url_suffix: recorded.url.slice(config.url.length),
      request_headers: packHeaders(recorded.headers),
      status_code: statusCode,
      response_headers: statusCode && packHeaders(headers),
      response_body: statusCode && config.storeResponse ? body.toString() : null,
      duration_ms: Math.round(durationMs),
      error,
      error_detail: errorDetail,
      started_at: due,
    });
    const outcome = { statusCode, error, retryAfter: undefined, attemptInSchedule: attempt };
    const verdict = judge({ ...outcome, profile: config.profile, retry: config, now: due });
    endedAt = due.getTime() + durationMs;
    status = STATUS_AFTER[verdict.kind];
    due = verdict.kind === "retry" ? new Date(endedAt + verdict.waitMs) : null;
  }

  const last = executions.at(-1);
  const delivery = {
    id,
    webhook_id: config.id,
    status,
    attempts: executions.length,
    next_attempt_at: due,
    finished_at: due ? null : new Date(endedAt),
    last_status_code: last?.status_code,
    last_error: last?.error,
    last_duration_ms: last?.duration_ms,
    last_attempt_at: last?.started_at,
    created_at: event.occurredAt,
  };
  return { delivery, executions };
}
