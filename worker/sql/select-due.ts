import { rowParameters } from "@/lib/foundation/db/row-parameters";
import { statement } from "@/lib/foundation/db/statement";

/** A larger payload is read only when its turn comes, so that what lanes have queued stays small. */
export const INLINE_BYTES = 8192;

/** A lane that has work this soon waits for it rather than let go. */
export const HORIZON_SECONDS = 4;

export interface DueDelivery {
  id: string;
  webhookId: string;
  status: number;
  attempts: number;
  attemptsBeforeReplay: number;
  /** Above zero, it isn't due yet and has no data here. */
  dueInMs: number;
  /** The tenant's configuration version as this statement saw it. */
  version: string;
  eventId: string;
  type: string;
  occurredAtMs: number;
  apiVersion: string;
  size: number;
  data: Buffer | null;
}

export const ASKING_LANES = rowParameters({ webhookId: "uuid", tenantId: "uuid", limit: "int4", ordered: "bool" });

const COLUMNS = "d.id, d.event_id, d.status, d.attempts, d.attempts_before_replay, d.next_attempt_at, d.position";

/**
 * What comes next on the ASKING_LANES: up to `limit` each, in line where `ordered`, less the deliveries that they already
 * have in flight, which are the last parameter. A delivery left RETRYING by a lost holder still has its time, and so is due.
 */
export const selectDue = statement<[...laneColumns: Buffer[], inFlightIds: string[]], DueDelivery>(
  "select-due",
  `with in_flight as (select unnest($${ASKING_LANES.next}::uuid[]) as id),
   lane as materialized (
     select given.*, (select configuration_version from hookwright.tenant where id = given."tenantId") as version
     from (${ASKING_LANES.select}) as given
   )
   select next.id, lane."webhookId", next.status, next.attempts,
     next.attempts_before_replay as "attemptsBeforeReplay",
     date_part('epoch', next.next_attempt_at - clock_timestamp()) * 1000 as "dueInMs", lane.version,
     next.event_id as "eventId", e.*
   from lane
   cross join lateral (
     (select ${COLUMNS} from hookwright.webhook_delivery_open d
      where not lane.ordered and d.webhook_id = lane."webhookId"
        and d.next_attempt_at <= now() + interval '${HORIZON_SECONDS} seconds' and d.id not in (select id from in_flight)
      order by d.next_attempt_at, d.position
      limit lane."limit")
     union all
     (select ${COLUMNS} from hookwright.webhook_delivery_open d
      where lane.ordered and d.webhook_id = lane."webhookId" and d.finished_at is null
        and d.id not in (select id from in_flight)
      order by d.position
      limit lane."limit")
   ) as next
   cross join lateral (
     select type, date_part('epoch', occurred_at) * 1000 as "occurredAtMs", api_version as "apiVersion",
       length(data) as size,
       case when length(data) <= ${INLINE_BYTES} and next.next_attempt_at <= now() then data end as data
     from hookwright.webhook_event
     where id = next.event_id
     limit 1
   ) as e`,
);

export const selectPayloads = statement<[eventIds: string[]], { id: string; data: Buffer }>(
  "select-payloads",
  "select id, data from hookwright.webhook_event where id = any($1::uuid[])",
);
