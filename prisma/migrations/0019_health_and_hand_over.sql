-- compatible: no
alter table hookwright.webhook_lane
  -- The time since failing_since in which nothing was tried for so long that it doesn't count towards disabling.
  add column quiet_seconds integer not null default 0,
  add column breaker_opened_at timestamptz,
  -- The latest event types among the failures in a row, newest first.
  add column failed_types text[] not null default '{}';

-- Requests that were in flight when their lane was handed over. They go on under the old job's lease, which is renewed
-- here. The next holder leaves these deliveries alone, and counts them against the webhook's limits.
create table hookwright.handed_over_request (
  job_id uuid not null,
  delivery_id uuid not null,
  webhook_id uuid not null,
  held_until timestamptz not null,
  primary key (job_id, delivery_id)
);
create index handed_over_request_by_webhook on hookwright.handed_over_request (webhook_id);

-- Until then, some worker finds the database so slow that it signs with older configuration than usual.
alter table hookwright.installation add column slow_reads_until timestamptz;
