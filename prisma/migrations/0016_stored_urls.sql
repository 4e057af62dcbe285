-- compatible: no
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

-- Every URL that is stored in clear, until the next migration.
create table hookwright.clear_url (id uuid primary key default gen_random_uuid(), tenant_id uuid not null, url text not null);
-- A URL may be too long for a B-tree.
create index on hookwright.clear_url using hash ((tenant_id::text || url));

insert into hookwright.clear_url (tenant_id, url)
select tenant_id, url
from (
  select tenant_id, url from hookwright.tenant_webhook
  union select tenant_id, refresh_url from hookwright.event_type
  union select tenant_id, coalesce(details ->> 'url', details ->> 'refreshUrl') from hookwright.audit_entry
) as found
where url is not null;

-- step: batches of hookwright.webhook_execution
insert into hookwright.clear_url (tenant_id, url)
select tenant_id, url
from (
  select distinct (select tenant_id from hookwright.webhook_delivery where id = x.delivery_id), url
  from hookwright.webhook_execution x
  where id > $1 and id <= $2
  offset 0
) as found
where tenant_id is not null and not exists (
  select from hookwright.clear_url c where c.tenant_id::text || c.url = found.tenant_id::text || found.url offset 0);

-- step: batches of hookwright.clear_url by encryptClearUrls

-- step: batches of hookwright.webhook_execution by encryptUrlEchoes

-- step: transaction
analyze hookwright.clear_url;
