import { FILTERED_STATUSES, inOrder } from "@/lib/delivery/history/matching-deliveries";
import { reinsertDeliveries, replayedDelivery } from "@/lib/delivery/history/move-deliveries";
import { statement } from "@/lib/foundation/db/statement";
import { IS_ERASED, REPLAY_MATCHES, type ReplayValues } from "./replay-matches";
import { REPLAY_STEP } from "./select-ready-cursors";

/**
 * Replays the next matches of the replay $13 for the webhook $5, oldest first from after the id $14, and moves its
 * cursor. The locks mean that nothing is released once a cancel has answered, and that no step is taken twice.
 */
export const releaseStep = statement<[...ReplayValues, replayId: string, afterId: string]>(
  "release-replay-step",
  `with replay as (
     select r.created_at, least(c.remaining, ${REPLAY_STEP}) as most
     from hookwright.bulk_replay r
     join hookwright.bulk_replay_cursor c on c.replay_id = r.id and c.webhook_id = $5 and c.after_id = $14
     where r.id = $13 and r.status = 'RUNNING'
     for no key update
   ),
   step as materialized (
     select id, nextval('hookwright.delivery_position') as position
     from (
       select next.id
       from ${FILTERED_STATUSES}
       cross join lateral (
         select d.id from ${REPLAY_MATCHES} and (${inOrder("d.id")}) > (${inOrder("$14")})
           and d.finished_at <= (select created_at from replay) and not ${IS_ERASED}
         order by ${inOrder("d.id")} limit ${REPLAY_STEP}
       ) as next
       where exists (select from replay)
       order by next.id
       limit (select most from replay)
     ) as oldest_first
   ),
   released as (
     delete from hookwright.webhook_delivery_finished d
     using step
     where d.id = step.id and d.finished_at <= (select created_at from replay)
     returning ${replayedDelivery("step.position")}
   ),
   reopened as (${reinsertDeliveries("released")}),
   moved as (
     update hookwright.bulk_replay_cursor set
       after_id = coalesce((select id from step order by id desc limit 1), after_id),
       remaining = case when (select count(*) from step) = ${REPLAY_STEP} then remaining - ${REPLAY_STEP} else 0 end
     where replay_id = $13 and webhook_id = $5 and exists (select from replay)
   )
   update hookwright.bulk_replay set replayed = replayed + (select count(*) from released) where id = $13`,
);
