-- compatible: no
-- OAuth 2 and client certificates. All of their fields are in the sealed value.

alter type hookwright.auth_config_type add value 'OAUTH2';
alter type hookwright.auth_config_type add value 'MTLS';

-- A certificate is due by its expiry, not its age.
alter table hookwright.tenant_auth_config add expires_at timestamptz, add renew_at timestamptz;
create index tenant_auth_config_to_renew on hookwright.tenant_auth_config (renew_at) where reminded_at is null;
