import { inTransaction, statement } from "@/lib/foundation/db/statement";
import type { Services } from "@/lib/runtime/services";
import { undeliveredOf } from "../stats/view-stats";
import { IS_CUSTOMER } from "./customers";

/** A turn is followed by a rest this many times as long, so that summing up takes 1 % of a connection's time at any size. */
const REST_FACTOR = 100;
const MAX_REST = "5 minutes";
/** The longest period of the overview, with a day for time zones. */
const ROLLUPS_KEPT = "31 days";

const takeTurn = statement<[], { id: true }>(
  "take-summary-turn",
  "select id from hookwright.installation_summary where due_at <= now() for no key update skip locked",
);

const summarizeTenants = statement<[]>(
  "summarize-tenants",
  `with webhooks as (
     select w.tenant_id, count(*) as webhooks, count(l.failing_since) as failing
     from hookwright.tenant_webhook w
     left join hookwright.webhook_lane l on l.webhook_id = w.id and l.failing_since is not null
     where w.deleted_at is null
     group by w.tenant_id
   ),
   counted as materialized (
     select t.id, coalesce(w.webhooks, 0) as webhooks, coalesce(w.failing, 0) as failing, undelivered.*, day.*
     from hookwright.tenant t
     left join webhooks w on w.tenant_id = t.id
     cross join lateral (${undeliveredOf("t.id")}) as undelivered
     cross join lateral (
       select coalesce(sum(attempts), 0) as attempts, coalesce(sum(attempts) filter (where error <> ''), 0) as failed
       from hookwright.attempt_rollup
       where tenant_id = t.id and hour > now() - interval '24 hours'
     ) as day
     where ${IS_CUSTOMER}
   )
   update hookwright.tenant_summary s
   set (webhooks, failing_webhooks, waiting, dead_letters, attempts, failed_attempts)
     = (c.webhooks, c.failing, c.waiting, c."deadLetters", c.attempts, c.failed)
   from counted c
   where s.tenant_id = c.id
     and (s.webhooks, s.failing_webhooks, s.waiting, s.dead_letters, s.attempts, s.failed_attempts)
       <> (c.webhooks, c.failing, c.waiting, c."deadLetters", c.attempts, c.failed)`,
);

/** From the hour before the last turn's: an attempt may be committed a little after its hour has ended. */
const sumUpHours = statement<[]>(
  "sum-up-hours",
  `with expired as (delete from hookwright.installation_rollup where hour < now() - interval '${ROLLUPS_KEPT}')
   insert into hookwright.installation_rollup as old
   select r.hour, r.error, sum(r.attempts), sum(r.dead_letters), sum(r.total_duration_ms), max(r.max_duration_ms)
   from hookwright.tenant t,
     lateral (
       select * from hookwright.attempt_rollup
       where tenant_id = t.id and hour > (
         select greatest(summarized_at - interval '2 hours', now() - interval '${ROLLUPS_KEPT}')
         from hookwright.installation_summary
       )
       offset 0
     ) as r
   where ${IS_CUSTOMER}
   group by r.hour, r.error
   on conflict (hour, error) do update
   set (attempts, dead_letters, total_duration_ms, max_duration_ms)
     = (excluded.attempts, excluded.dead_letters, excluded.total_duration_ms, excluded.max_duration_ms)
   where old <> excluded`,
);

const endTurn = statement<[]>(
  "end-summary-turn",
  `update hookwright.installation_summary
   set (tenants, suspended_tenants, failing_tenants, webhooks, failing_webhooks, waiting, dead_letters) = (
       select count(*), count(*) filter (where t.status = 'SUSPENDED'), count(*) filter (where s.failing_webhooks > 0),
         coalesce(sum(s.webhooks), 0), coalesce(sum(s.failing_webhooks), 0), coalesce(sum(s.waiting), 0),
         coalesce(sum(s.dead_letters), 0)
       from hookwright.tenant t join hookwright.tenant_summary s on s.tenant_id = t.id
       where ${IS_CUSTOMER}
     ),
     summarized_at = now(),
     due_at = clock_timestamp() + least((clock_timestamp() - now()) * ${REST_FACTOR}, interval '${MAX_REST}')`,
);

/** Across tenants: rewrites what the operator's pages read, unless another worker is at it or the last turn is too recent. */
export async function summarizeWhenDue({ pool }: Services): Promise<void> {
  await inTransaction(pool, async (client) => {
    if ((await takeTurn(client)).length === 0) return;
    await summarizeTenants(client);
    await sumUpHours(client);
    await endTurn(client);
  });
}
