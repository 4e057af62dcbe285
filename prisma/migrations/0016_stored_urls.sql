-- A URL is often the credential, so it is kept encrypted, and once: webhooks, event types, executions and audit entries
-- refer to it. A row never changes. Another URL is another row, which is how the history keeps what each try used.
create table hookwright.stored_url (
  id uuid primary key,
  tenant_id uuid not null references hookwright.tenant,
  origin text not null,
  sealed_url bytea not null
);

-- Set if the receiver echoed the URL: the response as it came. The other columns then have the echo masked.
alter table hookwright.webhook_execution add column sealed_response bytea;

-- Every URL that is stored in clear. `encryptClearUrls` runs between this migration and the next, in their transaction.
create table hookwright.clear_url as
select gen_random_uuid() as id, tenant_id, url
from (
  select tenant_id, url from hookwright.tenant_webhook
  union select tenant_id, refresh_url from hookwright.event_type
  union select tenant_id, coalesce(details ->> 'url', details ->> 'refreshUrl') from hookwright.audit_entry
  union select d.tenant_id, x.url
    from hookwright.webhook_execution x join hookwright.webhook_delivery d on d.id = x.delivery_id
) as found
where url is not null;
-- A URL may be too long for a B-tree.
create index on hookwright.clear_url using hash ((tenant_id::text || url));
analyze hookwright.clear_url;
