-- Routing by index, so that an event costs what its subscribers do, however many other webhooks its tenant has.

-- A copy of what tenant_webhook says of the webhooks that aren't deleted. Only the trigger below writes it.
create table hookwright.webhook_subscription (
  tenant_id uuid not null,
  pattern text not null,
  webhook_id uuid not null,
  api_key_id uuid,
  primary key (tenant_id, pattern, webhook_id)
);

create function hookwright.copy_subscriptions() returns trigger
language plpgsql as $$
begin
  delete from hookwright.webhook_subscription
  where tenant_id = old.tenant_id and pattern = any(old.event_patterns) and webhook_id = old.id;
  insert into hookwright.webhook_subscription
  select distinct new.tenant_id, pattern, new.id, new.api_key_id
  from unnest(new.event_patterns) as pattern
  where new.deleted_at is null;
  return null;
end
$$;

create trigger copy_subscriptions
after insert or delete or update of events, api_key_id, deleted_at on hookwright.tenant_webhook
for each row execute function hookwright.copy_subscriptions();

insert into hookwright.webhook_subscription
select distinct w.tenant_id, pattern, w.id, w.api_key_id
from hookwright.tenant_webhook w, unnest(w.event_patterns) as pattern
where w.deleted_at is null;

-- The one rule for who receives an event that names no webhook. `offset 0` makes it one probe for each pattern: with
-- `= any`, the planner reads all of the tenant's rows whenever its statistics say that they are few.
create or replace function hookwright.subscribers(tenant_id uuid, patterns text[], api_key_id uuid)
returns table (webhook_id uuid)
language sql stable parallel safe as $$
  select distinct s.webhook_id
  from unnest(subscribers.patterns) as wanted(pattern),
    lateral (
      select * from hookwright.webhook_subscription s
      where s.tenant_id = subscribers.tenant_id and s.pattern = wanted.pattern
      offset 0
    ) as s
  where s.api_key_id is null or s.api_key_id = subscribers.api_key_id
$$;
