-- compatible: no
-- Events are found by their tags, and a bulk replay can be a backfill.

-- The one spelling of a tag that is stored and looked up. Upper case comes first, since a letter may have two lower ones.
create function hookwright.tag_key(tag text) returns text
language sql immutable parallel safe
return lower(upper(btrim(regexp_replace(normalize(tag), '[\s\u00a0\ufeff]+', ' ', 'g'))));

-- A copy of webhook_event.tags, which only the triggers below write. An index on the array would keep no order, so the
-- newest events of a common tag would cost as much as all of them.
create table hookwright.event_tag (
  tenant_id uuid not null,
  tag text not null,
  event_id uuid not null,
  primary key (tenant_id, tag, event_id)
);
create index event_tag_across_tenants on hookwright.event_tag (tag, event_id) include (tenant_id);

-- A session keeps this function's plans, and one that was made while the table was small would read all of it.
create function hookwright.copy_tags() returns trigger
language plpgsql set enable_seqscan = off as $$
declare
  old_tag text;
begin
  foreach old_tag in array coalesce(old.tags, '{}') loop
    delete from hookwright.event_tag
    where tenant_id = old.tenant_id and tag = hookwright.tag_key(old_tag) and event_id = old.id;
  end loop;
  insert into hookwright.event_tag
  select distinct new.tenant_id, hookwright.tag_key(new_tag), new.id from unnest(new.tags) as new_tag;
  return null;
end
$$;

-- The conditions spare an event without tags the call.
create trigger copy_new_tags after insert on hookwright.webhook_event
for each row when (new.tags is not null) execute function hookwright.copy_tags();
create trigger copy_changed_tags after update of id, tags on hookwright.webhook_event
for each row when (old.tags is not null or new.tags is not null) execute function hookwright.copy_tags();
create trigger drop_tags after delete on hookwright.webhook_event
for each row when (old.tags is not null) execute function hookwright.copy_tags();

create type hookwright.replay_kind as enum ('REPLAY', 'BACKFILL');
alter table hookwright.bulk_replay add column kind hookwright.replay_kind not null default 'REPLAY';
-- The last event that a backfill has looked at. Its after_id is, as a replay's, the last delivery that it handed over.
alter table hookwright.bulk_replay_cursor add column after_event_id uuid;
