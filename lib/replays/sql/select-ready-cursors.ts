import { statement } from "@/lib/db/statement";

/** A webhook gets this many at a time, and only while fewer are due, so live traffic never queues behind many more. */
export const REPLAY_STEP = 100;

/** Up to $2 of the replay $1's webhooks that are ready for more, or are disabled. */
export const selectReadyCursors = statement<{ webhookId: string; afterId: string; isDisabled: boolean }>(
  "select-ready-cursors",
  `select c.webhook_id as "webhookId", c.after_id as "afterId", w.status = 'DISABLED' as "isDisabled"
   from hookwright.bulk_replay_cursor c
   join hookwright.tenant_webhook w on w.id = c.webhook_id
   where c.replay_id = $1 and (w.status = 'DISABLED' or not exists (
     select from hookwright.webhook_delivery
     where webhook_id = c.webhook_id and next_attempt_at <= now()
     order by next_attempt_at
     offset ${REPLAY_STEP - 1}
   ))
   limit $2`,
);
