import { STATUS } from "@/lib/wire/delivery-status";

const COLUMNS = [
  "id",
  "tenant_id",
  "webhook_id",
  "event_id",
  "event_type",
  "status",
  "position",
  "attempts",
  "attempts_before_replay",
  "next_attempt_at",
  "last_status_code",
  "last_error",
  "skip_reason",
  "last_duration_ms",
  "last_attempt_at",
  "finished_at",
  "created_at",
] as const;

/** The select list of the delivery `d` with these columns changed. */
export function changedDelivery(changes: Partial<Record<(typeof COLUMNS)[number], string | number>>): string {
  return COLUMNS.map((column) => `${changes[column] ?? `d.${column}`} as ${column}`).join(", ");
}

/** The finished delivery `d` as a replay leaves it: due now, at this place in line, with a fresh retry schedule. */
export function replayedDelivery(position: string): string {
  return changedDelivery({
    status: STATUS.RETRY_FAILED,
    next_attempt_at: "now()",
    finished_at: "null::timestamptz",
    skip_reason: "null::text",
    attempts_before_replay: "d.attempts",
    position,
  });
}

/**
 * Inserts the rows of `deleted`, which has the columns of `changedDelivery`, each into the partition of its status. This
 * is how a delivery finishes or reopens: an update that moved it would fail any concurrent update of the row.
 */
export function reinsertDeliveries(deleted: string): string {
  return `insert into hookwright.webhook_delivery (${COLUMNS.join(", ")}) select ${COLUMNS.join(", ")} from ${deleted}`;
}
