-- compatible: no
-- A replay sends no more than it counted, and says when it was cut short.

-- Made anew, since a value that is added to a type can't be used in the same transaction.
drop index hookwright.bulk_replay_running;
alter type hookwright.replay_status rename to old_replay_status;
create type hookwright.replay_status as enum ('RUNNING', 'COMPLETED', 'CANCELLED', 'INCOMPLETE');
alter table hookwright.bulk_replay
  alter status drop default,
  alter status type hookwright.replay_status
    using (case when status = 'COMPLETED' and replayed < total then 'INCOMPLETE' else status::text end)::hookwright.replay_status,
  alter status set default 'RUNNING';
drop type hookwright.old_replay_status;
create index bulk_replay_running on hookwright.bulk_replay (id) where status = 'RUNNING';

alter table hookwright.bulk_replay_cursor
  -- Of those that were counted for this webhook, how many are still to be handed over.
  add column remaining integer,
  -- The webhook was disabled or deleted before it had tried them all. Such a row stays, to name it.
  add column is_cut_short boolean not null default false;
update hookwright.bulk_replay_cursor c set remaining = greatest(r.total - r.replayed, 0)
from hookwright.bulk_replay r
where r.id = c.replay_id;
alter table hookwright.bulk_replay_cursor alter remaining set not null;
