-- compatible: no
-- What the operator's pages read, so that none of them counts or scans all tenants. Publishing and recording write none of it.

-- Made with its tenant, and rewritten by a schedule.
create table hookwright.tenant_summary (
  tenant_id uuid primary key references hookwright.tenant on delete cascade,
  webhooks integer not null default 0,
  failing_webhooks integer not null default 0,
  waiting integer not null default 0,
  dead_letters integer not null default 0,
  -- In this hour and the 23 before it.
  attempts bigint not null default 0,
  failed_attempts bigint not null default 0
);

-- The tenant list's orders, and its filter.
create index tenant_summary_by_attempts on hookwright.tenant_summary (attempts, tenant_id);
create index tenant_summary_by_failing on hookwright.tenant_summary (failing_webhooks, tenant_id);
create index tenant_summary_by_dead_letters on hookwright.tenant_summary (dead_letters, tenant_id);
create index tenant_by_name on hookwright.tenant (lower(name), id);
create index tenant_suspended_by_id on hookwright.tenant (id) where status = 'SUSPENDED';
-- The first tenants of the operator's switcher, which every page of the console asks for.
create index tenant_by_exact_name on hookwright.tenant (name);

-- One row, with the totals of tenant_summary. Whoever locks it has the schedule's turn.
create table hookwright.installation_summary (
  id boolean primary key default true check (id),
  tenants integer not null default 0,
  suspended_tenants integer not null default 0,
  failing_tenants integer not null default 0,
  webhooks integer not null default 0,
  failing_webhooks integer not null default 0,
  waiting bigint not null default 0,
  dead_letters bigint not null default 0,
  summarized_at timestamptz,
  due_at timestamptz not null default now()
);
insert into hookwright.installation_summary default values;

-- attempt_rollup over all tenants. It has no event type, since each tenant may have types of its own.
create table hookwright.installation_rollup (
  hour timestamptz not null,
  error text not null,
  attempts bigint not null,
  dead_letters bigint not null,
  total_duration_ms bigint not null,
  max_duration_ms integer not null,
  primary key (hour, error)
);

-- Lower case without accents, and one space between words. Null if it has no word.
create function hookwright.search_form(words text) returns text
language sql immutable parallel safe
return nullif(left(btrim(regexp_replace(
  lower(regexp_replace(normalize(words, nfkd), '[\u0300-\u036f]', '', 'g')),
  '([^A-Za-z0-9\u00a1-\U0010ffff]|[\u2000-\u206f\ufeff])+', ' ', 'g'
)), 100), '');

-- A tenant's name, slug and external id, each from every word on, so that a search is one range of an index.
-- That needs no extension. Only the trigger below writes it.
create table hookwright.tenant_term (
  tenant_id uuid not null references hookwright.tenant on delete cascade,
  term text collate "C" not null,
  primary key (tenant_id, term)
);
create index tenant_term_by_term on hookwright.tenant_term (term, tenant_id);

create function hookwright.terms_of(variadic names text[]) returns setof text
language sql immutable parallel safe as $$
  select distinct array_to_string(words[first:], ' ')
  from unnest(names) as name, string_to_array(hookwright.search_form(name), ' ') as words,
    generate_subscripts(words, 1) as first
$$;

create function hookwright.index_tenant() returns trigger
language plpgsql as $$
begin
  if tg_op = 'INSERT' then
    insert into hookwright.tenant_summary (tenant_id) values (new.id);
  end if;
  delete from hookwright.tenant_term where tenant_id = new.id;
  insert into hookwright.tenant_term
  select new.id, hookwright.terms_of(new.name, new.slug, new.external_id) where new.status <> 'ERASING';
  return null;
end
$$;

create trigger index_tenant
after insert or update of name, slug, external_id, status on hookwright.tenant
for each row when (not new.is_platform) execute function hookwright.index_tenant();

insert into hookwright.tenant_summary (tenant_id) select id from hookwright.tenant;
insert into hookwright.tenant_term select id, hookwright.terms_of(name, slug, external_id) from hookwright.tenant;

-- The column changes only as a webhook begins to fail or recovers, so other updates of a lane stay off the indexes.
create index webhook_lane_failing on hookwright.webhook_lane (failing_since, webhook_id) where failing_since is not null;
