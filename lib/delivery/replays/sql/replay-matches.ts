import {
  filterValues,
  idRangeOf,
  MATCHING_DELIVERIES,
  type FilterValues,
} from "@/lib/delivery/history/matching-deliveries";
import type { ReplayFilter } from "../replay-schemas";

/** `MATCHING_DELIVERIES` with a replay's further conditions, over $1 to $12. */
export const REPLAY_MATCHES = `${MATCHING_DELIVERIES}
  and ($9::uuid[] is null or d.id = any($9))
  and ($10::timestamptz is null or d.finished_at >= $10)
  and ($11::timestamptz is null or d.finished_at < $11)
  and ($12::text is null or exists (
    select from hookwright.event_tag where tenant_id = $1 and tag = hookwright.tag_key($12) and event_id = d.event_id offset 0
  ))`;

/** Whether the delivery `d` has lost its data, and with it any use of a replay. */
export const IS_ERASED = `exists (
  select from hookwright.webhook_event e where e.id = d.event_id and e.erased_at is not null offset 0
)`;

/** A filter as it is stored, in JSON. */
export type StoredFilter = {
  [Field in keyof ReplayFilter]: NonNullable<ReplayFilter[Field]> extends Date ? string : ReplayFilter[Field];
};

type Time = Date | string | undefined;

export type ReplayValues = [
  ...FilterValues,
  deliveryIds: string[] | undefined,
  finishedFrom: Time,
  finishedTo: Time,
  tag: string | undefined,
];

export function replayValues(tenantId: string, filter: ReplayFilter | StoredFilter): ReplayValues {
  const [from, to] = [filter.from, filter.to].map((time) => (time === undefined ? time : new Date(time)));
  const history = filterValues(tenantId, { ...filter, status: filter.status ?? ["FAILED"] }, idRangeOf({ from, to }));
  return [...history, filter.deliveryIds, filter.finishedFrom, filter.finishedTo, filter.tag];
}
