import { statement } from "@/lib/foundation/db/statement";

export const MAX_WEBHOOKS_NAMED = 10;

export interface OpenCursor {
  replayId: string;
  webhookId: string;
  webhookCode: string;
  afterId: string;
  isCutShort: boolean;
}

/** For each of the replays $1, the first few webhooks that it isn't done with. Those that aren't enabled come first. */
export const selectOpenCursors = statement<[replayIds: string[]], OpenCursor>(
  "select-open-cursors",
  `select first.*
   from unnest($1::uuid[]) as replay(id)
   cross join lateral (
     select c.replay_id as "replayId", w.id as "webhookId", w.code as "webhookCode", c.after_id as "afterId",
       c.is_cut_short as "isCutShort"
     from hookwright.bulk_replay_cursor c
     join hookwright.tenant_webhook w on w.id = c.webhook_id
     where c.replay_id = replay.id
     order by c.is_cut_short desc, w.status desc, w.id
     limit ${MAX_WEBHOOKS_NAMED}
   ) as first`,
);
