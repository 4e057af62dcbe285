-- compatible: no
-- What a portal link allows, the platform key that it ends with, and how far a key made in a portal reaches.

-- 0.1.0 can't run once this step is done, so what would stop a later one is refused here.
do $$
declare
  in_the_way text := (
    select string_agg(distinct r.ev_class::regclass::text, ', ')
    from pg_depend d
    join pg_rewrite r on d.classid = 'pg_rewrite'::regclass and r.oid = d.objid
    join pg_attribute a on d.refclassid = 'pg_class'::regclass and (a.attrelid, a.attnum) = (d.refobjid, d.refobjsubid)
    join pg_class c on c.oid = a.attrelid and c.relnamespace = 'hookwright'::regnamespace
    where c.relname || '.' || a.attname in (
      'audit_entry.details', 'bulk_replay.status', 'event_type.refresh_url', 'tenant.default_profile',
      'console_session.portal_email', 'console_session.portal_role', 'console_session.portal_tenant_id',
      'tenant_webhook.profile', 'tenant_webhook.url',
      'webhook_execution.request_headers', 'webhook_execution.response_headers', 'webhook_execution.url'
    )
  );
begin
  if in_the_way is not null then
    raise 'this upgrade changes columns that your views use, so drop them first: %', in_the_way;
  end if;
end $$;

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
