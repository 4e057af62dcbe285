-- compatible: no
-- Whether a transaction that is still open has stored an event with this idempotency key. Such a row is invisible, so
-- the only way to learn of it is to try the key, and take that back.
create function hookwright.key_is_busy(tenant_id uuid, idempotency_key text) returns boolean
language plpgsql strict
set lock_timeout = '1ms'
as $$
begin
  insert into hookwright.webhook_event (id, tenant_id, type, data, idempotency_key, api_version, occurred_at, created_at)
  values (gen_random_uuid(), $1, '', '', $2, '', now(), now())
  on conflict do nothing;
  raise transaction_rollback;
exception
  when lock_not_available then return true;
  when transaction_rollback then return false;
end
$$;
