-- compatible: no
-- An event type's words may have / and : between them, as well as dots.

-- The subscriptions that an event type answers to: a/b.c gives a/b.c, a/*, a/b.* and *.
-- Hookwright's own events go only to webhooks that name them.
create or replace function hookwright.patterns_of(type text) returns text[]
language plpgsql immutable parallel safe as $$
declare
  name constant text := lower(type collate "C");
  words constant text[] := string_to_array(translate(name, '/:', '..'), '.');
  patterns text[] := array[name];
  prefix_length integer := 0;
begin
  for n in 1 .. cardinality(words) - 1 loop
    prefix_length := prefix_length + length(words[n]) + 1;
    patterns := patterns || (left(name, prefix_length) || '*');
  end loop;
  return case when starts_with(name, 'hookwright.') then patterns else patterns || '*'::text end;
end
$$;
