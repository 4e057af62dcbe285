-- compatible: no
-- What a change of the secret key needs.

alter table hookwright.installation
  -- What outlives a key, encrypted with the one that `key_id` names. Null until the first change.
  add wrapped_keys bytea,
  -- From a change of `key_id` until nothing is left under an earlier key.
  add is_rekeying boolean not null default false;

-- Each running process keeps a row here, so that a change of key or schema can tell who would be left behind.
create table hookwright.process (
  id uuid primary key,
  role text not null,
  host text not null,
  pid integer not null,
  version text not null,
  -- The last one that it knows.
  migration text not null,
  -- The secret keys that it was given, and the one that it encrypts with.
  key_ids text[] not null,
  sealing_key_id text not null,
  -- How far its clock is ahead of the database's.
  clock_offset_ms double precision not null,
  seen_at timestamptz not null
);
