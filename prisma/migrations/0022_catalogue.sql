-- compatible: no
-- The platform's event types, which every tenant sees beside its own.

create table hookwright.platform_event_type (
  id uuid primary key,
  name text not null,
  description text not null,
  schema bytea,
  example bytea,
  enforce_schema boolean not null check (schema is not null or not enforce_schema),
  deprecated boolean not null,
  created_at timestamptz not null default now()
);
create unique index platform_event_type_by_name on hookwright.platform_event_type (lower(name collate "C"));

-- A schema that was enforced until a time. Events from before then that are checked only as they are sent may fit either.
create table hookwright.former_schema (
  -- In lower case.
  type text not null,
  replaced_at timestamptz not null default clock_timestamp(),
  schema bytea not null,
  primary key (type, replaced_at)
);

create function hookwright.keep_former_schema() returns trigger
language plpgsql as $$
begin
  if old.schema is distinct from new.schema or not new.enforce_schema then
    insert into hookwright.former_schema (type, schema) values (lower(old.name collate "C"), old.schema);
  end if;
  return null;
end
$$;

create trigger keep_former_schema after update or delete on hookwright.platform_event_type
for each row when (old.enforce_schema) execute function hookwright.keep_former_schema();

-- One row. The version rises whenever what is enforced changes, which tells a process that its copy is outdated.
create table hookwright.catalogue (
  id boolean primary key default true check (id),
  version integer not null default 0
);
insert into hookwright.catalogue default values;
-- Without statistics, the planner expects thousands of rows.
analyze hookwright.catalogue;

-- PL/pgSQL keeps its plan, where an SQL function with a subquery is planned for each statement that calls it.
create function hookwright.enforces_schema(type text) returns boolean
language plpgsql stable
as $$
begin
  return exists (
    select from hookwright.platform_event_type
    where lower(name collate "C") = lower(type collate "C") and enforce_schema
  );
end
$$;
