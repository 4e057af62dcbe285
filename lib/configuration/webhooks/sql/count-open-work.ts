import { statement } from "@/lib/foundation/db/statement";
import { STATUS } from "@/lib/wire/delivery-status";

/** For each of the webhooks $1, in order. Counting stops at $2, so the cost doesn't grow with a backlog. */
export const countOpenWork = statement<[webhookIds: string[], cap: number], { waiting: number; deadLetters: number }>(
  "count-open-work",
  `select
     (select count(*)::int from (
        select from hookwright.webhook_delivery where webhook_id = w.id and finished_at is null limit $2
      ) as rows) as waiting,
     (select count(*)::int from (
        select from hookwright.webhook_delivery where webhook_id = w.id and status = ${STATUS.FAILED} limit $2
      ) as rows) as "deadLetters"
   from unnest($1::uuid[]) with ordinality as w(id, n)
   order by w.n`,
);
