import { inOrder } from "@/lib/delivery/history/matching-deliveries";
import { statement } from "@/lib/foundation/db/statement";
import { IS_IN_RANGE, IS_MISSED, isRoutedTo, type MissedValues } from "./missed-events";
import { REPLAY_STEP } from "./select-ready-cursors";

/** A step looks no further, so it is short also where few events match. */
const EVENTS_PER_STEP = 2000;

/** Until its transaction ends. No unique index spans the two partitions, so this keeps an event to one delivery. */
export const lockBackfills = statement<[webhookId: string]>(
  "lock-backfills",
  "select pg_advisory_xact_lock(hashtextextended('hookwright backfill ' || $1, 0))",
);

const IS_AHEAD = `${IS_IN_RANGE} and (${inOrder("e.id")}) > (${inOrder("(select after_event_id from backfill)")})`;

/**
 * Makes the next deliveries of the backfill $9, if the last that it made is still $10, and moves its cursor. An event
 * must suit the webhook both as it was counted and as it is now. Its lock holds off the purge and an erasure.
 */
export const backfillStep = statement<[...MissedValues, replayId: string, afterId: string]>(
  "backfill-step",
  `with backfill as (
     select coalesce(c.after_event_id, c.after_id) as after_event_id, least(c.remaining, ${REPLAY_STEP}) as most
     from hookwright.bulk_replay r
     join hookwright.bulk_replay_cursor c on c.replay_id = r.id and c.after_id = $10
     where r.id = $9 and r.status = 'RUNNING'
     for no key update
   ),
   webhook as materialized (select * from hookwright.tenant_webhook where id = $2),
   reach as materialized (
     select coalesce(
       (select e.id from hookwright.webhook_event e where ${IS_AHEAD}
        order by ${inOrder("e.id")} offset ${EVENTS_PER_STEP - 1} limit 1),
       $4
     ) as id
   ),
   step as materialized (
     select *, hookwright.id_beside(id) as delivery_id, nextval('hookwright.delivery_position') as position
     from (
       select e.id, e.type, e.created_at from hookwright.webhook_event e
       where exists (select from backfill) and ${IS_AHEAD}
         and (${inOrder("e.id")}) <= (${inOrder("(select id from reach)")})
         and ${IS_MISSED}
         and exists (select from webhook w where ${isRoutedTo("w.code", "w.event_patterns", "w.api_key_id")})
       order by ${inOrder("e.id")}
       limit (select most from backfill)
       for share
     ) as oldest_first
   ),
   released as (
     insert into hookwright.webhook_delivery_open (id, tenant_id, webhook_id, event_id, event_type, position, created_at)
     select delivery_id, $1, $2, id, type, position, created_at from step
   ),
   moved as (
     update hookwright.bulk_replay_cursor set
       after_id = coalesce((select delivery_id from step order by id desc limit 1), after_id),
       after_event_id = case when taken = most then (select id from step order by id desc limit 1) else reach.id end,
       remaining = case when taken < most and reach.id = $4 then 0 else remaining - taken end
     from backfill, reach, (select count(*) as taken from step) as counted
     where replay_id = $9
   )
   update hookwright.bulk_replay set replayed = replayed + (select count(*) from step) where id = $9`,
);
