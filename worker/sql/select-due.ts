import { rowParameters } from "@/lib/foundation/db/row-parameters";
import { statement } from "@/lib/foundation/db/statement";
import { BREAKER_THRESHOLD } from "@/lib/wire/receiver-health";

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
  idempotencyKey: string | null;
  traceParent: string | null;
  /** Why its event can't simply be sent. */
  caveat: "erased" | "needs schema check" | null;
  size: number;
  data: Buffer | null;
}

export const ASKING_LANES = rowParameters({ webhookId: "uuid", tenantId: "uuid", limit: "int4", ordered: "bool" });

const COLUMNS = "d.id, d.event_id, d.status, d.attempts, d.attempts_before_replay, d.next_attempt_at, d.position";

/** Makes a DueDelivery of each row that `choice` gives for each row of `lane`. */
function asDueDeliveries(choice: string): string {
  return `select next.id, lane."webhookId", next.status, next.attempts,
     next.attempts_before_replay as "attemptsBeforeReplay",
     date_part('epoch', next.next_attempt_at - clock_timestamp()) * 1000 as "dueInMs", lane.version,
     next.event_id as "eventId", e.*
   from lane
   cross join lateral (${choice}) as next
   cross join lateral (
     select type, date_part('epoch', occurred_at) * 1000 as "occurredAtMs", api_version as "apiVersion",
       case when erased_at is not null then 'erased' when needs_schema_check then 'needs schema check' end as caveat,
       idempotency_key as "idempotencyKey", trace_parent as "traceParent", length(data) as size,
       case when length(data) <= ${INLINE_BYTES} and next.next_attempt_at <= now() then data end as data
     from hookwright.webhook_event
     where id = next.event_id
     limit 1
   ) as e`;
}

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
   ${asDueDeliveries(`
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
      limit lane."limit")`)}`,
);

/** From each end of what is due. */
const PROBE_CANDIDATES = 5000;

/**
 * The delivery that probes the unordered webhook $1, but none of $2, while its breaker is open. The failures may be the events'
 * fault, so it is of the type that failed longest ago, or never. Of those it is the first that was published after the
 * breaker opened, or else the one due longest. Every fourth probe takes that one anyway, so that each has its turn.
 */
export const selectProbe = statement<[webhookId: string, inFlightIds: string[]], DueDelivery>(
  "select-probe",
  `with lane as materialized (
     select w.id as "webhookId", t.configuration_version as version, l.failed_types,
       case when l.probes % 4 < 3 then l.breaker_opened_at end as prefers_after
     from hookwright.tenant_webhook w
     join hookwright.tenant t on t.id = w.tenant_id
     join hookwright.webhook_lane l on l.webhook_id = w.id
     where w.id = $1 and l.failure_streak >= ${BREAKER_THRESHOLD}
   ),
   due as not materialized (
     select * from hookwright.webhook_delivery_open where webhook_id = $1 and next_attempt_at <= now() and id <> all($2::uuid[])
   )
   ${asDueDeliveries(`
     select ${COLUMNS}
     from (
       (select * from due order by next_attempt_at, position limit ${PROBE_CANDIDATES})
       union all
       (select * from due order by next_attempt_at desc, position desc limit ${PROBE_CANDIDATES})
     ) as d
     order by array_position(lane.failed_types, d.event_type) desc nulls first,
       (d.attempts = 0 and d.next_attempt_at > lane.prefers_after) is not true, d.next_attempt_at, d.position
     limit 1`)}`,
);

export const selectPayloads = statement<[eventIds: string[]], { id: string; data: Buffer }>(
  "select-payloads",
  "select id, data from hookwright.webhook_event where id = any($1::uuid[]) and erased_at is null",
);

/** Those of the events $1 that still have their data. */
export const selectUnerased = statement<[eventIds: string[]], { id: string }>(
  "select-unerased-events",
  "select id from hookwright.webhook_event where id = any($1::uuid[]) and erased_at is null",
);
