import { firstIdAt, LAST_ID } from "@/lib/foundation/ids/ulid";
import { DELIVERY_STATUSES, STATUS } from "@/lib/wire/delivery-status";
import type { DeliveryFilter } from "./delivery-schemas";

/** The history's filter, over parameters $1 to $8, as a relation `s` of statuses to join `MATCHING_DELIVERIES` to. */
export const FILTERED_STATUSES = `unnest($2::smallint[]) as s(status)`;

/** An id as the history's indexes order it. In brackets it can be compared. */
export function inOrder(id: string, direction: "" | "desc" = ""): string {
  return `hookwright.period_of(${id}) ${direction}, ${id} ${direction}`;
}

/**
 * Whether the delivery `d` matches. An event's deliveries are in its own period. That is written as a range, since
 * after `=` no index's order would count with the planner.
 */
export const MEETS_FILTER = `d.tenant_id = $1 and d.status = s.status
    and (${inOrder("d.id")}) >= (${inOrder("$3")}) and (${inOrder("d.id")}) < (${inOrder("$4")})
    and ($5::uuid is null or d.webhook_id = $5)
    and ($6::uuid is null or (d.event_id = $6
      and hookwright.period_of(d.id) between hookwright.period_of($6) and hookwright.period_of($6)))
    and ($7::text is null or lower(d.event_type collate "C") = lower($7 collate "C"))
    and ($8::text is null or d.last_error = $8)`;

/** Every history index has the status before the period, so for one status this is one range of one index. */
export const MATCHING_DELIVERIES = `hookwright.webhook_delivery d where ${MEETS_FILTER}`;

export type FilterValues = [
  tenantId: string,
  statuses: number[],
  fromId: string,
  toId: string,
  webhookId: string | undefined,
  eventId: string | undefined,
  eventType: string | undefined,
  error: string | undefined,
];

/** From the first id up to, but not including, the second. */
export type IdRange = [fromId: string, beforeId: string];

export function idRangeOf({ from, to }: { from?: Date; to?: Date }): IdRange {
  return [firstIdAt(from ?? new Date(0)), to ? firstIdAt(to) : LAST_ID];
}

export function filterValues(
  tenantId: string,
  filter: Omit<DeliveryFilter, "from" | "to">,
  range: IdRange,
): FilterValues {
  return [
    tenantId,
    (filter.status ?? DELIVERY_STATUSES).map((status) => STATUS[status]),
    ...range,
    filter.webhookId,
    filter.eventId,
    filter.eventType,
    filter.error,
  ];
}
