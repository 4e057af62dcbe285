-- compatible: no
-- How the portal looks. There is one row for the installation, from the first change on.
create table hookwright.branding (
  id boolean primary key default true check (id),
  name text,
  accent_color text,
  logo bytea,
  -- Names the logo in its address, so that the bytes are read only to serve them.
  logo_digest text,
  check ((logo is null) = (logo_digest is null))
);
