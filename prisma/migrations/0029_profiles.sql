-- compatible: no
-- Profiles of the operator's own. The built-in ones are in the code.

-- An edit adds a version, and none is ever removed: the history rebuilds each request's body from the one that it used.
create table hookwright.profile_version (
  name text not null,
  version integer not null,
  -- JSON, as text, since the order of names matters.
  definition text not null,
  is_live boolean not null default true,
  created_at timestamptz not null default now(),
  primary key (name, version)
);
create unique index profile_version_live on hookwright.profile_version (name) where is_live;

-- A change of type would write the table anew, and a host application's older snapshot would then find no tenant.
alter table hookwright.tenant add profile_name text;

-- step: batches of hookwright.tenant
update hookwright.tenant set profile_name = default_profile where id > $1 and id <= $2;

-- step: transaction
alter table hookwright.tenant drop default_profile, alter profile_name set not null;
alter table hookwright.tenant rename profile_name to default_profile;

-- step: transaction
alter table hookwright.tenant_webhook
  alter profile type text,
  -- Set at its first change of profile, for the requests that name none.
  add first_profile text;
drop type hookwright.profile;
create index tenant_webhook_by_profile on hookwright.tenant_webhook (profile) where deleted_at is null;

-- A built-in profile's name, or NAME@VERSION.
alter table hookwright.webhook_execution add profile_ref text;
alter table hookwright.test_inbox_request add profile_ref text;

alter table hookwright.signing_secret
  -- It follows the secret, not the profile, and never turns true again.
  add revealable boolean not null default true,
  -- Set for a key pair, whose private half is the sealed value.
  add public_key bytea;

update hookwright.signing_secret s set revealable = false
from hookwright.tenant_webhook w
where w.id = s.webhook_id and w.profile in ('plugin', 'callback');
