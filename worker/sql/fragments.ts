import { JOBS_SCHEMA, LANE_QUEUE } from "@/lib/foundation/jobs/queues";

/**
 * Those of the given lane jobs whose lease lasts. A write that depends on holding a lane checks this itself. The order
 * makes it one probe of the key for each: asked for an equal id, the planner may walk every lane by another index.
 */
export function heldJobs(jobIds: string): string {
  return `select given.id
    from unnest(${jobIds}) as given(id),
      lateral (
        select id, state from ${JOBS_SCHEMA}.job where name = '${LANE_QUEUE}' and id between given.id and given.id
        order by id limit 1
      ) as job
    where job.state = 'active'
    union all
    select job_id from hookwright.handed_over_request where job_id = any(${jobIds}) and held_until > now()`;
}

/**
 * Joins the open delivery `d`, if its attempts still number so many, by one probe of its key. The statistics mostly show
 * an empty table, so given a plain `=` the planner would read all of it for a hash or merge join.
 */
export function isUnchanged(id: string, attempts: string): string {
  return `d.id = any(array[${id}]) and (d.attempts = ${attempts}) is true`;
}

/** When the webhook `w`, with the lane row `l`, next has something to do. Null if never, as things stand. */
export const LANE_DUE_AT = `(
  select case
    when w.status = 'ENABLED' and owner.status = 'ACTIVE' then greatest(next.next_attempt_at, l.next_probe_at, l.reserved_until)
    when w.status = 'DISABLED' and owner.status <> 'ERASING' then greatest(now(), l.reserved_until)
  end
  from (select status from hookwright.tenant where id = w.tenant_id offset 0) as owner, (
    (select next_attempt_at from hookwright.webhook_delivery_open
     where not w.ordered and webhook_id = w.id and next_attempt_at is not null order by next_attempt_at limit 1)
    union all
    (select next_attempt_at from hookwright.webhook_delivery_open
     where w.ordered and webhook_id = w.id and finished_at is null order by position limit 1)
  ) as next
)`;

/** Ends `insert into hookwright.attempt_rollup as r select …`. Workers share these rows, so each takes them in the same order. */
export const ADD_TO_ROLLUP = `
  order by 1, 3, 4
  on conflict (tenant_id, hour, event_type, error) do update set
    attempts = r.attempts + excluded.attempts,
    dead_letters = r.dead_letters + excluded.dead_letters,
    total_duration_ms = r.total_duration_ms + excluded.total_duration_ms,
    max_duration_ms = greatest(r.max_duration_ms, excluded.max_duration_ms)`;
