-- What a portal link allows, the platform key that it ends with, how far a key made in a portal reaches, and exact slugs.

alter table hookwright.portal_link
  add platform_key_id uuid references hookwright.api_key,
  add allow text[] not null default '{}';

alter table hookwright.console_session
  add portal_key_id uuid references hookwright.api_key,
  add portal_allow text[] not null default '{}';

-- Only the audit log knows which key made a link that is still in use. A minute each way allows for clocks that differ.
create temporary table made_link as
select e.tenant_id, e.target_name as email, e.created_at, k.id as key_id
from hookwright.audit_entry e
join hookwright.api_key k on k.tenant_id is null and e.actor_id = 'key_' || hookwright.ulid_of(k.id)
where e.action = 'portal_link.created' and e.created_at > now() - interval '9 hours';
create index on made_link (tenant_id, email);

update hookwright.portal_link l set platform_key_id = (
  select (array_agg(key_id))[1] from made_link m
  where (m.tenant_id, m.email) = (l.tenant_id, l.email)
    and m.created_at between l.expires_at - interval '6 minutes' and l.expires_at - interval '4 minutes'
  having count(distinct key_id) = 1
);

update hookwright.console_session s set portal_key_id = (
  select (array_agg(key_id))[1] from made_link m
  where (m.tenant_id, m.email) = (s.portal_tenant_id, s.portal_email)
    and m.created_at between s.created_at - interval '6 minutes' and s.created_at + interval '1 minute'
  having count(distinct key_id) = 1
)
where user_id is null;

drop table made_link;

-- Where that leaves a doubt, revoking the key couldn't end it, so it ends now.
delete from hookwright.portal_link where platform_key_id is null;
delete from hookwright.console_session where user_id is null and portal_key_id is null;

alter table hookwright.portal_link alter platform_key_id set not null;
alter table hookwright.console_session add check (num_nonnulls(user_id, portal_key_id) = 1);

-- A key reaches the areas that its maker did.
alter table hookwright.api_key add areas text[] not null default '{api-keys,sources,staff}';
alter table hookwright.api_key alter areas drop default;

-- No earlier link allowed an area, so the keys that portals made, and the keys that those made, have none. They keep
-- their scopes: to take `publish` from a key in use would lose events.
with recursive made_key as (
  select actor_type, actor_id, target_id from hookwright.audit_entry where action = 'api_key.created'
), from_portal as (
  select target_id from made_key where actor_type = 'portal'
  union
  select made_key.target_id from made_key join from_portal on made_key.actor_id = from_portal.target_id
)
update hookwright.api_key set areas = '{}' where 'key_' || hookwright.ulid_of(id) in (select target_id from from_portal);

-- As in 0006, but a slug matches exactly. Replacing the function keeps its owner and grants.
create or replace function hookwright.publish(tenant_slug text, type text, data json, idempotency_key text default null)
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

  select * into owner from hookwright.tenant where slug = btrim(tenant_slug, space);
  if owner.id is null then
    raise invalid_parameter_value using message = format('tenant_slug: No tenant has the slug %L.', tenant_slug)
      || case when tenant_slug ~ '[[:upper:]]' then ' A slug has no capital letters, and must match exactly.' else '' end;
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
