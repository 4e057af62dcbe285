-- compatible: no
-- Tenants that follow a platform's own records.

create type hookwright.tenant_status as enum ('ACTIVE', 'SUSPENDED', 'ERASING');

-- Where the retention or a limit is null, the installation's holds.
alter table hookwright.tenant
  add external_id text unique,
  add metadata jsonb not null default '{}',
  add contact_emails text[] not null default '{}',
  add retention_days integer,
  add status hookwright.tenant_status not null default 'ACTIVE',
  add max_webhooks integer,
  add max_events_per_second integer,
  add max_bytes_per_day double precision,
  -- The home of the operator's own subscriptions. Its slug is its id, so that no name of a customer's can reach it.
  add is_platform boolean not null default false check (not is_platform or external_id is null),
  -- Tells a process that what it remembers of this row is old.
  add version integer not null default 0,
  drop constraint tenant_slug_check;

create unique index tenant_of_platform on hookwright.tenant (is_platform) where is_platform;

create function hookwright.raise_tenant_versions() returns trigger
language plpgsql as $$
begin
  new.version = old.version + 1;
  new.configuration_version = old.configuration_version + 1;
  return new;
end
$$;

create trigger raise_versions
before update of slug, external_id, retention_days, status, max_webhooks, max_events_per_second, max_bytes_per_day
on hookwright.tenant
for each row execute function hookwright.raise_tenant_versions();

-- The reverse of ulid_of.
create function hookwright.uuid_of(ulid text) returns uuid
language sql immutable strict parallel safe
return (
  select encode(int8send(substring(bits from 3 for 64)::bit(64)::bigint) || int8send(substring(bits from 67)::bit(64)::bigint), 'hex')::uuid
  from (
    select string_agg((strpos('0123456789ABCDEFGHJKMNPQRSTVWXYZ', upper(substr(ulid, n, 1) collate "C")) - 1)::bit(5)::text, '' order by n)::bit(130)
    from generate_series(1, 26) as n
  ) as id(bits)
);

-- The one reader of a tenant's name: its id, `external:` and its external id, or its slug. The last two match exactly,
-- since two of a platform's customer ids may differ only in letter case. A slug from before there were ids in names may
-- look like one.
create function hookwright.tenant_named(name text) returns uuid
language plpgsql stable strict parallel safe as $$
declare
  space constant text := e' \t\r\n';
  given constant text := btrim(tenant_named.name, space);
  named uuid;
begin
  if lower(left(given, 9) collate "C") = 'external:' then
    return (select id from hookwright.tenant where external_id = btrim(substr(given, 10), space) and status <> 'ERASING');
  end if;
  if given collate "C" ~* '^ten_[0-7][0-9a-hjkmnp-tv-z]{25}$' then
    named = hookwright.uuid_of(substr(given, 5));
    named = (select id from hookwright.tenant where id = named and status <> 'ERASING');
  end if;
  return coalesce(named, (select id from hookwright.tenant where slug = given and status <> 'ERASING'));
end
$$;

-- Each is null unless it applies, which takes no room.
alter table hookwright.webhook_event
  add tags text[],
  -- Its data is then the JSON null.
  add erased_at timestamptz,
  -- It was stored unchecked, though its type enforces a schema.
  add needs_schema_check boolean;

alter type hookwright.notification_kind add value 'limit_reached';
