import { statement } from "@/lib/db/statement";
import { FILTERED_STATUSES } from "@/lib/deliveries/sql/matching-deliveries";
import { REPLAY_MATCHES } from "./replay-matches";
import { REPLAY_STEP } from "./select-ready-cursors";

/**
 * Replays the next matches of the replay $11 for the webhook $5, oldest first from after the id $12, and moves or
 * removes its cursor. The lock on the replay's row means that nothing is released once a cancel has answered.
 */
export const releaseStep = statement(
  "release-replay-step",
  `with replay as (
     select created_at from hookwright.bulk_replay where id = $11 and status = 'RUNNING' for no key update
   ),
   step as materialized (
     select id, nextval('hookwright.delivery_position') as position
     from (
       select next.id
       from ${FILTERED_STATUSES}
       cross join lateral (
         select d.id from ${REPLAY_MATCHES} and d.id > $12 and d.finished_at <= (select created_at from replay)
         order by d.id limit ${REPLAY_STEP}
       ) as next
       order by next.id
       limit ${REPLAY_STEP}
     ) as oldest_first
   ),
   released as (
     update hookwright.webhook_delivery d set
       status = 1, next_attempt_at = now(), finished_at = null, attempts_before_replay = attempts, position = step.position
     from step
     where d.id = step.id and d.finished_at <= (select created_at from replay)
     returning d.id
   ),
   moved as (
     update hookwright.bulk_replay_cursor set after_id = (select id from step order by id desc limit 1)
     where replay_id = $11 and webhook_id = $5 and (select count(*) from step) = ${REPLAY_STEP}
   ),
   done as (
     delete from hookwright.bulk_replay_cursor
     where replay_id = $11 and webhook_id = $5 and (select count(*) from step) < ${REPLAY_STEP}
   )
   update hookwright.bulk_replay set replayed = replayed + (select count(*) from released) where id = $11`,
);
