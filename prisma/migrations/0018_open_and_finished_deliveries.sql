-- compatible: no
-- Deliveries are split into a small table of open work, which is vacuumed often, and history that is written once.
-- Whatever finishes or reopens one deletes it from one partition and inserts it into the other. An update that moved it
-- would fail any concurrent update of that row with a serialization error.

-- The 256 ms in which an id was made. The history's indexes end in this, not in the id: the rows of one period then share
-- an entry and take 6 bytes each, and a page sorts only the periods that it reaches.
create function hookwright.period_of(id uuid) returns bytea
language sql immutable parallel safe
return substring(uuid_send(id) for 5);

drop index hookwright.webhook_event_by_tenant, hookwright.webhook_event_by_type;

-- step: indexes
create index concurrently webhook_event_by_tenant on hookwright.webhook_event (tenant_id, hookwright.period_of(id));
create index concurrently webhook_event_by_type
  on hookwright.webhook_event (tenant_id, lower(type collate "C"), hookwright.period_of(id));

-- step: transaction
-- The old table becomes the history. From here on hookwright.publish writes to the new one, and never meets the old.
drop index hookwright.webhook_delivery_due, hookwright.webhook_delivery_line, hookwright.webhook_delivery_by_tenant,
  hookwright.webhook_delivery_by_webhook, hookwright.webhook_delivery_by_type, hookwright.webhook_delivery_by_error,
  hookwright.webhook_delivery_by_event;
alter table hookwright.webhook_delivery rename to webhook_delivery_finished;
alter index hookwright.webhook_delivery_pkey rename to webhook_delivery_finished_pkey;

create table hookwright.webhook_delivery (like hookwright.webhook_delivery_finished including defaults)
partition by list (status);

create table hookwright.webhook_delivery_open partition of hookwright.webhook_delivery (
  primary key (id),
  check (next_attempt_at is not null and finished_at is null)
) for values in (0, 1, 4) with (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 1000);

-- What a lane sends next, when its webhook is unordered and when it is ordered. Every open row meets their conditions,
-- and that of webhook_delivery_by_webhook. They leave a statement only the index that it was written for: the statistics
-- mostly show an empty table, in which the planner would as soon take another and sort a whole backlog.
create index webhook_delivery_due on hookwright.webhook_delivery_open (webhook_id, next_attempt_at, position)
  where next_attempt_at is not null;
create index webhook_delivery_line on hookwright.webhook_delivery_open (webhook_id, position)
  where finished_at is null;

-- step: batches of hookwright.webhook_delivery_finished
with moved as (
  delete from hookwright.webhook_delivery_finished where id > $1 and id <= $2 and finished_at is null returning *
)
insert into hookwright.webhook_delivery_open select * from moved;

-- step: transaction
-- Both read all of the history, but attaching keeps no writer out of the other partition.
alter table hookwright.webhook_delivery_finished
  drop constraint webhook_delivery_status_check,
  drop constraint webhook_delivery_check,
  add check (next_attempt_at is null and finished_at is not null);
alter table hookwright.webhook_delivery attach partition hookwright.webhook_delivery_finished for values in (2, 3, 5);

-- step: indexes
-- The history's filters. Each has the status, so a list merges at most five short scans.
create index concurrently webhook_delivery_by_webhook
  on hookwright.webhook_delivery (webhook_id, status, hookwright.period_of(id)) where status is not null;
create index concurrently webhook_delivery_by_tenant
  on hookwright.webhook_delivery (tenant_id, status, hookwright.period_of(id));
create index concurrently webhook_delivery_by_type
  on hookwright.webhook_delivery (tenant_id, lower(event_type collate "C"), status, hookwright.period_of(id));
create index concurrently webhook_delivery_by_error
  on hookwright.webhook_delivery (tenant_id, last_error, status, hookwright.period_of(id)) where last_error is not null;

-- step: transaction
-- A delivery's id is made by id_beside from its event's, so an event's deliveries are a range of the primary keys.
create function hookwright.deliveries_of(event_id uuid) returns setof hookwright.webhook_delivery
language sql stable parallel safe as $$
  select * from hookwright.webhook_delivery d
  where d.id between (left($1::text, 19) || '0000-000000000000')::uuid and (left($1::text, 19) || 'ffff-ffffffffffff')::uuid
    and d.event_id = $1
  offset 0
$$;

analyze hookwright.webhook_event, hookwright.webhook_delivery;
