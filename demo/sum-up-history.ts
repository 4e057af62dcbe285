import { newIdAt } from "@/lib/foundation/ids/ulid";
import type { Services } from "@/lib/runtime/services";
import { STATUS } from "@/lib/wire/delivery-status";

const ATTEMPTS = "hookwright.webhook_execution x join hookwright.webhook_delivery d on d.id = x.delivery_id";

const FILL_ROLLUPS = `
  insert into hookwright.attempt_rollup
    (tenant_id, hour, event_type, error, attempts, dead_letters, total_duration_ms, max_duration_ms)
  select d.tenant_id, date_trunc('hour', x.started_at), d.event_type, coalesce(x.error, ''), count(*),
    count(*) filter (where d.status = ${STATUS.FAILED} and x.attempt = d.attempts),
    sum(x.duration_ms), max(x.duration_ms)
  from ${ATTEMPTS}
  group by 1, 2, 3, 4`;

const FILL_LANES = `
  with latest as (
    select d.webhook_id, max(x.started_at) filter (where x.error is null) as success,
      max(x.started_at) filter (where x.error is not null) as failure,
      (array_agg(x.error order by x.started_at desc) filter (where x.error is not null))[1] as error
    from ${ATTEMPTS}
    group by 1
  )
  update hookwright.webhook_lane l set
    last_success_at = success, last_failure_at = failure, last_error = error,
    failing_since = (select min(x.started_at) from ${ATTEMPTS} where d.webhook_id = l.webhook_id and x.started_at > success),
    due_at = (select min(next_attempt_at) from hookwright.webhook_delivery_open where webhook_id = l.webhook_id)
  from latest
  where latest.webhook_id = l.webhook_id`;

/** Derives from the inserted history what the worker would have kept: rollups, health and dead-letter notices. */
export async function sumUpHistory({ pool, db }: Services): Promise<void> {
  await pool.query("analyze hookwright.webhook_event, hookwright.webhook_delivery, hookwright.webhook_execution");
  await pool.query(FILL_ROLLUPS);
  await pool.query(FILL_LANES);

  const outages = await db.delivery.groupBy({
    by: ["tenantId", "webhookId"],
    where: { status: STATUS.FAILED },
    _count: true,
    _min: { finishedAt: true },
    _max: { finishedAt: true, lastError: true },
  });
  await db.notification.createMany({
    data: outages.map(({ tenantId, webhookId, _count, _min, _max }) => ({
      id: newIdAt(_min.finishedAt as Date),
      kind: "dead_letters",
      tenantId,
      webhookId,
      count: _count,
      detail: _max.lastError,
      createdAt: _min.finishedAt as Date,
      updatedAt: _max.finishedAt as Date,
    })),
  });
}
