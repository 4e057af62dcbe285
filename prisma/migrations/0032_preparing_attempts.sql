-- compatible: no
-- Filters, transformations and a receiver's own authority.

alter table hookwright.tenant_webhook
  -- JSON, as text, which keeps a large integer's digits.
  add filter text,
  -- Encrypted as the fixed headers are, since it may hold a token.
  add sealed_transform bytea,
  add ca_certificate text;

-- Status 5 is SKIPPED.
alter table hookwright.webhook_delivery add skip_reason text;

-- What a transformation made, which can't be rebuilt. It is empty if fresh fields went into it.
alter table hookwright.webhook_execution add request_body bytea;
