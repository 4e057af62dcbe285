-- compatible: no
-- Requests that came with an Idempotency-Key, so that a repeat gets the first reply. Without that key, which isn't
-- stored, a row says nothing: not who sent it, what it asked or what it was told.
create table hookwright.idempotent_request (
  id uuid primary key,
  request_hash bytea not null,
  -- Null while the request runs, and for ever if it was interrupted.
  sealed_reply bytea,
  -- Until when a repeat waits for the reply.
  reply_due_at timestamptz not null,
  expires_at timestamptz not null
);
-- For the purge.
create index idempotent_request_by_expiry on hookwright.idempotent_request (expires_at);
