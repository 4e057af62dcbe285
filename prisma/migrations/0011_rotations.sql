-- compatible: no
-- Guided rotations, and the values that were revoked.

create type hookwright.rotation_step as enum ('install', 'test', 'resume');

-- A rotation that is under way. The row goes when it is finished, or with its secret. A newer value for the same
-- secret gives it a new id, so that nobody tests or resumes on the strength of the earlier value.
create table hookwright.rotation (
  id uuid primary key,
  tenant_id uuid not null references hookwright.tenant,
  signing_secret_id uuid unique references hookwright.signing_secret on delete cascade,
  auth_config_id uuid unique references hookwright.tenant_auth_config on delete cascade,
  revoked boolean not null,
  pauses boolean not null,
  step hookwright.rotation_step not null default 'install',
  started_by text not null,
  started_at timestamptz not null default now(),
  check (num_nonnulls(signing_secret_id, auth_config_id) = 1)
);
create index rotation_by_tenant on hookwright.rotation (tenant_id, id);

-- The webhooks that carry a rotation's secret and aren't disabled. `held`: paused for it, and to be resumed by it.
create table hookwright.rotation_webhook (
  rotation_id uuid not null references hookwright.rotation on update cascade on delete cascade,
  webhook_id uuid not null references hookwright.tenant_webhook,
  held boolean not null default false,
  tested_at timestamptz,
  test_status_code integer,
  test_error text,
  primary key (rotation_id, webhook_id)
);
-- For the other rotations that hold a webhook.
create index rotation_webhook_by_webhook on hookwright.rotation_webhook (webhook_id);

-- Keyed fingerprints, which tell nothing of a value without HOOKWRIGHT_SECRET_KEY.
create table hookwright.revoked_secret (
  tenant_id uuid not null references hookwright.tenant,
  fingerprint bytea not null,
  primary key (tenant_id, fingerprint)
);
