-- Events and what became of them. An id starts with the time of its row, so it serves ranges of time as well.
-- These tables have no foreign keys, whose checks took over a third of the time to record an outcome. Tenants, webhooks
-- and keys are never removed; a delivery or execution is written by the statement that writes its parent; and only
-- retention deletes, children with or before their parents.

create table hookwright.webhook_event (
  id uuid primary key,
  tenant_id uuid not null,
  type text not null,
  -- The bytes as published: jsonb would reorder keys and refuse \u0000.
  data bytea not null,
  idempotency_key text,
  api_key_id uuid,
  -- Set when the publisher named one webhook.
  webhook_code text,
  api_version text not null,
  occurred_at timestamptz not null,
  created_at timestamptz not null
);
create index webhook_event_by_tenant on hookwright.webhook_event (tenant_id, id);
create index webhook_event_by_type on hookwright.webhook_event (tenant_id, type, id);
create unique index webhook_event_by_idempotency_key on hookwright.webhook_event (tenant_id, idempotency_key)
  where idempotency_key is not null;

-- A delivery's place in its webhook's line. Clocks of several machines can't give that order.
create sequence hookwright.delivery_position;

create table hookwright.webhook_delivery (
  id uuid primary key,
  tenant_id uuid not null,
  webhook_id uuid not null,
  event_id uuid not null,
  event_type text not null,
  -- 0 PENDING, 1 RETRY_FAILED, 2 SUCCESS, 3 FAILED, 4 RETRYING
  status smallint not null default 0 check (status between 0 and 4),
  position bigint not null default nextval('hookwright.delivery_position'),
  attempts integer not null default 0,
  -- The attempts made before the last replay, which starts the retry schedule afresh.
  attempts_before_replay integer not null default 0,
  next_attempt_at timestamptz default now(),
  last_status_code smallint,
  last_error text,
  last_duration_ms integer,
  last_attempt_at timestamptz,
  -- When it was delivered, or became a dead letter.
  finished_at timestamptz,
  created_at timestamptz not null,
  check ((next_attempt_at is null) = (status in (2, 3)) and (finished_at is not null) = (status in (2, 3)))
) with (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 20000);

-- What a lane sends next, when its webhook is unordered and when it is ordered. Only unfinished rows are in them.
create index webhook_delivery_due on hookwright.webhook_delivery (webhook_id, next_attempt_at, position)
  where next_attempt_at is not null;
create index webhook_delivery_line on hookwright.webhook_delivery (webhook_id, position)
  where finished_at is null;
-- The history, one index a filter. Each has the status, so a list merges at most five short scans and any filter
-- combines with a status at no cost.
create index webhook_delivery_by_tenant on hookwright.webhook_delivery (tenant_id, status, id);
create index webhook_delivery_by_webhook on hookwright.webhook_delivery (webhook_id, status, id);
create index webhook_delivery_by_type on hookwright.webhook_delivery (tenant_id, event_type, status, id);
create index webhook_delivery_by_error on hookwright.webhook_delivery (tenant_id, last_error, status, id)
  where last_error is not null;
create index webhook_delivery_by_event on hookwright.webhook_delivery (event_id);
-- Dead letters expire by their last failure.
create index webhook_delivery_dead_since on hookwright.webhook_delivery (finished_at) where status = 3;

-- The request's body isn't here: it is rebuilt from the event.
create table hookwright.webhook_execution (
  id uuid primary key,
  delivery_id uuid not null,
  attempt integer not null,
  url text not null,
  -- json keeps the headers in the order they were sent.
  request_headers json,
  -- The members of the data that a refresh URL made anew. Their values are never stored.
  refreshed_members json,
  status_code smallint,
  response_headers json,
  response_body text,
  duration_ms integer not null,
  error text,
  error_detail text,
  started_at timestamptz not null
);
create index webhook_execution_by_delivery on hookwright.webhook_execution (delivery_id);

-- Attempts by the hour, kept by the statement that records them. Charts read this, never the history.
-- It has no webhook, so that a chart costs the same with ten of them or ten thousand.
create table hookwright.attempt_rollup (
  tenant_id uuid not null,
  hour timestamptz not null,
  event_type text not null,
  -- Empty for success.
  error text not null,
  attempts integer not null,
  dead_letters integer not null,
  total_duration_ms bigint not null,
  max_duration_ms integer not null,
  primary key (tenant_id, hour, event_type, error)
) with (fillfactor = 70);

-- A new id that sorts with the given one: the same time and counter, and a random end.
create function hookwright.id_beside(id uuid) returns uuid
language sql volatile parallel safe
return encode(substring(uuid_send(id) for 8) || substring(uuid_send(gen_random_uuid()) from 9), 'hex')::uuid;

-- The subscriptions that an event type answers to: a.b.c gives a.b.c, a.b.*, a.* and *.
-- Hookwright's own events go only to webhooks that name them.
create function hookwright.patterns_of(type text) returns text[]
language plpgsql immutable parallel safe as $$
declare
  words text[] := string_to_array(lower(type collate "C"), '.');
  patterns text[] := array[array_to_string(words, '.')];
begin
  for length in 1 .. cardinality(words) - 1 loop
    patterns := patterns || (array_to_string(words[1:length], '.') || '.*');
  end loop;
  return case when words[1] = 'hookwright' then patterns else patterns || '*'::text end;
end
$$;

-- The one rule for who receives an event that names no webhook.
create function hookwright.subscribers(tenant_id uuid, patterns text[], api_key_id uuid) returns table (webhook_id uuid)
language sql stable parallel safe as $$
  select w.id
  from hookwright.tenant_webhook w
  where w.tenant_id = subscribers.tenant_id
    and w.deleted_at is null
    and w.event_patterns && subscribers.patterns
    and (w.api_key_id is null or w.api_key_id = subscribers.api_key_id)
$$;
