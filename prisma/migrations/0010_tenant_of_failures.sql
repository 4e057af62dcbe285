-- Only on failures, for the history's filter.
alter table hookwright.webhook_execution add column tenant_id uuid;
