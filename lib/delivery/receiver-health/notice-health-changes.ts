import { statement } from "@/lib/foundation/db/statement";

/** One notice after 15 minutes with only failures, and one at the next success. $1 is a new id to make theirs from. */
export const noticeHealthChanges = statement<[newId: string]>(
  "notice-health-changes",
  `with changed as (
     update hookwright.webhook_lane l set failing_notice_at = case when l.failing_notice_at is null then now() end
     where l.webhook_id = any(array(
       select webhook_id from hookwright.webhook_lane
       where last_success_at > failing_notice_at
         or (failing_notice_at is null and failing_since <= now() - interval '15 minutes'
           and (select status from hookwright.tenant_webhook where id = webhook_id) = 'ENABLED')
       for no key update skip locked
     ))
     returning l.webhook_id, l.last_error, l.failing_notice_at is not null as is_failing
   )
   insert into hookwright.notification (id, tenant_id, kind, webhook_id, detail)
   select hookwright.id_beside($1), w.tenant_id,
     case when is_failing then 'webhook_failing' else 'webhook_recovered' end::hookwright.notification_kind,
     w.id, last_error
   from changed
   join hookwright.tenant_webhook w on w.id = changed.webhook_id`,
);
