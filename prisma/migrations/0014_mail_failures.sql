-- compatible: no
-- The last failure of each e-mail that hasn't gone out. Its id is the mail's job's, and an invitation's mail has the
-- invitation's id. Rows are few and are purged after a week, so there is no further index.
create table hookwright.mail_failure (
  mail_id uuid primary key,
  reason text not null,
  blames_recipient boolean not null,
  will_retry boolean not null,
  -- Set for a fault of the set-up, until any e-mail goes out.
  alerts_operator boolean not null,
  failed_at timestamptz not null,
  expires_at timestamptz not null
);
