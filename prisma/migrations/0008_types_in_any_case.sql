-- The type filters ignore letter case, as subscriptions and the catalogue do.

drop index hookwright.webhook_event_by_type;
create index webhook_event_by_type on hookwright.webhook_event (tenant_id, lower(type collate "C"), id);

drop index hookwright.webhook_delivery_by_type;
create index webhook_delivery_by_type on hookwright.webhook_delivery (tenant_id, lower(event_type collate "C"), status, id);

-- An expression has no statistics until then.
analyze hookwright.webhook_event, hookwright.webhook_delivery;
