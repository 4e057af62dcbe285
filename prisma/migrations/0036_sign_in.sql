-- compatible: no
-- Single sign-on, a second factor, and sessions that a dump can't open.

alter table hookwright.app_user alter password_hash drop not null;

create type hookwright.sign_in_method as enum ('password', 'sso', 'link');

-- The cookie of a session that is open now holds its id, which becomes its token.
alter table hookwright.console_session
  add token_hash bytea unique,
  add method hookwright.sign_in_method not null default 'password';
update hookwright.console_session set token_hash = sha256(convert_to(id::text, 'UTF8'));
alter table hookwright.console_session alter token_hash set not null;

-- Who an account is at the OpenID Connect provider.
create table hookwright.sso_identity (
  user_id uuid primary key references hookwright.app_user on delete cascade,
  issuer text not null,
  subject text not null,
  unique (issuer, subject)
);

-- One from the command line has no identity. One that has an identity links it, given the account's password.
create table hookwright.sign_in_link (
  user_id uuid primary key references hookwright.app_user on delete cascade,
  token_hash bytea not null unique,
  issuer text,
  subject text,
  expires_at timestamptz not null,
  check ((issuer is null) = (subject is null))
);

create table hookwright.second_factor (
  id uuid primary key,
  user_id uuid not null unique references hookwright.app_user on delete cascade,
  sealed_secret bytea not null,
  -- Set until the first code is given. Until then the factor isn't asked for, and only that session knows its secret.
  enrolling_session_id uuid unique references hookwright.console_session on delete cascade,
  -- The time step of the last code that was taken. Only later ones work.
  last_step integer not null default 0,
  recovery_code_hashes text[] not null default '{}'
);

-- One row at most.
create table hookwright.sign_in_policy (
  id boolean primary key default true check (id),
  require_second_factor boolean not null
);
