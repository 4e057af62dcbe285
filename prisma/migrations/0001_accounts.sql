-- Tenants, the people and keys that act in them, and the record of what they did.

create schema if not exists hookwright;

-- One row. It names the secret key that this database's secrets are encrypted with.
create table hookwright.installation (
  id boolean primary key default true check (id),
  key_id text not null,
  -- Both are written by the sweep, for the delivery health check.
  worker_seen_at timestamptz,
  oldest_overdue_at timestamptz,
  created_at timestamptz not null default now()
);

create type hookwright.profile as enum ('standard', 'plugin', 'automation', 'callback', 'partner');

create table hookwright.tenant (
  id uuid primary key,
  slug text not null unique check (slug = lower(slug)),
  name text not null,
  brand text not null,
  default_profile hookwright.profile not null,
  api_version text not null,
  -- Rises with every change to a webhook, auth config or secret, so that a worker knows what it has read is old.
  configuration_version bigint not null default 0,
  created_at timestamptz not null default now()
);

create table hookwright.app_user (
  id uuid primary key,
  email text not null unique,
  name text not null,
  password_hash text not null,
  is_operator boolean not null default false,
  created_at timestamptz not null default now()
);

create type hookwright.member_role as enum ('OWNER', 'ADMIN', 'VIEWER');

create table hookwright.tenant_member (
  id uuid primary key,
  tenant_id uuid not null references hookwright.tenant,
  user_id uuid not null references hookwright.app_user,
  role hookwright.member_role not null,
  created_at timestamptz not null default now(),
  unique (tenant_id, user_id)
);
create index tenant_member_by_user on hookwright.tenant_member (user_id);

-- A user's session, or a portal session, which belongs to no account and to one tenant.
create table hookwright.console_session (
  id uuid primary key,
  user_id uuid references hookwright.app_user,
  portal_tenant_id uuid references hookwright.tenant,
  portal_email text,
  portal_role hookwright.member_role,
  expires_at timestamptz not null,
  created_at timestamptz not null default now(),
  check (num_nonnulls(portal_tenant_id, portal_email, portal_role) = case when user_id is null then 3 else 0 end)
);
create index console_session_by_user on hookwright.console_session (user_id);

create table hookwright.password_reset (
  token_hash bytea primary key,
  user_id uuid not null references hookwright.app_user,
  expires_at timestamptz not null
);

-- A platform key has no tenant. A revoked key stays, since events and webhooks name it.
create table hookwright.api_key (
  id uuid primary key,
  tenant_id uuid references hookwright.tenant,
  name text not null,
  key_hash bytea not null unique,
  prefix text not null,
  scopes text[] not null,
  revoked_at timestamptz,
  created_at timestamptz not null default now()
);
create index api_key_by_tenant on hookwright.api_key (tenant_id, id);

-- Entries about the installation itself, such as platform keys, have no tenant.
create table hookwright.audit_entry (
  id uuid primary key,
  tenant_id uuid references hookwright.tenant,
  actor_type text not null,
  actor_id text,
  actor_name text not null,
  address text,
  action text not null,
  target_id text,
  target_name text,
  details jsonb not null,
  created_at timestamptz not null default now()
);
create index audit_entry_by_tenant on hookwright.audit_entry (tenant_id, id);

-- rate-limiter-flexible inserts by position, so it fixes these columns and their order.
create table hookwright.rate_limit (
  key varchar(255) primary key,
  points integer not null default 0,
  expire bigint
);
