-- compatible: no
-- Erasing a tenant or an event's data, and the end of a suspension.

create index tenant_to_erase on hookwright.tenant (id) where status = 'ERASING';

alter table hookwright.idempotent_request
  -- The tenant that the request was made in, or that the reply shows.
  add tenant_id uuid,
  -- The reply shows some of an event's data.
  add holds_payloads boolean not null default false;
create index idempotent_request_by_tenant on hookwright.idempotent_request (tenant_id) where tenant_id is not null;

alter table hookwright.mail_failure add tenant_id uuid;

-- Without these, finding a tenant's rows, or checking a foreign key as each is deleted, would read every tenant's.
create index stored_url_by_tenant on hookwright.stored_url (tenant_id);
create index tenant_webhook_ever_by_tenant on hookwright.tenant_webhook (tenant_id);
create index tenant_webhook_by_url on hookwright.tenant_webhook (url_id) where url_id is not null;
create index tenant_webhook_by_api_key on hookwright.tenant_webhook (api_key_id) where api_key_id is not null;
create index event_type_by_refresh_url on hookwright.event_type (refresh_url_id) where refresh_url_id is not null;
create index notification_by_webhook on hookwright.notification (webhook_id) where webhook_id is not null;
create index notification_by_auth_config on hookwright.notification (auth_config_id) where auth_config_id is not null;
create index notification_by_event_type on hookwright.notification (event_type_id) where event_type_id is not null;
create index webhook_source_by_webhook on hookwright.webhook_source (webhook_id) where webhook_id is not null;
create index bulk_replay_cursor_by_webhook on hookwright.bulk_replay_cursor (webhook_id);
create index portal_link_by_tenant on hookwright.portal_link (tenant_id);

-- What resuming does for a paused webhook, for each enabled one that has work. `updated_at` is where the time for which
-- that work counts as overdue starts.
create function hookwright.resume_webhooks() returns trigger
language plpgsql as $$
declare
  resumed constant uuid[] := array(
    select id from hookwright.tenant_webhook w
    where tenant_id = new.id and status = 'ENABLED' and exists (
      select from hookwright.webhook_delivery_open where webhook_id = w.id and finished_at is null offset 0)
    order by id
    for no key update);
begin
  update hookwright.tenant_webhook set updated_at = now() where id = any(resumed);
  update hookwright.webhook_delivery_open set next_attempt_at = now()
  where webhook_id = any(resumed) and next_attempt_at > now();
  update hookwright.webhook_lane
  set failure_streak = 0, failed_types = '{}', breaker_opened_at = null, next_probe_at = null, probes = 0
  where webhook_id = any(resumed);
  perform pg_notify('hookwright_wake', id::text) from unnest(resumed) as id;
  return null;
end
$$;

create trigger resume_webhooks
after update of status on hookwright.tenant
for each row when (old.status = 'SUSPENDED' and new.status = 'ACTIVE') execute function hookwright.resume_webhooks();

-- step: indexes
create index concurrently webhook_event_erased on hookwright.webhook_event (id) where erased_at is not null;
