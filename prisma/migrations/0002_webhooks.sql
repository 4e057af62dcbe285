-- What a tenant configures. A column named sealed_* is encrypted and bound to its row.

create type hookwright.auth_config_type as enum ('API_KEY', 'BASIC', 'HMAC');

create table hookwright.tenant_auth_config (
  id uuid primary key,
  tenant_id uuid not null references hookwright.tenant,
  name text not null,
  type hookwright.auth_config_type not null,
  location jsonb,
  encoding text,
  sealed_value bytea not null,
  hint text not null,
  value_set_at timestamptz not null default now(),
  reminded_at timestamptz,
  created_at timestamptz not null default now()
);
create index tenant_auth_config_by_tenant on hookwright.tenant_auth_config (tenant_id, id);
create index tenant_auth_config_to_remind on hookwright.tenant_auth_config (value_set_at) where reminded_at is null;

create type hookwright.webhook_status as enum ('ENABLED', 'PAUSED', 'DISABLED');
create type hookwright.retry_policy as enum
  ('STANDARD', 'PLUGIN', 'AUTOMATION', 'CALLBACK', 'EXPONENTIAL_BACKOFF', 'IMMEDIATE', 'CUSTOM');

create function hookwright.lower_each(words text[]) returns text[]
language sql immutable parallel safe
return array(select lower(word collate "C") from unnest(words) as word);

-- A deleted webhook keeps its row, without its secrets, so that its history stays readable.
create table hookwright.tenant_webhook (
  id uuid primary key,
  tenant_id uuid not null references hookwright.tenant,
  code text not null,
  description text not null,
  -- Null when the destination is a test inbox.
  url text,
  events text[] not null,
  event_patterns text[] not null generated always as (hookwright.lower_each(events)) stored,
  profile hookwright.profile not null,
  brand text not null,
  status hookwright.webhook_status not null,
  disabled_reason text,
  api_key_id uuid references hookwright.api_key,
  header_names text[] not null,
  sealed_headers bytea,
  timeout_seconds integer not null,
  retry_policy hookwright.retry_policy not null,
  max_retries integer,
  -- Empty unless the policy is CUSTOM.
  retry_delays integer[] not null,
  max_body_bytes integer not null,
  store_response boolean not null,
  max_concurrency integer not null,
  rate_limit_per_second integer,
  ordered boolean not null,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  deleted_at timestamptz
);
create index tenant_webhook_by_tenant on hookwright.tenant_webhook (tenant_id, id) where deleted_at is null;
create unique index tenant_webhook_by_code on hookwright.tenant_webhook (tenant_id, lower(code collate "C"))
  where deleted_at is null;

create table hookwright.webhook_auth_config (
  webhook_id uuid not null references hookwright.tenant_webhook,
  auth_config_id uuid not null references hookwright.tenant_auth_config,
  position integer not null,
  primary key (webhook_id, auth_config_id)
);
create index webhook_auth_config_by_config on hookwright.webhook_auth_config (auth_config_id);

create table hookwright.event_type (
  id uuid primary key,
  tenant_id uuid not null references hookwright.tenant,
  name text not null,
  description text not null default '',
  example bytea,
  refresh_url text,
  created_at timestamptz not null default now()
);
-- A type is the same in any letter case, as it is for subscriptions.
create unique index event_type_by_name on hookwright.event_type (tenant_id, lower(name collate "C"));
create index event_type_refreshed on hookwright.event_type (tenant_id) where refresh_url is not null;

-- It signs for a webhook, or for an event type's refresh URL. With neither, it is the tenant's automation secret.
-- The current secret has no end; an older one is live until its end.
create table hookwright.signing_secret (
  id uuid primary key,
  tenant_id uuid not null references hookwright.tenant,
  webhook_id uuid references hookwright.tenant_webhook,
  event_type_id uuid references hookwright.event_type on delete cascade,
  sealed_value bytea not null,
  prefix text not null,
  expires_at timestamptz,
  reminded_at timestamptz,
  created_at timestamptz not null default now()
);
create index signing_secret_by_webhook on hookwright.signing_secret (webhook_id);
create index signing_secret_by_event_type on hookwright.signing_secret (event_type_id) where event_type_id is not null;
create index signing_secret_by_tenant on hookwright.signing_secret (tenant_id, webhook_id);
create index signing_secret_by_end on hookwright.signing_secret (expires_at) where expires_at is not null;
create index signing_secret_to_remind on hookwright.signing_secret (created_at) where reminded_at is null;
create unique index signing_secret_one_current on hookwright.signing_secret (coalesce(webhook_id, event_type_id, tenant_id))
  where expires_at is null;

-- What a worker knows of a webhook that must outlive its hold on the lane. Made with the webhook.
-- Rewritten with every batch of outcomes: the free space keeps those updates off the indexes.
create table hookwright.webhook_lane (
  webhook_id uuid primary key references hookwright.tenant_webhook,
  -- When a lane that nobody holds has work next.
  due_at timestamptz,
  -- Network errors and 5xx in a row.
  failure_streak integer not null default 0,
  -- Set while the breaker is open.
  next_probe_at timestamptz,
  probes integer not null default 0,
  -- The first failure of any kind since the last success.
  failing_since timestamptz,
  failing_notice_at timestamptz,
  last_success_at timestamptz,
  last_failure_at timestamptz,
  last_error text,
  -- Set while the receiver accepts only a secret that was rotated out.
  older_secret_id uuid
) with (fillfactor = 50);
create index webhook_lane_by_due on hookwright.webhook_lane (due_at) where due_at is not null;

create table hookwright.test_inbox (
  webhook_id uuid primary key references hookwright.tenant_webhook,
  token text not null unique,
  answer_status integer not null default 200
);

create table hookwright.test_inbox_request (
  id uuid primary key,
  webhook_id uuid not null references hookwright.test_inbox on delete cascade,
  -- Encrypted: a signature that covers no timestamp is good for ever, and a body may hold a refresh URL's links.
  sealed_headers bytea not null,
  sealed_body bytea not null,
  sealed_body_start bytea not null,
  body_bytes integer not null,
  -- The tenant had a refresh URL then, so only those who manage it see the body.
  may_hold_fresh_fields boolean not null,
  signature text not null,
  answered_status integer not null,
  received_at timestamptz not null default now()
);
create index test_inbox_request_by_inbox on hookwright.test_inbox_request (webhook_id, id);

create type hookwright.notification_kind as enum
  ('dead_letters', 'webhook_failing', 'webhook_recovered', 'webhook_disabled', 'rotation_due', 'secret_revoked');

create table hookwright.notification (
  id uuid primary key,
  tenant_id uuid not null references hookwright.tenant,
  kind hookwright.notification_kind not null,
  -- The webhook, auth config or event type concerned. With none, it is the automation secret.
  webhook_id uuid references hookwright.tenant_webhook,
  auth_config_id uuid references hookwright.tenant_auth_config on delete cascade,
  event_type_id uuid references hookwright.event_type on delete cascade,
  detail text,
  count integer not null default 1,
  read_at timestamptz,
  -- Set when its e-mails were queued, or found to need no sending.
  mailed_at timestamptz,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now()
);
create index notification_by_tenant on hookwright.notification (tenant_id, id);
create index notification_to_mail on hookwright.notification (id) where mailed_at is null and kind <> 'dead_letters';
-- An outage is one notice whose count grows until somebody reads it.
create unique index notification_open_dead_letters on hookwright.notification (webhook_id)
  where kind = 'dead_letters' and read_at is null;
