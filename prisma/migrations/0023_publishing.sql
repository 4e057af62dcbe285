-- compatible: no
-- Publishing from SQL by any name of a tenant, and what tenants have used of their limits.

-- It writes the event and its deliveries and nothing else. A job, a counter or a catalogue row would stay locked for as
-- long as the caller's transaction is open, and hold up other publishers. Workers hear the notifications at the commit.
create function hookwright.try_publish(
  tenant text, type text, data json, idempotency_key text default null, tags text[] default null
) returns text
language plpgsql
security definer
set search_path = pg_catalog, pg_temp
as $$
#variable_conflict use_column
declare
  space constant text := e' \t\r\n';
  given_type constant text := btrim(try_publish.type, space);
  given_key constant text := btrim(try_publish.idempotency_key, space);
  given_tags text[];
  bytes constant bytea := convert_to(btrim(try_publish.data::text, space), 'UTF8');
  microseconds constant bigint := extract(epoch from clock_timestamp()) * 1000000;
  made_at constant timestamptz := to_timestamp(0) + microseconds / 1000 * interval '1 millisecond';
  new_id constant uuid := hookwright.id_beside(
    rpad(lpad(to_hex(microseconds / 1000), 12, '0') || lpad(to_hex(microseconds % 1000), 4, '0'), 32, '0')::uuid);
  owner_id uuid;
  owner hookwright.tenant;
  first hookwright.webhook_event;
begin
  perform hookwright.refuse_if_public('try_publish');

  if try_publish.tags is not null then
    select array_agg(tag order by n) into given_tags from (
      select distinct on (lower(tag)) tag, n
      from unnest(try_publish.tags) with ordinality as given (typed, n), btrim(typed, space) as tag
      order by lower(tag), n
    ) as folded;
    if cardinality(given_tags) > 10
      or exists (select from unnest(given_tags) as tag where tag is null or length(tag) not between 1 and 128)
    then
      raise invalid_parameter_value using message = 'tags: Expected at most 10, each of 1 to 128 characters.';
    end if;
  end if;

  if given_type is null or length(given_type) > 200 or given_type collate "C" !~ '^[\w-]+([./:][\w-]+)*$' then
    raise invalid_parameter_value using message =
      'type: Use at most 200 characters, in words of letters, digits, _ and -, with a dot, / or : between them.';
  elsif given_type ~* '^hookwright[./:]' then
    raise invalid_parameter_value using message = 'type: Types that start with the word hookwright are reserved.';
  elsif bytes is null or length(bytes) > 5 * 1024 * 1024 then
    raise invalid_parameter_value using message = 'data: Expected a JSON value of at most 5 MiB.';
  elsif length(given_key) not between 1 and 255 then
    raise invalid_parameter_value using message = 'idempotency_key: Expected null, or 1 to 255 characters.';
  end if;

  owner_id := hookwright.tenant_named(try_publish.tenant);
  select * into owner from hookwright.tenant where id = owner_id;
  if not found then
    return null;
  end if;

  insert into hookwright.webhook_event
    (id, tenant_id, type, data, idempotency_key, tags, needs_schema_check, api_version, occurred_at, created_at)
  values (new_id, owner.id, given_type, bytes, given_key, given_tags, nullif(hookwright.enforces_schema(given_type), false),
    owner.api_version, made_at, made_at)
  on conflict (tenant_id, idempotency_key) where idempotency_key is not null do nothing;

  if not found then
    select * into strict first from hookwright.webhook_event where tenant_id = owner.id and idempotency_key = given_key;
    if first.type <> given_type or first.webhook_code is not null or (first.erased_at is null and first.data <> bytes) then
      raise unique_violation using message =
        format('idempotency_key: Already used by evt_%s, which is another event.', hookwright.ulid_of(first.id));
    end if;
    return 'evt_' || hookwright.ulid_of(first.id);
  end if;

  insert into hookwright.webhook_delivery (id, tenant_id, webhook_id, event_id, event_type, next_attempt_at, created_at)
  select hookwright.id_beside(new_id), owner.id, webhook_id, new_id, given_type, made_at, made_at
  from hookwright.subscribers(owner.id, hookwright.patterns_of(given_type), null);

  -- PostgreSQL folds identical notifications, so a transaction sends one for each type however many events it has.
  perform pg_notify('hookwright_published', owner.id || ' ' || given_type);
  return 'evt_' || hookwright.ulid_of(new_id);
end
$$;

