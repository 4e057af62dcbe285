import { statement } from "@/lib/foundation/db/statement";

/**
 * Adds the counts $3 to the open notice of each webhook $2, or opens one with the id $1 in place of one that was read.
 * $4 is the latest error.
 */
export const countDeadLettersInNotices = statement<
  [newIds: string[], webhookIds: string[], counts: number[], lastErrors: (string | undefined)[]]
>(
  "count-dead-letters-in-notices",
  `with superseded as (
     delete from hookwright.notification
     where tenant_id = any(array(select tenant_id from hookwright.tenant_webhook where id = any($2::uuid[])))
       and webhook_id = any($2::uuid[]) and kind = 'dead_letters' and read_at is not null
   )
   insert into hookwright.notification as n (id, tenant_id, kind, webhook_id, count, detail)
   select given.id, w.tenant_id, 'dead_letters', w.id, given.count, given.error
   from unnest($1::uuid[], $2::uuid[], $3::int[], $4::text[]) as given(id, webhook_id, count, error)
   join hookwright.tenant_webhook w on w.id = given.webhook_id and w.deleted_at is null
   order by w.id
   on conflict (webhook_id) where kind = 'dead_letters' and read_at is null
   do update set count = n.count + excluded.count, detail = excluded.detail, updated_at = now()`,
);
