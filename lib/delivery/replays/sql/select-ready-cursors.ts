import { statement } from "@/lib/foundation/db/statement";

/** A webhook gets this many at a time, and only while fewer are due, so live traffic never queues behind many more. */
export const REPLAY_STEP = 100;

interface ReadyCursor {
  webhookId: string;
  afterId: string;
  next: "cut_short" | "done" | "step";
}

/**
 * Up to $2 of the replay $1's webhooks that can move on. A lane starts deliveries in the order that it was handed them,
 * so the last one tells whether all have been tried, or its webhook's disabling ended some unsent.
 */
export const selectReadyCursors = statement<[replayId: string, limit: number], ReadyCursor>(
  "select-ready-cursors",
  `select * from (
     select c.webhook_id as "webhookId", c.after_id as "afterId", case
       when untried.finished_at is not null or (w.status = 'DISABLED' and c.remaining > 0) then 'cut_short'
       when c.remaining = 0 then case when untried.id is null then 'done' end
       when not exists (
         select from hookwright.webhook_delivery_open
         where webhook_id = c.webhook_id and next_attempt_at <= now()
         order by next_attempt_at
         offset ${REPLAY_STEP - 1}
       ) then 'step'
     end as next
     from hookwright.bulk_replay_cursor c
     join hookwright.tenant_webhook w on w.id = c.webhook_id
     left join lateral (
       select id, finished_at from hookwright.webhook_delivery
       where id = c.after_id and attempts = attempts_before_replay
         and (finished_at is null or last_error = 'endpoint_unavailable')
       offset 0
     ) as untried on true
     where c.replay_id = $1 and not c.is_cut_short
     offset 0
   ) as cursors
   where next is not null
   limit $2`,
);