-- For as long as the index below is built: `on conflict` doesn't yet go by it then, so of two calls that race with one
-- key, the second would fail. Replacing the function keeps its owner and grants.
create or replace function hookwright.publish(tenant_slug text, type text, data json, idempotency_key text default null)
returns text
language plpgsql
security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  event_id text;
begin
  perform hookwright.refuse_if_public('publish');
  begin
    event_id := hookwright.try_publish(tenant_slug, type, data, idempotency_key);
  exception when unique_violation then
    event_id := hookwright.try_publish(tenant_slug, type, data, idempotency_key);
  end;
  if event_id is null then
    raise invalid_parameter_value using message = format('tenant_slug: No tenant has the slug %L.', tenant_slug);
  end if;
  return event_id;
end
$$;

-- A restore that couldn't repeat a grant loses the function's revoke with it.
create function hookwright.refuse_if_public(function_name text) returns void
language plpgsql stable as $$
begin
  if has_function_privilege('public', ('hookwright.' || function_name)::regproc, 'execute') then
    raise insufficient_privilege using
      message = format('hookwright.%s is open to every role, so it serves none.', function_name),
      hint = format(
        'Run: revoke all on function hookwright.%s from public; then grant it to the roles that need it.', function_name);
  end if;
end
$$;

revoke all on function hookwright.try_publish from public;

-- Whoever may call the one may call the other.
do $$
declare
  given record;
begin
  for given in
    select acl.grantee::regrole as role, acl.is_grantable
    from pg_proc, aclexplode(proacl) as acl
    where oid = 'hookwright.publish'::regproc and acl.grantee <> 0
  loop
    execute format('grant execute on function hookwright.try_publish to %s %s',
      given.role, case when given.is_grantable then 'with grant option' end);
  end loop;
end
$$;

-- Only a tenant with limits has a row.
create table hookwright.tenant_usage (
  tenant_id uuid primary key references hookwright.tenant on delete cascade,
  -- A leaky bucket, which holds one second's events and drains at the limit's rate.
  events double precision not null default 0,
  -- On the day of counted_at, in UTC.
  bytes bigint not null default 0,
  counted_at timestamptz not null default now()
) with (fillfactor = 50);

-- Counts the events and bytes if both fit, and otherwise answers with the limit in the way. Negative amounts give back.
-- More events than the bucket holds fit into an empty one, which then takes longer to drain. A null limit is off.
create function hookwright.use_allowance(tenant_id uuid, events integer, bytes bigint, max_events integer, max_bytes bigint)
returns table (limit_name text, wait_seconds integer)
language plpgsql as $$
declare
  used hookwright.tenant_usage;
  moment timestamptz;
  today timestamptz;
  excess double precision;
begin
  insert into hookwright.tenant_usage (tenant_id)
  select t.id from hookwright.tenant t where t.id = use_allowance.tenant_id and t.status <> 'ERASING'
  on conflict do nothing;
  select * into used from hookwright.tenant_usage u where u.tenant_id = use_allowance.tenant_id for update;

  moment := greatest(clock_timestamp(), used.counted_at);
  today := date_trunc('day', moment, 'UTC');
  used.events := greatest(0, used.events - max_events * extract(epoch from moment - used.counted_at));
  used.bytes := case when used.counted_at >= today then used.bytes else 0 end;
  excess := used.events + least(events, max_events) - max_events;

  if bytes > 0 and used.bytes + bytes > max_bytes then
    return query select 'maxBytesPerDay', ceil(extract(epoch from today + interval '24 hours' - moment))::integer;
  elsif events > 0 and excess > 0 then
    return query select 'maxEventsPerSecond', ceil(excess / max_events)::integer;
  else
    update hookwright.tenant_usage u
    set events = greatest(0, used.events + use_allowance.events), bytes = greatest(0, used.bytes + use_allowance.bytes),
      counted_at = moment
    where u.tenant_id = use_allowance.tenant_id;
  end if;
end
$$;

-- step: indexes
-- The key leads, so that it can be found without its tenant.
create unique index concurrently webhook_event_by_key on hookwright.webhook_event (idempotency_key, tenant_id)
  where idempotency_key is not null;

-- step: transaction
drop index hookwright.webhook_event_by_idempotency_key;

create or replace function hookwright.publish(tenant_slug text, type text, data json, idempotency_key text default null)
returns text
language plpgsql
security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  event_id text;
begin
  perform hookwright.refuse_if_public('publish');
  event_id := hookwright.try_publish(tenant_slug, type, data, idempotency_key);
  if event_id is not null then
    return event_id;
  elsif tenant_slug ~* '^\s*(external:|ten_[0-9a-z]{26}\s*$)' then
    raise invalid_parameter_value using message = format('tenant_slug: No tenant is named %L.', tenant_slug);
  end if;
  raise invalid_parameter_value using message = format('tenant_slug: No tenant has the slug %L.', tenant_slug)
    || case when tenant_slug ~ '[[:upper:]]' then ' A slug has no capital letters, and must match exactly.' else '' end;
end
$$;
