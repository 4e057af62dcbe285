-- Doors for inbound webhooks, what came to them lately, and what they must not accept twice.

create type hookwright.source_adapter as enum ('twilio', 'telnyx', 'bandwidth', 'whatsapp', 'stripe', 'signed');

create table hookwright.webhook_source (
  id uuid primary key,
  tenant_id uuid not null references hookwright.tenant,
  adapter hookwright.source_adapter not null,
  name text not null,
  sealed_credentials bytea not null,
  -- Empty admits every address.
  allowed_source_ips text[] not null,
  -- The plugin webhook whose secrets a signed source accepts.
  webhook_id uuid references hookwright.tenant_webhook,
  created_at timestamptz not null default now(),
  check ((adapter = 'signed') = (webhook_id is not null))
);
create index webhook_source_by_tenant on hookwright.webhook_source (tenant_id, id);

-- Accepted and refused requests are trimmed apart, so that neither kind can push the other out of view.
create table hookwright.source_request (
  id uuid primary key,
  source_id uuid not null references hookwright.webhook_source on delete cascade,
  accepted boolean not null,
  outcome text not null,
  address text not null,
  -- Like refusals within one minute share a row, so a flood adds few.
  minute timestamptz not null,
  count integer not null,
  event_count integer not null,
  duplicate_count integer not null,
  -- The first few.
  event_ids uuid[] not null,
  received_at timestamptz not null
) with (fillfactor = 70);
create index source_request_by_source on hookwright.source_request (source_id, accepted, id);
create unique index source_request_like_refusals on hookwright.source_request (source_id, outcome, address, minute)
  where not accepted;

-- These two hold hashes, since a sender's text may be of any length and hold any character. They have no foreign key:
-- deleting a source leaves its rows to expire, instead of removing a month of them in one statement.
create table hookwright.source_duplicate_key (
  source_id uuid not null,
  hash bytea not null,
  expires_at timestamptz not null,
  primary key (source_id, hash)
);
create index source_duplicate_key_by_end on hookwright.source_duplicate_key (expires_at);

create table hookwright.source_nonce (
  source_id uuid not null,
  hash bytea not null,
  expires_at timestamptz not null,
  primary key (source_id, hash)
);
create index source_nonce_by_end on hookwright.source_nonce (expires_at);

-- The webhook whose plugin sent an event, and which therefore got no delivery of it.
create table hookwright.plugin_event (
  event_id uuid primary key references hookwright.webhook_event on delete cascade,
  webhook_id uuid not null
);
