-- compatible: no
-- Each URL gives way to its row of stored_url. Changing a column's type writes the table anew, so that no old version of
-- a row keeps the URL on the disk, as it would after an update. hookwright.publish uses none of these tables.

create function hookwright.id_of_url(tenant_id uuid, url text) returns uuid
language sql stable strict
return (select id from hookwright.clear_url c where c.tenant_id::text || c.url = $1::text || $2);

-- It doesn't call the function above, which would be planned again for each row.
create function hookwright.id_of_delivery_url(delivery_id uuid, url text) returns uuid
language sql stable strict
return (
  select id from hookwright.clear_url c
  where c.tenant_id::text || c.url = (select d.tenant_id::text || $2 from hookwright.webhook_delivery d where d.id = $1)
);

create function hookwright.details_without_url(tenant_id uuid, details jsonb) returns jsonb
language sql stable
return details || coalesce((
  select jsonb_build_object(name, stored.origin, 'urlId', stored.id)
  from unnest(array['url', 'refreshUrl']) as name
  join hookwright.stored_url stored on stored.id = hookwright.id_of_url($1, details ->> name)
), '{}');

-- Null when the destination is a test inbox.
alter table hookwright.tenant_webhook rename url to url_id;
alter table hookwright.tenant_webhook
  alter url_id type uuid using hookwright.id_of_url(tenant_id, url_id),
  add foreign key (url_id) references hookwright.stored_url;

alter table hookwright.event_type rename refresh_url to refresh_url_id;
alter table hookwright.event_type
  alter refresh_url_id type uuid using hookwright.id_of_url(tenant_id, refresh_url_id),
  add foreign key (refresh_url_id) references hookwright.stored_url;

-- step: transaction
-- A request went to its stored URL followed by url_suffix: what auth configs added to the query, masked. A test inbox
-- has no stored URL, so there the suffix is all of it. The headers become text, which new rows pack.
alter table hookwright.webhook_execution rename url to url_id;
alter table hookwright.webhook_execution
  alter url_id drop not null,
  alter url_id type uuid using hookwright.id_of_delivery_url(delivery_id, url_id),
  alter request_headers type text,
  alter response_headers type text,
  add column url_suffix text not null default '';

-- step: transaction
alter table hookwright.audit_entry alter details type jsonb using hookwright.details_without_url(tenant_id, details);

drop function hookwright.details_without_url, hookwright.id_of_delivery_url, hookwright.id_of_url;
drop table hookwright.clear_url;

-- The statistics held samples of the old values.
analyze hookwright.tenant_webhook, hookwright.event_type, hookwright.webhook_execution, hookwright.audit_entry;
