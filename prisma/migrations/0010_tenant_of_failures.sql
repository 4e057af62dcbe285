-- compatible: no
-- Failures can be found after a success.

-- Only on failures, for the history's filter.
alter table hookwright.webhook_execution add column tenant_id uuid;

-- step: batches of hookwright.webhook_execution
-- The execution that decided its attempt, as in the rollups: not one after which an older secret was tried.
update hookwright.webhook_execution x
set tenant_id = (select tenant_id from hookwright.webhook_delivery where id = x.delivery_id)
where x.id > $1 and x.id <= $2 and x.error is not null and not exists (
  select from hookwright.webhook_execution where delivery_id = x.delivery_id and attempt = x.attempt and id > x.id offset 0);

-- step: indexes
-- The history's filter by an error of any attempt. A success has no tenant here, and so no entry.
create index concurrently webhook_execution_by_error on hookwright.webhook_execution (tenant_id, error, delivery_id)
  where tenant_id is not null;
