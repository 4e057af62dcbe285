-- compatible: no
-- A portal's session leaves the cookie, and becomes the second life of its link's row.

-- Those in a cookie end here. Links that haven't been opened go on working.
delete from hookwright.console_session where user_id is null;
alter table hookwright.console_session
  drop portal_tenant_id,
  drop portal_email,
  drop portal_role,
  drop portal_key_id,
  drop portal_allow,
  alter user_id set not null;

-- Opening a link sets `session_hash`, and moves `expires_at` to the session's end.
alter table hookwright.portal_link
  add session_hash bytea unique,
  add operator_session_id uuid references hookwright.console_session on delete cascade,
  add return_url text,
  add theme text not null default 'system',
  add path text not null default '/webhooks',
  alter platform_key_id drop not null,
  add check (num_nonnulls(platform_key_id, operator_session_id) = 1);

-- Every sign-out looks for the links that end with it.
create index portal_link_by_operator_session on hookwright.portal_link (operator_session_id)
where operator_session_id is not null;
