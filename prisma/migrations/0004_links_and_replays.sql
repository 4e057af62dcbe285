-- Single-use links, stored as hashes, and bulk replays.

create table hookwright.invitation (
  id uuid primary key,
  tenant_id uuid not null references hookwright.tenant,
  email text not null,
  role hookwright.member_role not null,
  token_hash bytea not null unique,
  invited_by uuid not null references hookwright.app_user,
  expires_at timestamptz not null,
  created_at timestamptz not null default now(),
  unique (tenant_id, email)
);

create table hookwright.portal_link (
  token_hash bytea primary key,
  tenant_id uuid not null references hookwright.tenant,
  email text not null,
  role hookwright.member_role not null,
  expires_at timestamptz not null
);

create type hookwright.replay_status as enum ('RUNNING', 'COMPLETED', 'CANCELLED');

-- What matches is what had finished when the replay was made, so a delivery that fails again isn't picked up twice.
create table hookwright.bulk_replay (
  id uuid primary key,
  tenant_id uuid not null references hookwright.tenant,
  filter jsonb not null,
  status hookwright.replay_status not null default 'RUNNING',
  total integer not null default 0,
  replayed integer not null default 0,
  created_at timestamptz not null default now(),
  finished_at timestamptz
);
create index bulk_replay_by_tenant on hookwright.bulk_replay (tenant_id, id);
create index bulk_replay_running on hookwright.bulk_replay (id) where status = 'RUNNING';

-- How far a replay has come with one webhook. The row goes when that webhook is done.
create table hookwright.bulk_replay_cursor (
  replay_id uuid not null references hookwright.bulk_replay on delete cascade,
  webhook_id uuid not null references hookwright.tenant_webhook,
  after_id uuid not null,
  primary key (replay_id, webhook_id)
);
