-- Publishing from inside another application's transaction.

-- An id as the API spells it, after its prefix.
create function hookwright.ulid_of(id uuid) returns text
language sql immutable parallel safe
return (
  select string_agg(substr('0123456789ABCDEFGHJKMNPQRSTVWXYZ', substring(bits from n * 5 + 1 for 5)::bit(5)::int + 1, 1), '' order by n)
  from (select b'00' || ('x' || replace(id::text, '-', ''))::bit(128) as bits) as id, generate_series(0, 25) as n
);

-- It writes the event and its deliveries and nothing else. A job, a counter or a catalogue row would stay locked for as
-- long as the caller's transaction is open, and hold up other publishers. Workers hear the notifications at the commit.
create function hookwright.publish(tenant_slug text, type text, data json, idempotency_key text default null)
returns text
language plpgsql
security definer
set search_path = pg_catalog, pg_temp
as $$
#variable_conflict use_column
declare
  space constant text := e' \t\r\n';
  given_type constant text := btrim(publish.type, space);
  given_key constant text := btrim(publish.idempotency_key, space);
  bytes constant bytea := convert_to(btrim(publish.data::text, space), 'UTF8');
  microseconds constant bigint := extract(epoch from clock_timestamp()) * 1000000;
  made_at constant timestamptz := to_timestamp(0) + microseconds / 1000 * interval '1 millisecond';
  new_id constant uuid := hookwright.id_beside(
    rpad(lpad(to_hex(microseconds / 1000), 12, '0') || lpad(to_hex(microseconds % 1000), 4, '0'), 32, '0')::uuid);
  owner hookwright.tenant;
  first hookwright.webhook_event;
begin
  -- A restore that couldn't repeat a grant loses the revoke below with it.
  if has_function_privilege('public', 'hookwright.publish(text, text, json, text)', 'execute') then
    raise insufficient_privilege using message = 'hookwright.publish is open to every role, so it serves none.',
      hint = 'Run: revoke all on function hookwright.publish from public; then grant it to the roles that need it.';
  end if;

  select * into owner from hookwright.tenant where slug = lower(btrim(tenant_slug, space));
  if owner.id is null then
    raise invalid_parameter_value using message = format('tenant_slug: No tenant has the slug %L.', tenant_slug);
  elsif given_type is null or length(given_type) > 200 or given_type collate "C" !~ '^[\w-]+(\.[\w-]+)*$' then
    raise invalid_parameter_value using message =
      'type: Use at most 200 characters, in words of letters, digits, _ and -, with dots between them.';
  elsif given_type ilike 'hookwright.%' then
    raise invalid_parameter_value using message = 'type: Types that start with hookwright. are reserved.';
  elsif bytes is null or length(bytes) > 5 * 1024 * 1024 then
    raise invalid_parameter_value using message = 'data: Expected a JSON value of at most 5 MiB.';
  elsif length(given_key) not between 1 and 255 then
    raise invalid_parameter_value using message = 'idempotency_key: Expected null, or 1 to 255 characters.';
  end if;

  insert into hookwright.webhook_event (id, tenant_id, type, data, idempotency_key, api_version, occurred_at, created_at)
  values (new_id, owner.id, given_type, bytes, given_key, owner.api_version, made_at, made_at)
  on conflict (tenant_id, idempotency_key) where idempotency_key is not null do nothing;

  if not found then
    select * into strict first from hookwright.webhook_event where tenant_id = owner.id and idempotency_key = given_key;
    if (first.type, first.data, first.webhook_code) is distinct from (given_type, bytes, null) then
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

revoke all on function hookwright.publish from public;
