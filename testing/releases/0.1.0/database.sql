SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA hookwright;

CREATE SCHEMA hookwright_jobs;

CREATE TYPE hookwright.auth_config_type AS ENUM (
    'API_KEY',
    'BASIC',
    'HMAC'
);

CREATE TYPE hookwright.member_role AS ENUM (
    'OWNER',
    'ADMIN',
    'VIEWER'
);

CREATE TYPE hookwright.notification_kind AS ENUM (
    'dead_letters',
    'webhook_failing',
    'webhook_recovered',
    'webhook_disabled',
    'rotation_due',
    'secret_revoked'
);

CREATE TYPE hookwright.profile AS ENUM (
    'standard',
    'plugin',
    'automation',
    'callback',
    'partner'
);

CREATE TYPE hookwright.replay_status AS ENUM (
    'RUNNING',
    'COMPLETED',
    'CANCELLED'
);

CREATE TYPE hookwright.retry_policy AS ENUM (
    'STANDARD',
    'PLUGIN',
    'AUTOMATION',
    'CALLBACK',
    'EXPONENTIAL_BACKOFF',
    'IMMEDIATE',
    'CUSTOM'
);

CREATE TYPE hookwright.source_adapter AS ENUM (
    'twilio',
    'telnyx',
    'bandwidth',
    'whatsapp',
    'stripe',
    'signed'
);

CREATE TYPE hookwright.webhook_status AS ENUM (
    'ENABLED',
    'PAUSED',
    'DISABLED'
);

CREATE TYPE hookwright_jobs.job_state AS ENUM (
    'created',
    'retry',
    'active',
    'completed',
    'cancelled',
    'failed'
);

CREATE FUNCTION hookwright.copy_subscriptions() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
  delete from hookwright.webhook_subscription
  where tenant_id = old.tenant_id and pattern = any(old.event_patterns) and webhook_id = old.id;
  insert into hookwright.webhook_subscription
  select distinct new.tenant_id, pattern, new.id, new.api_key_id
  from unnest(new.event_patterns) as pattern
  where new.deleted_at is null;
  return null;
end
$$;

CREATE FUNCTION hookwright.id_beside(id uuid) RETURNS uuid
    LANGUAGE sql PARALLEL SAFE
    RETURN (encode((SUBSTRING(uuid_send(id) FROM 1 FOR 8) || SUBSTRING(uuid_send(gen_random_uuid()) FROM 9)), 'hex'::text))::uuid;

CREATE FUNCTION hookwright.lower_each(words text[]) RETURNS text[]
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ARRAY(SELECT lower((word.word COLLATE "C")) AS lower FROM unnest(lower_each.words) word(word));

CREATE FUNCTION hookwright.patterns_of(type text) RETURNS text[]
    LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE
    AS $$
declare
  words text[] := string_to_array(lower(type collate "C"), '.');
  patterns text[] := array[array_to_string(words, '.')];
begin
  for length in 1 .. cardinality(words) - 1 loop
    patterns := patterns || (array_to_string(words[1:length], '.') || '.*');
  end loop;
  return case when words[1] = 'hookwright' then patterns else patterns || '*'::text end;
end
$$;

CREATE FUNCTION hookwright.publish(tenant_slug text, type text, data json, idempotency_key text DEFAULT NULL::text) RETURNS text
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $_$
#variable_conflict use_column
declare
  space constant text := e' \t\r\n';
  given_type constant text := btrim(publish.type, space);
  given_key constant text := btrim(publish.idempotency_key, space);
  bytes constant bytea := convert_to(btrim(publish.data::text, space), 'UTF8');
  microseconds constant bigint := extract(epoch from clock_timestamp()) * 1000000;
  made_at constant timestamptz := to_timestamp(0) + microseconds / 1000 * interval '1 millisecond';
  new_id constant uuid := hookwright.id_beside(
    rpad(lpad(to_hex(microseconds / 1000), 12, '0') || lpad(to_hex(microseconds % 1000), 4, '0'), 32, '0')::uuid);
  owner hookwright.tenant;
  first hookwright.webhook_event;
begin
  -- A restore that couldn't repeat a grant loses the revoke below with it.
  if has_function_privilege('public', 'hookwright.publish(text, text, json, text)', 'execute') then
    raise insufficient_privilege using message = 'hookwright.publish is open to every role, so it serves none.',
      hint = 'Run: revoke all on function hookwright.publish from public; then grant it to the roles that need it.';
  end if;

  select * into owner from hookwright.tenant where slug = lower(btrim(tenant_slug, space));
  if owner.id is null then
    raise invalid_parameter_value using message = format('tenant_slug: No tenant has the slug %L.', tenant_slug);
  elsif given_type is null or length(given_type) > 200 or given_type collate "C" !~ '^[\w-]+(\.[\w-]+)*$' then
    raise invalid_parameter_value using message =
      'type: Use at most 200 characters, in words of letters, digits, _ and -, with dots between them.';
  elsif given_type ilike 'hookwright.%' then
    raise invalid_parameter_value using message = 'type: Types that start with hookwright. are reserved.';
  elsif bytes is null or length(bytes) > 5 * 1024 * 1024 then
    raise invalid_parameter_value using message = 'data: Expected a JSON value of at most 5 MiB.';
  elsif length(given_key) not between 1 and 255 then
    raise invalid_parameter_value using message = 'idempotency_key: Expected null, or 1 to 255 characters.';
  end if;

  insert into hookwright.webhook_event (id, tenant_id, type, data, idempotency_key, api_version, occurred_at, created_at)
  values (new_id, owner.id, given_type, bytes, given_key, owner.api_version, made_at, made_at)
  on conflict (tenant_id, idempotency_key) where idempotency_key is not null do nothing;

  if not found then
    select * into strict first from hookwright.webhook_event where tenant_id = owner.id and idempotency_key = given_key;
    if (first.type, first.data, first.webhook_code) is distinct from (given_type, bytes, null) then
      raise unique_violation using message =
        format('idempotency_key: Already used by evt_%s, which is another event.', hookwright.ulid_of(first.id));
    end if;
    return 'evt_' || hookwright.ulid_of(first.id);
  end if;

  insert into hookwright.webhook_delivery (id, tenant_id, webhook_id, event_id, event_type, next_attempt_at, created_at)
  select hookwright.id_beside(new_id), owner.id, webhook_id, new_id, given_type, made_at, made_at
  from hookwright.subscribers(owner.id, hookwright.patterns_of(given_type), null);

  -- PostgreSQL folds identical notifications, so a transaction sends one for each type however many events it has.
  perform pg_notify('hookwright_published', owner.id || ' ' || given_type);
  return 'evt_' || hookwright.ulid_of(new_id);
end
$_$;

CREATE FUNCTION hookwright.subscribers(tenant_id uuid, patterns text[], api_key_id uuid) RETURNS TABLE(webhook_id uuid)
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $$
  select distinct s.webhook_id
  from unnest(subscribers.patterns) as wanted(pattern),
    lateral (
      select * from hookwright.webhook_subscription s
      where s.tenant_id = subscribers.tenant_id and s.pattern = wanted.pattern
      offset 0
    ) as s
  where s.api_key_id is null or s.api_key_id = subscribers.api_key_id
$$;

CREATE FUNCTION hookwright.ulid_of(id uuid) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN (SELECT string_agg(substr('0123456789ABCDEFGHJKMNPQRSTVWXYZ'::text, (((SUBSTRING(id.bits FROM ((n.n * 5) + 1) FOR 5))::bit(5))::integer + 1), 1), ''::text ORDER BY n.n) AS string_agg FROM (SELECT (('00'::"bit")::bit varying || ((('x'::text || replace((ulid_of.id)::text, '-'::text, ''::text)))::bit(128))::bit varying) AS bits) id, generate_series(0, 25) n(n));

CREATE FUNCTION hookwright_jobs.create_queue(queue_name text, options jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $_$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE 'job_common'
                            END;
      queue_created_on timestamptz;
    BEGIN

      WITH q as (
        INSERT INTO hookwright_jobs.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name,
          heartbeat_seconds,
          notify,
          created_on,
          updated_on
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, false),
          tablename,
          (options->>'heartbeatSeconds')::int,
          COALESCE((options->>'notify')::bool, false),
          hookwright_jobs.job_now(),
          hookwright_jobs.job_now()
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;

      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;

      EXECUTE format('CREATE TABLE hookwright_jobs.%I (LIKE hookwright_jobs.job INCLUDING DEFAULTS)', tablename);

      EXECUTE hookwright_jobs.job_table_format($cmd$ALTER TABLE hookwright_jobs.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
      EXECUTE hookwright_jobs.job_table_format($cmd$ALTER TABLE hookwright_jobs.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES hookwright_jobs.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE hookwright_jobs.job_table_format($cmd$ALTER TABLE hookwright_jobs.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES hookwright_jobs.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);

      EXECUTE hookwright_jobs.job_table_format($cmd$CREATE INDEX job_i11 ON hookwright_jobs.job (name, priority DESC, created_on, start_after) WHERE state < 'active' AND NOT blocked$cmd$, tablename);
      EXECUTE hookwright_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON hookwright_jobs.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
      EXECUTE hookwright_jobs.job_table_format($cmd$CREATE INDEX job_i7 ON hookwright_jobs.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);
      EXECUTE hookwright_jobs.job_table_format($cmd$CREATE INDEX job_i9 ON hookwright_jobs.job (name, id) WHERE blocking AND state = 'completed'$cmd$, tablename);
      EXECUTE hookwright_jobs.job_table_format($cmd$CREATE INDEX job_i12 ON hookwright_jobs.job (source_root_id) WHERE source_root_id IS NOT NULL$cmd$, tablename);
      EXECUTE hookwright_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i13 ON hookwright_jobs.job (name, singleton_key) WHERE state = 'created' AND upsert_by_key$cmd$, tablename);
      EXECUTE hookwright_jobs.job_table_format($cmd$CREATE INDEX job_i14 ON hookwright_jobs.job (name, state, blocked, start_after) WHERE state IN ('created', 'retry', 'active', 'failed')$cmd$, tablename);
      EXECUTE hookwright_jobs.job_table_format($cmd$CREATE INDEX job_i15 ON hookwright_jobs.job (name, created_on)$cmd$, tablename);
      EXECUTE hookwright_jobs.job_table_format($cmd$CREATE INDEX job_i16 ON hookwright_jobs.job (name, completed_on) WHERE completed_on IS NOT NULL$cmd$, tablename);
      EXECUTE hookwright_jobs.job_table_format($cmd$CREATE INDEX job_i17 ON hookwright_jobs.job (name, singleton_key, created_on) WHERE state < 'active' AND singleton_key IS NOT NULL$cmd$, tablename);

      IF options->>'policy' = 'short' THEN
        EXECUTE hookwright_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON hookwright_jobs.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE hookwright_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON hookwright_jobs.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE hookwright_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON hookwright_jobs.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE hookwright_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON hookwright_jobs.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
      ELSIF options->>'policy' = 'key_strict_fifo' THEN
        EXECUTE hookwright_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON hookwright_jobs.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE hookwright_jobs.job_table_format($cmd$CREATE INDEX job_i10 ON hookwright_jobs.job (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE state < 'active' AND NOT blocked AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE hookwright_jobs.job_table_format($cmd$ALTER TABLE hookwright_jobs.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
      END IF;

      EXECUTE format('ALTER TABLE hookwright_jobs.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE hookwright_jobs.job ATTACH PARTITION hookwright_jobs.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $_$;

CREATE FUNCTION hookwright_jobs.delete_queue(queue_name text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    DECLARE
      v_table varchar;
      v_partition bool;
    BEGIN
      
      SELECT table_name, partition
      FROM hookwright_jobs.queue
      WHERE name = queue_name
      INTO v_table, v_partition;

      IF v_partition THEN
        EXECUTE format('DROP TABLE IF EXISTS hookwright_jobs.%I', v_table);
      ELSE
        EXECUTE format('DELETE FROM hookwright_jobs.%I WHERE name = %L', v_table, queue_name);
      END IF;
    
      DELETE FROM hookwright_jobs.queue WHERE name = queue_name;
    END;
    $$;

CREATE FUNCTION hookwright_jobs.job_now() RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    AS $$
      SELECT pg_catalog.now();
    $$;

CREATE FUNCTION hookwright_jobs.job_table_format(command text, table_name text) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $_$
      SELECT format(
        regexp_replace(
          regexp_replace(command, '\.job\y', '.%1$I', 'g'),
          '\yjob_i(\d+)', '%1$s_i\1', 'g'
        ),
        table_name
      );
    $_$;

CREATE FUNCTION hookwright_jobs.job_table_run(command text, tbl_name text DEFAULT NULL::text, queue_name text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    DECLARE
      tbl RECORD;
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM hookwright_jobs.queue WHERE name = queue_name;
      END IF;

      IF tbl_name IS NOT NULL THEN
        EXECUTE hookwright_jobs.job_table_format(command, tbl_name);
        RETURN;
      END IF;

      EXECUTE hookwright_jobs.job_table_format(command, 'job_common');

      FOR tbl IN SELECT table_name FROM hookwright_jobs.queue WHERE partition = true
      LOOP
        EXECUTE hookwright_jobs.job_table_format(command, tbl.table_name);
      END LOOP;
    END;
    $$;

CREATE FUNCTION hookwright_jobs.job_table_run_async(command_name text, version integer, command text, tbl_name text DEFAULT NULL::text, queue_name text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM hookwright_jobs.queue WHERE name = queue_name;
      END IF;

      IF tbl_name IS NOT NULL THEN
        INSERT INTO hookwright_jobs.bam (name, version, status, queue, table_name, command)
        VALUES (
          command_name,
          version,
          'pending',
          queue_name,
          tbl_name,
          hookwright_jobs.job_table_format(command, tbl_name)
        );
        RETURN;
      END IF;

      INSERT INTO hookwright_jobs.bam (name, version, status, queue, table_name, command)
      SELECT
        command_name,
        version,
        'pending',
        NULL,
        'job_common',
        hookwright_jobs.job_table_format(command, 'job_common')
      UNION ALL
      SELECT
        command_name,
        version,
        'pending',
        queue.name,
        queue.table_name,
        hookwright_jobs.job_table_format(command, queue.table_name)
      FROM hookwright_jobs.queue
      WHERE partition = true;
    END;
    $$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE hookwright.api_key (
    id uuid NOT NULL,
    tenant_id uuid,
    name text NOT NULL,
    key_hash bytea NOT NULL,
    prefix text NOT NULL,
    scopes text[] NOT NULL,
    revoked_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE hookwright.app_user (
    id uuid NOT NULL,
    email text NOT NULL,
    name text NOT NULL,
    password_hash text NOT NULL,
    is_operator boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE hookwright.attempt_rollup (
    tenant_id uuid NOT NULL,
    hour timestamp with time zone NOT NULL,
    event_type text NOT NULL,
    error text NOT NULL,
    attempts integer NOT NULL,
    dead_letters integer NOT NULL,
    total_duration_ms bigint NOT NULL,
    max_duration_ms integer NOT NULL
)
WITH (fillfactor='70');

CREATE TABLE hookwright.audit_entry (
    id uuid NOT NULL,
    tenant_id uuid,
    actor_type text NOT NULL,
    actor_id text,
    actor_name text NOT NULL,
    address text,
    action text NOT NULL,
    target_id text,
    target_name text,
    details jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE hookwright.bulk_replay (
    id uuid NOT NULL,
    tenant_id uuid NOT NULL,
    filter jsonb NOT NULL,
    status hookwright.replay_status DEFAULT 'RUNNING'::hookwright.replay_status NOT NULL,
    total integer DEFAULT 0 NOT NULL,
    replayed integer DEFAULT 0 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone
);

CREATE TABLE hookwright.bulk_replay_cursor (
    replay_id uuid NOT NULL,
    webhook_id uuid NOT NULL,
    after_id uuid NOT NULL
);

CREATE TABLE hookwright.console_session (
    id uuid NOT NULL,
    user_id uuid,
    portal_tenant_id uuid,
    portal_email text,
    portal_role hookwright.member_role,
    expires_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT console_session_check CHECK ((num_nonnulls(portal_tenant_id, portal_email, portal_role) =
CASE
    WHEN (user_id IS NULL) THEN 3
    ELSE 0
END))
);

CREATE SEQUENCE hookwright.delivery_position
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

CREATE TABLE hookwright.event_type (
    id uuid NOT NULL,
    tenant_id uuid NOT NULL,
    name text NOT NULL,
    description text DEFAULT ''::text NOT NULL,
    example bytea,
    refresh_url text,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE hookwright.installation (
    id boolean DEFAULT true NOT NULL,
    key_id text NOT NULL,
    worker_seen_at timestamp with time zone,
    oldest_overdue_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT installation_id_check CHECK (id)
);

CREATE TABLE hookwright.invitation (
    id uuid NOT NULL,
    tenant_id uuid NOT NULL,
    email text NOT NULL,
    role hookwright.member_role NOT NULL,
    token_hash bytea NOT NULL,
    invited_by uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE hookwright.notification (
    id uuid NOT NULL,
    tenant_id uuid NOT NULL,
    kind hookwright.notification_kind NOT NULL,
    webhook_id uuid,
    auth_config_id uuid,
    event_type_id uuid,
    detail text,
    count integer DEFAULT 1 NOT NULL,
    read_at timestamp with time zone,
    mailed_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE hookwright.password_reset (
    token_hash bytea NOT NULL,
    user_id uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE hookwright.plugin_event (
    event_id uuid NOT NULL,
    webhook_id uuid NOT NULL
);

CREATE TABLE hookwright.portal_link (
    token_hash bytea NOT NULL,
    tenant_id uuid NOT NULL,
    email text NOT NULL,
    role hookwright.member_role NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE hookwright.rate_limit (
    key character varying(255) NOT NULL,
    points integer DEFAULT 0 NOT NULL,
    expire bigint
);

CREATE TABLE hookwright.schema_migration (
    id integer NOT NULL,
    name character varying(255) NOT NULL,
    run_on timestamp without time zone NOT NULL
);

CREATE SEQUENCE hookwright.schema_migration_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE hookwright.schema_migration_id_seq OWNED BY hookwright.schema_migration.id;

CREATE TABLE hookwright.signing_secret (
    id uuid NOT NULL,
    tenant_id uuid NOT NULL,
    webhook_id uuid,
    event_type_id uuid,
    sealed_value bytea NOT NULL,
    prefix text NOT NULL,
    expires_at timestamp with time zone,
    reminded_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE hookwright.source_duplicate_key (
    source_id uuid NOT NULL,
    hash bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE hookwright.source_nonce (
    source_id uuid NOT NULL,
    hash bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE hookwright.source_request (
    id uuid NOT NULL,
    source_id uuid NOT NULL,
    accepted boolean NOT NULL,
    outcome text NOT NULL,
    address text NOT NULL,
    minute timestamp with time zone NOT NULL,
    count integer NOT NULL,
    event_count integer NOT NULL,
    duplicate_count integer NOT NULL,
    event_ids uuid[] NOT NULL,
    received_at timestamp with time zone NOT NULL
)
WITH (fillfactor='70');

CREATE TABLE hookwright.tenant (
    id uuid NOT NULL,
    slug text NOT NULL,
    name text NOT NULL,
    brand text NOT NULL,
    default_profile hookwright.profile NOT NULL,
    api_version text NOT NULL,
    configuration_version bigint DEFAULT 0 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT tenant_slug_check CHECK ((slug = lower(slug)))
);

CREATE TABLE hookwright.tenant_auth_config (
    id uuid NOT NULL,
    tenant_id uuid NOT NULL,
    name text NOT NULL,
    type hookwright.auth_config_type NOT NULL,
    location jsonb,
    encoding text,
    sealed_value bytea NOT NULL,
    hint text NOT NULL,
    value_set_at timestamp with time zone DEFAULT now() NOT NULL,
    reminded_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE hookwright.tenant_member (
    id uuid NOT NULL,
    tenant_id uuid NOT NULL,
    user_id uuid NOT NULL,
    role hookwright.member_role NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE hookwright.tenant_webhook (
    id uuid NOT NULL,
    tenant_id uuid NOT NULL,
    code text NOT NULL,
    description text NOT NULL,
    url text,
    events text[] NOT NULL,
    event_patterns text[] GENERATED ALWAYS AS (hookwright.lower_each(events)) STORED NOT NULL,
    profile hookwright.profile NOT NULL,
    brand text NOT NULL,
    status hookwright.webhook_status NOT NULL,
    disabled_reason text,
    api_key_id uuid,
    header_names text[] NOT NULL,
    sealed_headers bytea,
    timeout_seconds integer NOT NULL,
    retry_policy hookwright.retry_policy NOT NULL,
    max_retries integer,
    retry_delays integer[] NOT NULL,
    max_body_bytes integer NOT NULL,
    store_response boolean NOT NULL,
    max_concurrency integer NOT NULL,
    rate_limit_per_second integer,
    ordered boolean NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    deleted_at timestamp with time zone
);

CREATE TABLE hookwright.test_inbox (
    webhook_id uuid NOT NULL,
    token text NOT NULL,
    answer_status integer DEFAULT 200 NOT NULL
);

CREATE TABLE hookwright.test_inbox_request (
    id uuid NOT NULL,
    webhook_id uuid NOT NULL,
    sealed_headers bytea NOT NULL,
    sealed_body bytea NOT NULL,
    sealed_body_start bytea NOT NULL,
    body_bytes integer NOT NULL,
    may_hold_fresh_fields boolean NOT NULL,
    signature text NOT NULL,
    answered_status integer NOT NULL,
    received_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE hookwright.webhook_auth_config (
    webhook_id uuid NOT NULL,
    auth_config_id uuid NOT NULL,
    "position" integer NOT NULL
);

CREATE TABLE hookwright.webhook_delivery (
    id uuid NOT NULL,
    tenant_id uuid NOT NULL,
    webhook_id uuid NOT NULL,
    event_id uuid NOT NULL,
    event_type text NOT NULL,
    status smallint DEFAULT 0 NOT NULL,
    "position" bigint DEFAULT nextval('hookwright.delivery_position'::regclass) NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    attempts_before_replay integer DEFAULT 0 NOT NULL,
    next_attempt_at timestamp with time zone DEFAULT now(),
    last_status_code smallint,
    last_error text,
    last_duration_ms integer,
    last_attempt_at timestamp with time zone,
    finished_at timestamp with time zone,
    created_at timestamp with time zone NOT NULL,
    CONSTRAINT webhook_delivery_check CHECK ((((next_attempt_at IS NULL) = (status = ANY (ARRAY[2, 3]))) AND ((finished_at IS NOT NULL) = (status = ANY (ARRAY[2, 3]))))),
    CONSTRAINT webhook_delivery_status_check CHECK (((status >= 0) AND (status <= 4)))
)
WITH (autovacuum_vacuum_scale_factor='0.02', autovacuum_vacuum_threshold='20000');

CREATE TABLE hookwright.webhook_event (
    id uuid NOT NULL,
    tenant_id uuid NOT NULL,
    type text NOT NULL,
    data bytea NOT NULL,
    idempotency_key text,
    api_key_id uuid,
    webhook_code text,
    api_version text NOT NULL,
    occurred_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone NOT NULL
);

CREATE TABLE hookwright.webhook_execution (
    id uuid NOT NULL,
    delivery_id uuid NOT NULL,
    attempt integer NOT NULL,
    url text NOT NULL,
    request_headers json,
    refreshed_members json,
    status_code smallint,
    response_headers json,
    response_body text,
    duration_ms integer NOT NULL,
    error text,
    error_detail text,
    started_at timestamp with time zone NOT NULL
);

CREATE TABLE hookwright.webhook_lane (
    webhook_id uuid NOT NULL,
    due_at timestamp with time zone,
    failure_streak integer DEFAULT 0 NOT NULL,
    next_probe_at timestamp with time zone,
    probes integer DEFAULT 0 NOT NULL,
    failing_since timestamp with time zone,
    failing_notice_at timestamp with time zone,
    last_success_at timestamp with time zone,
    last_failure_at timestamp with time zone,
    last_error text,
    older_secret_id uuid
)
WITH (fillfactor='50');

CREATE TABLE hookwright.webhook_source (
    id uuid NOT NULL,
    tenant_id uuid NOT NULL,
    adapter hookwright.source_adapter NOT NULL,
    name text NOT NULL,
    sealed_credentials bytea NOT NULL,
    allowed_source_ips text[] NOT NULL,
    webhook_id uuid,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT webhook_source_check CHECK (((adapter = 'signed'::hookwright.source_adapter) = (webhook_id IS NOT NULL)))
);

CREATE TABLE hookwright.webhook_subscription (
    tenant_id uuid NOT NULL,
    pattern text NOT NULL,
    webhook_id uuid NOT NULL,
    api_key_id uuid
);

CREATE TABLE hookwright_jobs.bam (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    status text DEFAULT 'pending'::text NOT NULL,
    queue text,
    table_name text NOT NULL,
    command text NOT NULL,
    error text,
    created_on timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone
);

CREATE TABLE hookwright_jobs.instance (
    id uuid NOT NULL,
    name text,
    host text NOT NULL,
    pid integer NOT NULL,
    version text NOT NULL,
    node_version text NOT NULL,
    application_name text,
    heartbeat_seconds integer NOT NULL,
    supervise boolean NOT NULL,
    schedule boolean NOT NULL,
    migrate boolean NOT NULL,
    persist_queue_stats boolean NOT NULL,
    persist_warnings boolean NOT NULL,
    pool_max integer,
    pool_total integer,
    pool_idle integer,
    pool_waiting integer,
    workers jsonb DEFAULT '[]'::jsonb NOT NULL,
    metrics jsonb,
    config jsonb DEFAULT '{}'::jsonb NOT NULL,
    crash_restarts integer DEFAULT 0 NOT NULL,
    crash_restarts_since timestamp with time zone,
    started_on timestamp with time zone DEFAULT now() NOT NULL,
    heartbeat_on timestamp with time zone DEFAULT now() NOT NULL,
    stopped_on timestamp with time zone
);

CREATE TABLE hookwright_jobs.job (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state hookwright_jobs.job_state DEFAULT 'created'::hookwright_jobs.job_state NOT NULL,
    retry_limit integer DEFAULT 2 NOT NULL,
    retry_count integer DEFAULT 0 NOT NULL,
    retry_delay integer DEFAULT 0 NOT NULL,
    retry_backoff boolean DEFAULT false NOT NULL,
    retry_delay_max integer,
    expire_seconds integer DEFAULT 900 NOT NULL,
    deletion_seconds integer DEFAULT 604800 NOT NULL,
    singleton_key text,
    singleton_on timestamp without time zone,
    group_id text,
    group_tier text,
    start_after timestamp with time zone DEFAULT now() NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '336:00:00'::interval) NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    heartbeat_on timestamp with time zone,
    heartbeat_seconds integer,
    blocked boolean DEFAULT false NOT NULL,
    blocking boolean DEFAULT false NOT NULL,
    pending_dependencies integer DEFAULT 0 NOT NULL,
    source_name text,
    source_id uuid,
    source_created_on timestamp with time zone,
    source_retry_count integer,
    source_output jsonb,
    source_root_id uuid,
    trace_context jsonb,
    upsert_by_key boolean
)
PARTITION BY LIST (name);

CREATE TABLE hookwright_jobs.j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852 (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state hookwright_jobs.job_state DEFAULT 'created'::hookwright_jobs.job_state NOT NULL,
    retry_limit integer DEFAULT 2 NOT NULL,
    retry_count integer DEFAULT 0 NOT NULL,
    retry_delay integer DEFAULT 0 NOT NULL,
    retry_backoff boolean DEFAULT false NOT NULL,
    retry_delay_max integer,
    expire_seconds integer DEFAULT 900 NOT NULL,
    deletion_seconds integer DEFAULT 604800 NOT NULL,
    singleton_key text,
    singleton_on timestamp without time zone,
    group_id text,
    group_tier text,
    start_after timestamp with time zone DEFAULT now() NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '336:00:00'::interval) NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    heartbeat_on timestamp with time zone,
    heartbeat_seconds integer,
    blocked boolean DEFAULT false NOT NULL,
    blocking boolean DEFAULT false NOT NULL,
    pending_dependencies integer DEFAULT 0 NOT NULL,
    source_name text,
    source_id uuid,
    source_created_on timestamp with time zone,
    source_retry_count integer,
    source_output jsonb,
    source_root_id uuid,
    trace_context jsonb,
    upsert_by_key boolean,
    CONSTRAINT cjc CHECK ((name = 'lane'::text))
);

CREATE TABLE hookwright_jobs.job_common (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state hookwright_jobs.job_state DEFAULT 'created'::hookwright_jobs.job_state NOT NULL,
    retry_limit integer DEFAULT 2 NOT NULL,
    retry_count integer DEFAULT 0 NOT NULL,
    retry_delay integer DEFAULT 0 NOT NULL,
    retry_backoff boolean DEFAULT false NOT NULL,
    retry_delay_max integer,
    expire_seconds integer DEFAULT 900 NOT NULL,
    deletion_seconds integer DEFAULT 604800 NOT NULL,
    singleton_key text,
    singleton_on timestamp without time zone,
    group_id text,
    group_tier text,
    start_after timestamp with time zone DEFAULT now() NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '336:00:00'::interval) NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    heartbeat_on timestamp with time zone,
    heartbeat_seconds integer,
    blocked boolean DEFAULT false NOT NULL,
    blocking boolean DEFAULT false NOT NULL,
    pending_dependencies integer DEFAULT 0 NOT NULL,
    source_name text,
    source_id uuid,
    source_created_on timestamp with time zone,
    source_retry_count integer,
    source_output jsonb,
    source_root_id uuid,
    trace_context jsonb,
    upsert_by_key boolean,
    CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK ((NOT ((policy = 'key_strict_fifo'::text) AND (singleton_key IS NULL))))
);

CREATE TABLE hookwright_jobs.job_dependency (
    child_name text NOT NULL,
    child_id uuid NOT NULL,
    parent_name text NOT NULL,
    parent_id uuid NOT NULL
);

CREATE TABLE hookwright_jobs.queue (
    name text NOT NULL,
    policy text NOT NULL,
    retry_limit integer NOT NULL,
    retry_delay integer NOT NULL,
    retry_backoff boolean NOT NULL,
    retry_delay_max integer,
    expire_seconds integer NOT NULL,
    retention_seconds integer NOT NULL,
    deletion_seconds integer NOT NULL,
    dead_letter text,
    partition boolean NOT NULL,
    table_name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    blocked_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    warning_queued integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    retained_count integer,
    retained_on timestamp with time zone,
    created_delta integer DEFAULT 0 NOT NULL,
    completed_delta integer DEFAULT 0 NOT NULL,
    failed_delta integer DEFAULT 0 NOT NULL,
    delta_on timestamp with time zone,
    delta_seconds integer,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    ready_history integer[] DEFAULT '{}'::integer[] NOT NULL,
    heartbeat_seconds integer,
    notify boolean DEFAULT false NOT NULL,
    paused_on timestamp with time zone,
    singletons_active text[],
    monitor_claim_on timestamp with time zone,
    monitor_on timestamp with time zone,
    maintain_on timestamp with time zone,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT queue_check CHECK ((dead_letter IS DISTINCT FROM name))
);

CREATE TABLE hookwright_jobs.queue_stats (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
)
PARTITION BY RANGE (captured_on);

CREATE TABLE hookwright_jobs.queue_stats_20270101 (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE hookwright_jobs.queue_stats_20270102 (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE hookwright_jobs.schedule (
    name text NOT NULL,
    key text DEFAULT ''::text NOT NULL,
    kind text DEFAULT 'cron'::text NOT NULL,
    cron text NOT NULL,
    timezone text DEFAULT 'UTC'::text,
    data jsonb,
    options jsonb,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL,
    last_job_id uuid,
    sent_on timestamp with time zone,
    CONSTRAINT schedule_kind_check CHECK ((kind = ANY (ARRAY['cron'::text, 'rrule'::text])))
);

CREATE TABLE hookwright_jobs.subscription (
    event text NOT NULL,
    name text NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE hookwright_jobs.version (
    version integer NOT NULL,
    cron_on timestamp with time zone,
    bam_on timestamp with time zone,
    flow_on timestamp with time zone,
    reindex_on timestamp with time zone,
    monitor_backoff_on timestamp with time zone
);

CREATE TABLE hookwright_jobs.warning (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    type text NOT NULL,
    message text NOT NULL,
    data jsonb,
    created_on timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE ONLY hookwright_jobs.job ATTACH PARTITION hookwright_jobs.j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852 FOR VALUES IN ('lane');

ALTER TABLE ONLY hookwright_jobs.job ATTACH PARTITION hookwright_jobs.job_common DEFAULT;

ALTER TABLE ONLY hookwright_jobs.queue_stats ATTACH PARTITION hookwright_jobs.queue_stats_20270101 FOR VALUES FROM ('2027-01-01 00:00:00+00') TO ('2027-01-02 00:00:00+00');

ALTER TABLE ONLY hookwright_jobs.queue_stats ATTACH PARTITION hookwright_jobs.queue_stats_20270102 FOR VALUES FROM ('2027-01-02 00:00:00+00') TO ('2027-01-03 00:00:00+00');

ALTER TABLE ONLY hookwright.schema_migration ALTER COLUMN id SET DEFAULT nextval('hookwright.schema_migration_id_seq'::regclass);

INSERT INTO hookwright.api_key VALUES
	('01a2cfeb-dfc6-5d85-c691-eb1cdacc98c7', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'Leaked', '\x8e2e896ecfbed64234261a6f837527f324de7a8b936c4ecfb51415e041bada4b', 'hw_sk_q959', '{publish,read,manage}', '2027-01-01 06:24:31.705+00', '2027-01-01 06:24:31.687+00'),
	('01a2cfeb-e4f5-0961-7b6c-c46ed80fb2bb', NULL, 'Command line', '\xbdae6cd1e68af6969964fa4b7a3387982341e7856a27aaf2e487df7c9ac3c3eb', 'hw_sk_3mzp', '{publish,read,manage}', NULL, '2027-01-01 06:24:33.024+00'),
	('01a2cfeb-e54a-0cc8-7f13-2c70e5ed5953', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'Shop', '\xd7ce7b432e25345f71102945c1f7c1f13aeb84ec94e880ad8b1fff5cd7a22a4f', 'hw_sk_ABRv', '{publish}', NULL, '2027-01-01 06:24:33.099+00');

INSERT INTO hookwright.app_user VALUES
	('01a2cfeb-de80-7f3a-d45a-3a4945f01356', 'ada@example.com', 'Ada', '$argon2id$v=19$m=19456,t=2,p=1$Uu/Z796NMs6Z114qEFXaUQ$s6ULFSvHBR+G22Z6k8um20e6sq8W8STuMHCDCKDy21M', true, '2027-01-01 06:24:31.4+00'),
	('01a2cfeb-e596-73e8-813d-d36ccc195734', 'vic@example.com', 'Vic', '$argon2id$v=19$m=19456,t=2,p=1$qe69Up2X8R/HlhYXrZGSUQ$W82fMS+LQLvAZ/dpsH3IpYhyQxoB/0Ib++P0UXxzy7Y', false, '2027-01-01 06:24:33.23+00');

INSERT INTO hookwright.attempt_rollup VALUES
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '2027-01-01 06:00:00+00', 'job.done', 'endpoint_unavailable', 0, 1, 0, 0),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '2027-01-01 06:00:00+00', 'job.done', 'http_404', 1, 1, 81, 81),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '2027-01-01 06:00:00+00', 'job.done', 'http_410', 1, 1, 58, 58),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '2027-01-01 06:00:00+00', 'job.done', 'http_503', 1, 0, 119, 119),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '2027-01-01 06:00:00+00', 'report.ready', '', 1, 0, 24, 24),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '2027-01-01 06:00:00+00', 'dead.kept', 'http_503', 1, 1, 38, 38),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '2027-01-01 06:00:00+00', 'dead.replayed', 'http_503', 1, 1, 25, 25),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '2027-01-01 06:00:00+00', 'odd.payload', '', 8, 0, 723, 152),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '2027-01-01 06:00:00+00', 'dead.replaying', 'http_503', 2, 2, 44, 22),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '2027-01-01 06:00:00+00', 'job.done', 'http_500', 2, 0, 80, 56),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '2027-01-01 06:00:00+00', 'order.paid', '', 5, 0, 239, 101),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '2027-01-01 06:00:00+00', 'hookwright.webhook.disabled', '', 1, 0, 3, 3),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '2027-01-01 06:00:00+00', 'dead.replayed', '', 1, 0, 5, 5);

INSERT INTO hookwright.audit_entry VALUES
	('01a2cfeb-deba-5d15-10eb-f812d6c216f8', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'tenant.created', 'ten_01MB7YQQNHDADNX32XMFTE7DBP', 'acme', '{}', '2027-01-01 06:24:31.42+00'),
	('01a2cfeb-dfca-6b9f-9954-9b9b1d158288', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'api_key.created', 'key_01MB7YQQY6BP2WD4FB3KDCS667', 'Leaked', '{"scopes": ["publish", "read", "manage"]}', '2027-01-01 06:24:31.691+00'),
	('01a2cfeb-dfdc-5b74-744d-f74cf54f43b3', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'api_key.revoked', 'key_01MB7YQQY6BP2WD4FB3KDCS667', 'Leaked', '{}', '2027-01-01 06:24:31.709+00'),
	('01a2cfeb-e50a-4b02-0de1-d26683e74e8a', NULL, 'command-line', NULL, 'Command line', NULL, 'api_key.created', 'key_01MB7YQS7N15GQPV64DVC0ZCNV', 'Command line', '{"scopes": ["publish", "read", "manage"]}', '2027-01-01 06:24:33.041+00'),
	('01a2cfeb-e54c-5881-3cbd-3c1e9f14d43b', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'api_key.created', 'key_01MB7YQSAA1K47Y4SCE3JYTPAK', 'Shop', '{"scopes": ["publish"]}', '2027-01-01 06:24:33.1+00'),
	('01a2cfeb-e573-7007-55e7-6351e0a218ac', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'invitation.created', 'inv_01MB7YQSBG5YPB44KEXH3MZMA4', 'vic@example.com', '{"role": "VIEWER"}', '2027-01-01 06:24:33.139+00'),
	('01a2cfeb-e5d2-6760-54b8-f118bbd44482', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQSCPEFM82FEKDK61JNSM', 'vic@example.com', '127.0.0.1', 'member.joined', 'mem_01MB7YQSEF5ZB13CZDKDRFKKJJ', 'vic@example.com', '{"role": "VIEWER"}', '2027-01-01 06:24:33.235+00'),
	('01a2cfeb-e5ea-3517-ea6e-87331c5c50e4', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'auth_config.created', 'auth_01MB7YQSF3CZJCWD2QJXTY7A9T', 'header', '{"type": "API_KEY"}', '2027-01-01 06:24:33.258+00'),
	('01a2cfeb-e60a-1a2c-237d-1cd252ebb979', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'auth_config.created', 'auth_01MB7YQSG7DMD4DW2QFR5GV4XE', 'query', '{"type": "API_KEY"}', '2027-01-01 06:24:33.29+00'),
	('01a2cfeb-e621-76fc-ad58-fcceb5299ac3', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'auth_config.created', 'auth_01MB7YQSGVD8VZFA11WVWQNM37', 'basic', '{"type": "BASIC"}', '2027-01-01 06:24:33.313+00'),
	('01a2cfeb-e63b-181e-3c83-15470a732106', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'auth_config.created', 'auth_01MB7YQSHND8QY87M1GZS4A5F1', 'hex', '{"type": "HMAC"}', '2027-01-01 06:24:33.339+00'),
	('01a2cfeb-e650-7e8e-dbfb-44b5a73184aa', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'auth_config.created', 'auth_01MB7YQSJC0T9BCB8QYWSB4GY6', 'base64', '{"type": "HMAC"}', '2027-01-01 06:24:33.361+00'),
	('01a2cfeb-e68d-4b38-15b7-8b3bf30c4ee9', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.created', 'wh_01MB7YQSK58BWHW69FRS9DRT41', 'standard', '{"url": "https://127.0.0.1:33393/standard/T0kenInThePath9xK93m?own=1", "profile": "standard"}', '2027-01-01 06:24:33.421+00'),
	('01a2cfeb-e6c8-5757-386c-45b97b8600f4', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.created', 'wh_01MB7YQSNE7W3F4WGH8N5F55AC', 'plugin', '{"url": "https://127.0.0.1:33393/plugin/T0kenInThePath9xK93m?own=1", "profile": "plugin"}', '2027-01-01 06:24:33.48+00'),
	('01a2cfeb-e6ea-18ef-17d5-eb2f8af30ccc', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.created', 'wh_01MB7YQSPRFTVYZSMNT9REDYGE', 'automation', '{"url": "https://127.0.0.1:33393/automation/T0kenInThePath9xK93m?own=1", "profile": "automation"}', '2027-01-01 06:24:33.515+00'),
	('01a2cfeb-e725-6a6c-1dcc-265f30a4ef56', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.created', 'wh_01MB7YQSQY70RPRYXC92XDW33J', 'callback', '{"url": "https://127.0.0.1:33393/callback/T0kenInThePath9xK93m?own=1", "profile": "callback"}', '2027-01-01 06:24:33.573+00'),
	('01a2cfeb-e749-3a9f-c5e4-dde243fe9886', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.created', 'wh_01MB7YQSSH685JDRRJ79TSD9J4', 'partner', '{"url": "https://127.0.0.1:33393/partner/T0kenInThePath9xK93m?own=1", "profile": "partner"}', '2027-01-01 06:24:33.609+00'),
	('01a2cfeb-e778-1a70-008b-09737ed584d7', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.created', 'wh_01MB7YQSVBD8BEV2C8XNB4XJ0K', 'retry-due', '{"url": "https://127.0.0.1:33393/retry-due/T0kenInThePath9xK93m?own=1", "profile": "standard"}', '2027-01-01 06:24:33.656+00'),
	('01a2cfeb-e798-6248-09bb-1112c424a762', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.created', 'wh_01MB7YQSW43PS42DZFRJ999H00', 'retry-later', '{"url": "https://127.0.0.1:33393/retry-later/T0kenInThePath9xK93m?own=1", "profile": "standard"}', '2027-01-01 06:24:33.688+00'),
	('01a2cfeb-e7b4-16c0-1ef6-39b757a5eafe', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.created', 'wh_01MB7YQSX74AP5DW18F5W6TXAY', 'in-flight', '{"url": "https://127.0.0.1:33393/in-flight/T0kenInThePath9xK93m?own=1", "profile": "standard"}', '2027-01-01 06:24:33.717+00'),
	('01a2cfeb-e7d5-19eb-0d20-e3169c8ca8a2', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.created', 'wh_01MB7YQSY66QYXXR94KF1J8JZT', 'dead', '{"url": "https://127.0.0.1:33393/dead/T0kenInThePath9xK93m?own=1", "profile": "standard"}', '2027-01-01 06:24:33.749+00'),
	('01a2cfeb-e7e9-134a-4490-e3f0b13b0f27', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.created', 'wh_01MB7YQSZ0A1MCPET4PKB82CV7', 'gone', '{"url": "https://127.0.0.1:33393/gone/T0kenInThePath9xK93m?own=1", "profile": "standard"}', '2027-01-01 06:24:33.769+00'),
	('01a2cfeb-e801-469c-1a7f-ad074a15815d', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.created', 'wh_01MB7YQSZN8WVNRQWGZHB9AQZ2', 'disabled', '{"url": "https://127.0.0.1:33393/disabled/T0kenInThePath9xK93m?own=1", "profile": "standard"}', '2027-01-01 06:24:33.794+00'),
	('01a2cfeb-e817-5753-197f-4ba2a5ab39f8', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.created', 'wh_01MB7YQT0D57GCRKRRGNT89YS8', 'deleted', '{"url": "https://127.0.0.1:33393/deleted/T0kenInThePath9xK93m?own=1", "profile": "standard"}', '2027-01-01 06:24:33.815+00'),
	('01a2cfeb-e839-5346-2931-a395557f5578', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.created', 'wh_01MB7YQT193F0FKHWCTKHBVXJ9', 'paused', '{"url": "https://127.0.0.1:33393/paused/T0kenInThePath9xK93m?own=1", "profile": "standard"}', '2027-01-01 06:24:33.85+00'),
	('01a2cfeb-e84b-2113-9d49-4b7733d1043c', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.created', 'wh_01MB7YQT23B3793EAD03BS5HFN', 'payloads', '{"url": "https://127.0.0.1:33393/payloads/T0kenInThePath9xK93m?own=1", "profile": "callback"}', '2027-01-01 06:24:33.867+00'),
	('01a2cfeb-e861-31ca-9219-c6fb139d4fc4', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.created', 'wh_01MB7YQT2MBMC2WCTMYCWFS4BS', 'inbox', '{"url": null, "profile": "standard"}', '2027-01-01 06:24:33.889+00'),
	('01a2cfeb-e86e-3229-387c-52ad21d531bd', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'event_type.created', 'typ_01MB7YQT3BCJ090X835VSWQPMR', 'report.ready', '{"refreshUrl": "https://127.0.0.1:33393/refresh/T0kenInThePath9xK93m?own=1"}', '2027-01-01 06:24:33.902+00'),
	('01a2cfeb-e880-288f-d5e5-b5197ba8f3b1', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'source.created', 'src_01MB7YQT3XDBY1G4GT0MNXZR89', 'Twilio', '{"adapter": "messaging/twilio"}', '2027-01-01 06:24:33.92+00'),
	('01a2cfeb-e895-21aa-374c-82d7da99636e', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'source.created', 'src_01MB7YQT4G9EAN45QB6MWM6588', 'Bandwidth', '{"adapter": "messaging/bandwidth"}', '2027-01-01 06:24:33.941+00'),
	('01a2cfeb-e8a0-0a32-39c4-628e1b3badeb', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'source.created', 'src_01MB7YQT4Y25286RD431EEC96C', 'WhatsApp', '{"adapter": "messaging/whatsapp"}', '2027-01-01 06:24:33.952+00'),
	('01a2cfeb-e8ab-0f14-c707-d082cdc0d59e', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'source.created', 'src_01MB7YQT594S56Y53N9GE1RAG8', 'Stripe', '{"adapter": "payments/stripe"}', '2027-01-01 06:24:33.963+00'),
	('01a2cfeb-e8b6-226e-cc27-bf8f16db0bf9', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'source.created', 'src_01MB7YQT5K4YKJBF5MJJXSDRY1', 'Telnyx', '{"adapter": "messaging/telnyx"}', '2027-01-01 06:24:33.974+00'),
	('01a2cfeb-e8c6-3dc1-f432-fa4a5bacef72', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'source.created', 'src_01MB7YQT62EHPBRT05GB67PF78', 'Plugin', '{"adapter": "plugin/signed"}', '2027-01-01 06:24:33.991+00'),
	('01a2cfeb-e8e5-2a26-4a06-e8c62e9a2748', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.secret_rotated', 'wh_01MB7YQSK58BWHW69FRS9DRT41', 'standard', '{"brought": false}', '2027-01-01 06:24:34.021+00'),
	('01a2cfeb-e8f6-41f3-fa54-6e0e5a82d82b', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.secret_rotated', 'wh_01MB7YQSNE7W3F4WGH8N5F55AC', 'plugin', '{"brought": false}', '2027-01-01 06:24:34.038+00'),
	('01a2cfeb-e904-7cc3-6f64-f1fd0101ea21', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.secret_rotated', 'wh_01MB7YQSQY70RPRYXC92XDW33J', 'callback', '{"brought": false}', '2027-01-01 06:24:34.052+00'),
	('01a2cfeb-e919-1978-9e15-c022e0d26592', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'automation_secret.rotated', 'ten_01MB7YQQNHDADNX32XMFTE7DBP', 'acme', '{"brought": false}', '2027-01-01 06:24:34.073+00'),
	('01a2cfeb-e92c-7685-b617-25241b1a5772', '01a2cfeb-e929-4a5f-3724-e51be94ae3f0', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'tenant.created', 'ten_01MB7YQT9999FKE9753FMMNRZG', 'ten_00000000000000000000000000', '{}', '2027-01-01 06:24:34.092+00'),
	('01a2cfeb-e944-5852-92f3-154441404710', '01a2cfeb-e929-4a5f-3724-e51be94ae3f0', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.created', 'wh_01MB7YQT9M2JNHBSTBQ1BQ43ZA', 'hook-q1bq43za', '{"url": "https://127.0.0.1:33393/other-tenant/T0kenInThePath9xK93m?own=1", "profile": "standard"}', '2027-01-01 06:24:34.116+00'),
	('01a2cfeb-f19a-012f-afbd-bfb9f3a94164', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.deleted', 'wh_01MB7YQT0D57GCRKRRGNT89YS8', 'deleted', '{}', '2027-01-01 06:24:36.25+00'),
	('01a2cfeb-f1b2-4960-8562-1b5f374e0d36', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'webhook.secret_revoked', 'wh_01MB7YQSY66QYXXR94KF1J8JZT', 'dead', '{"brought": false}', '2027-01-01 06:24:36.274+00'),
	('01a2cfeb-f5ab-1718-ea17-960885491f3b', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'replay.started', 'rpl_01MB7YQXD7ECH2P3WM25P340FH', NULL, '{"total": 1}', '2027-01-01 06:24:37.292+00'),
	('01a2cfeb-f79b-3595-2f54-01f92db0a9e8', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'delivery.retried', 'dlv_01MB7YQTES6JJVG7FXHNEHC01Z', 'job.done', '{"webhook": "in-flight"}', '2027-01-01 06:24:37.787+00'),
	('01a2cfeb-fd02-51b7-2d58-420c45499dab', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'replay.started', 'rpl_01MB7YQZ8025EKDDAJJZABED58', NULL, '{"total": 1}', '2027-01-01 06:24:39.17+00'),
	('01a2cfeb-fd0b-3983-febb-ca47f9e5b396', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'replay.cancelled', 'rpl_01MB7YQZ8025EKDDAJJZABED58', NULL, '{"total": 1, "replayed": 0}', '2027-01-01 06:24:39.179+00'),
	('01a2cfeb-fd1c-4c99-b134-bfa5b68ef835', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'replay.started', 'rpl_01MB7YQZ8SDHQFMHEVDB77MD48', NULL, '{"total": 2}', '2027-01-01 06:24:39.197+00'),
	('01a2cfeb-fd2e-0ebb-efc1-cba5b8840889', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'user', 'usr_01MB7YQQM0FWXD8PHT952Z04TP', 'ada@example.com', '127.0.0.1', 'invitation.created', 'inv_01MB7YQZ9CA006WX3H1F6WS4FZ', 'ivy@example.com', '{"role": "ADMIN"}', '2027-01-01 06:24:39.214+00'),
	('01a2cfec-02da-0d5f-d84e-e1a4bc2fd971', NULL, 'command-line', NULL, 'Command line', NULL, 'user.reset_link_created', 'usr_01MB7YQSCPEFM82FEKDK61JNSM', 'vic@example.com', '{}', '2027-01-01 06:24:40.67+00'),
	('01a2cfec-0392-00f1-eb74-ceac7132de74', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'platform-key', 'key_01MB7YQS7N15GQPV64DVC0ZCNV', 'Command line', '127.0.0.1', 'portal_link.created', 'ten_01MB7YQQNHDADNX32XMFTE7DBP', 'guest@example.com', '{"role": "ADMIN"}', '2027-01-01 06:24:40.85+00');

INSERT INTO hookwright.bulk_replay VALUES
	('01a2cfeb-f5a7-7322-2b0f-94116c3201f1', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '{"eventType": "dead.replayed"}', 'COMPLETED', 1, 1, '2027-01-01 06:24:37.28701+00', '2027-01-01 06:24:37.565+00'),
	('01a2cfeb-fd00-115d-36b5-5297d4b734a8', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '{"eventType": "dead.kept"}', 'CANCELLED', 1, 0, '2027-01-01 06:24:39.166949+00', '2027-01-01 06:24:39.176+00'),
	('01a2cfeb-fd19-6c6e-fa45-db6ace7a3488', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '{"eventType": "dead.replaying"}', 'RUNNING', 2, 0, '2027-01-01 06:24:39.19363+00', NULL);

INSERT INTO hookwright.bulk_replay_cursor VALUES
	('01a2cfeb-fd19-6c6e-fa45-db6ace7a3488', '01a2cfeb-e7c6-35fd-dee1-249bc3244bfa', '00000000-0000-0000-0000-000000000000');

INSERT INTO hookwright.console_session VALUES
	('01a2cfeb-df79-393c-455d-b5e46eb0eda8', '01a2cfeb-de80-7f3a-d45a-3a4945f01356', NULL, NULL, NULL, '2027-01-15 06:24:31.610637+00', '2027-01-01 06:24:31.610637+00');

INSERT INTO hookwright.event_type VALUES
	('01a2cfeb-e86b-6480-9075-032ef3cbda98', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'report.ready', 'A report can be fetched.', '\x7b226c696e6b223a2268747470733a2f2f6578616d706c652e636f6d2f31227d', 'https://127.0.0.1:33393/refresh/T0kenInThePath9xK93m?own=1', '2027-01-01 06:24:33.901+00'),
	('01a2cfeb-e95e-7174-a1f4-e5406ce25b3e', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'order.paid', '', NULL, NULL, '2027-01-01 06:24:34.143727+00'),
	('01a2cfeb-e985-45db-906b-016952ba4c28', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'odd.payload', '', NULL, NULL, '2027-01-01 06:24:34.182027+00'),
	('01a2cfeb-e9d9-34a1-87ee-0d2fe42aaccf', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'dead.kept', '', NULL, NULL, '2027-01-01 06:24:34.259806+00'),
	('01a2cfeb-e9d9-34a2-abae-7c245a241b21', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'dead.replayed', '', NULL, NULL, '2027-01-01 06:24:34.259806+00'),
	('01a2cfeb-e9d9-34a3-9a1b-de4d75410cf6', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'dead.replaying', '', NULL, NULL, '2027-01-01 06:24:34.259806+00'),
	('01a2cfeb-e9d9-34a5-9526-7c89b528769a', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'job.done', '', NULL, NULL, '2027-01-01 06:24:34.259806+00'),
	('01a2cfeb-ea17-2631-b728-70c5e872ed84', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'message.received', '', NULL, NULL, '2027-01-01 06:24:34.324614+00'),
	('01a2cfeb-ea2a-4987-a310-38e4e536575a', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'stripe.invoice.paid', '', NULL, NULL, '2027-01-01 06:24:34.338429+00'),
	('01a2cfeb-ea52-43d9-8523-1e9d827d9dcb', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'plugin.plugin.contact.saved', '', NULL, NULL, '2027-01-01 06:24:34.383267+00'),
	('01a2cfeb-f0ba-130e-b3ea-96fbf21c77f3', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'hookwright.webhook.disabled', '', NULL, NULL, '2027-01-01 06:24:35.984218+00'),
	('01a2cfeb-fcea-3ffc-8b62-f3d6ce034380', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'order.unsent', '', NULL, NULL, '2027-01-01 06:24:39.146382+00');

INSERT INTO hookwright.installation VALUES
	(true, '4dde552a', '2027-01-01 06:24:36.029051+00', '2027-01-01 06:24:34.143727+00', '2027-01-01 06:24:30.783+00');

INSERT INTO hookwright.invitation VALUES
	('01a2cfeb-fd2c-5000-6e74-710bcdcc91ff', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'ivy@example.com', 'ADMIN', '\x924470d50d842c4d12c482dda9177a92520d359224e36ea10c9f668a4dfb4dc2', '01a2cfeb-de80-7f3a-d45a-3a4945f01356', '2027-01-08 06:24:39.212+00', '2027-01-01 06:24:39.213+00');

INSERT INTO hookwright.notification VALUES
	('01a2cfeb-efcc-1a2d-2b06-45ebd8fc8b44', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'dead_letters', '01a2cfeb-e7f5-4737-5c5f-90fc56955fe2', NULL, NULL, 'endpoint_unavailable', 1, NULL, NULL, '2027-01-01 06:24:35.741646+00', '2027-01-01 06:24:35.741646+00'),
	('01a2cfeb-f0ea-791d-717e-e2486bde585d', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'dead_letters', '01a2cfeb-e7e0-5068-cb3b-44b4d6813367', NULL, NULL, 'http_410', 1, NULL, NULL, '2027-01-01 06:24:35.984218+00', '2027-01-01 06:24:35.984218+00'),
	('01a2cfeb-f0ea-791e-4d69-6775d44536aa', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'dead_letters', '01a2cfeb-e80d-29e0-cc4f-18857484fb28', NULL, NULL, 'http_404', 1, NULL, NULL, '2027-01-01 06:24:35.984218+00', '2027-01-01 06:24:35.984218+00'),
	('01a2cfeb-f11a-252d-8293-2f1fe49f05cc', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'dead_letters', '01a2cfeb-e7c6-35fd-dee1-249bc3244bfa', NULL, NULL, 'http_503', 4, NULL, NULL, '2027-01-01 06:24:36.102791+00', '2027-01-01 06:24:36.134913+00'),
	('01a2cfeb-f097-4f10-4f1a-b1d60e912596', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'webhook_disabled', '01a2cfeb-e7e0-5068-cb3b-44b4d6813367', NULL, NULL, 'The receiver answered 410, which asks for no more requests.', 1, NULL, '2027-01-01 06:24:36.541646+00', '2027-01-01 06:24:35.984218+00', '2027-01-01 06:24:35.984218+00'),
	('01a2cfeb-f1ad-5db8-df16-553fe129f2a2', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'secret_revoked', '01a2cfeb-e7c6-35fd-dee1-249bc3244bfa', NULL, NULL, 'ada@example.com', 1, NULL, '2027-01-01 06:24:36.541646+00', '2027-01-01 06:24:36.273+00', '2027-01-01 06:24:36.273+00');

INSERT INTO hookwright.password_reset VALUES
	('\xb2da1a2c8fd3364cee5fd85709f1a56c435005101345411f038dd02e8f6846ab', '01a2cfeb-e596-73e8-813d-d36ccc195734', '2027-01-01 07:24:40.675+00');

INSERT INTO hookwright.plugin_event VALUES
	('01a2cfeb-ea52-43d9-187a-aa60ebb34942', '01a2cfeb-e6ae-3f06-f272-11454af2954c');

INSERT INTO hookwright.portal_link VALUES
	('\x631262d3e2236a2a00b4531d8c2cf58df170462fcdd3ba9baef795f5457731b4', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'guest@example.com', 'ADMIN', '2027-01-01 06:29:40.838+00');

INSERT INTO hookwright.rate_limit VALUES
	('guess:password:127.0.0.1', 0, 1798785571566),
	('guess:password:b5fc85e55755f9e0d030a10ab4429b6b2944855f9a0d60077fe832becbc41d72', 0, 1798785571567);

INSERT INTO hookwright.schema_migration VALUES
	(1, '0001_accounts', '2027-01-01 06:24:29.601299'),
	(2, '0002_webhooks', '2027-01-01 06:24:29.601299'),
	(3, '0003_history', '2027-01-01 06:24:29.601299'),
	(4, '0004_links_and_replays', '2027-01-01 06:24:29.601299'),
	(5, '0005_sources', '2027-01-01 06:24:29.601299'),
	(6, '0006_publish_function', '2027-01-01 06:24:29.601299'),
	(7, '0007_subscriptions', '2027-01-01 06:24:29.601299'),
	(8, '0008_types_in_any_case', '2027-01-01 06:24:29.601299');

INSERT INTO hookwright.signing_secret VALUES
	('01a2cfeb-e776-33fe-7cf7-d933336a49f8', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e76b-6a16-ed89-88ed564ec813', NULL, '\x014dde552a4237774a8a917f9feb597e4e2305e7115136c2ab31a398e270cba866f7640e32e2e6b8bf0a8ebc587072748b16519a8af1474659b0cd8badbed539c644119198057664477557ac8060671fa2fee6', 'whsec_ruTOnP', NULL, NULL, '2027-01-01 06:24:33.655+00'),
	('01a2cfeb-e795-3dba-778e-74149c554e9f', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e784-1db2-4137-efc49294c400', NULL, '\x014dde552a6dfb7fcc666a0dd9778fb241ad169b4fca8dbec51962b75dd2ac87283b7788947b2ea686bfa9c04e648f164887bc92319deb49a76606f1d39f5b1124ec703694cad97764f2a350bbd5ee6ec3ccb0', 'whsec_UCpTXV', NULL, NULL, '2027-01-01 06:24:33.686+00'),
	('01a2cfeb-e7b3-2c9d-4b21-d9dfb4977161', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e7a7-22ac-56f0-2879786d755e', NULL, '\x014dde552a3af20f284c4f4f1cf4d4b68ca72ac03151924fdb5ab61915b5f6975e6ff7f105e7627d9375f72a8c18b3c5aae67cfb63f528be5e4266c205bac54d3dfe94885a3f11032de78d4720932b6c5e5002', 'whsec_O3MHhl', NULL, NULL, '2027-01-01 06:24:33.715+00'),
	('01a2cfeb-e7e8-4188-34cd-1223578bd90f', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e7e0-5068-cb3b-44b4d6813367', NULL, '\x014dde552a3b5da76b9697f87b249bc5e58f8697459cc954a817d47da217c71692f44dfe3ccd4680303f93b1f40d55b7dc1921c9fe8986a883b4fc9a3d4e034f21e68e1ef34c4b7b875f860e93ef4a6121f156', 'whsec_TeMnY3', NULL, NULL, '2027-01-01 06:24:33.768+00'),
	('01a2cfeb-e800-51ac-8084-76e0bfd75689', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e7f5-4737-5c5f-90fc56955fe2', NULL, '\x014dde552ac8699da52f759b74f465562eaae2f585b3a4f72f56aad60d74cdb2b481e255aac84e7891ec815a02d460e8fe6e61e2a3efde22eeb1681d2bff87c6cc4abec80701de1f42e73b8ac14efc043502e4', 'whsec_3qrvEj', NULL, NULL, '2027-01-01 06:24:33.792+00'),
	('01a2cfeb-e835-3f33-5875-413d93a8cb0f', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e829-1bc0-f9c7-8cd4e2bdf649', NULL, '\x014dde552a515f242e14ad3acfc9bbd9585925b43be9ba7b4660c2d0c7551c37d1d4bec4043b747fe547886e37c135ca8c759311a39880a10805cccd1669a73ddfbd379f656b36684bdc8a2699b66c03ffc96c', 'whsec_jyyYlA', NULL, NULL, '2027-01-01 06:24:33.846+00'),
	('01a2cfeb-e84a-5627-7db7-7e0e18e42cda', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e843-58ce-91b9-4d00d792c5f5', NULL, '\x014dde552a892aea488530273605b6bd5c1daa220149ff439d39b5259790c47238f5b7dc56411f37375ea3a2d1fa006616187c4d9687c2bf7f2a7fdb6b07f13059557ab77773cc882a3ae8f02af50133050a7d5b070a653f3c09b2a518539660605967f634a252', 'whsec_7b131f', NULL, NULL, '2027-01-01 06:24:33.867+00'),
	('01a2cfeb-e860-1261-451b-027694c524f3', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e854-5d18-2e33-54f338fc9179', NULL, '\x014dde552a2a90f265aed7e4f293be379d23e9a557ab93b6af01acc3a0397cb96566b005453a536440b07317d79db0c4a8526108ddb614550e0ce9963df794733b7865426e4c273728cde31781a8b6ab21f44d', 'whsec_vdZieh', NULL, NULL, '2027-01-01 06:24:33.888+00'),
	('01a2cfeb-e872-177d-416c-9295d75498ce', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', NULL, '01a2cfeb-e86b-6480-9075-032ef3cbda98', '\x014dde552a00401c6c8cb1024572cf680319b10bc6b809be8f2160b25638791c2934723a651fd9d612f15a7a8568b202d604d389c71c409db1f13fb5dcee2e43b980c74e5abe81c09c2785a88232c2b75bd214', 'whsec_OwWcjE', NULL, NULL, '2027-01-01 06:24:33.907+00'),
	('01a2cfeb-e68b-0f6a-f348-4695139c1215', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e665-42f9-1e19-2fc652dc6881', NULL, '\x014dde552a2be7a2f6cd4bb8e4efe03b4363bb672ad7a0b8c7f4233f13295e3d403bb8ef76ad04ad08f07a2c9b92e7accf4e000163036c88ddcc4f5df01fc3ba57e0f0ee66d864587d4d262050163c58e1bf4a', 'whsec_pb+NUO', '2027-01-02 06:24:34.017+00', NULL, '2027-01-01 06:24:33.42+00'),
	('01a2cfeb-e8e2-4148-62bc-5b1cbc4932fc', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e665-42f9-1e19-2fc652dc6881', NULL, '\x014dde552a2d22e2984acb879baeb535ffe72fce236b03ed5a1a1bb81244ed44cd50ce4b749529a88549a5e5acce701d2c04dd00bcbed4f4849025218c56e9ff27fcff4e64d99a9e4bb0cd38149d5b63e73aa6', 'whsec_0l9Gtq', NULL, NULL, '2027-01-01 06:24:34.019+00'),
	('01a2cfeb-e6c3-75c3-6793-5844af4a850d', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e6ae-3f06-f272-11454af2954c', NULL, '\x014dde552a2736b018e5c2d25e6fd8de5c636a4090e6422a9c9ac1ff734661505d5d57a69c2034a0739076c915dd1b132023a269ae1850dc165f4c120124c95a2fe76c8d005bff6e07101ae740fe03773c8aa0bbaf90b84ede141a8df8af3f68c9853c9567ca157f06cb819f2c37eecad714e21ad7984f', 'KX4lrr', '2027-01-08 06:24:34.035+00', NULL, '2027-01-01 06:24:33.478+00'),
	('01a2cfeb-e8f4-5f56-f868-fdaa87e9df1f', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e6ae-3f06-f272-11454af2954c', NULL, '\x014dde552a860e448877659fc53c5442546a777f019663da9fed403f11356604c153db242864e41f18cdfbcc980c0507116c50fb35b54f98b815980be590a8119a2dccd0ccdb49e41aa6fa4e3e64b74b38d77042d5c984cbf0e8c17fbcd21f770b5d4a162791952bc7f2775e4f1490bd45dafbf5ae9e3e', 'QgWezU', NULL, NULL, '2027-01-01 06:24:34.037+00'),
	('01a2cfeb-e723-6146-0336-56fa8d9f245d', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e6fe-3831-6c7b-ac48bade0c72', NULL, '\x014dde552a1b5f41998b3374226ca1b847d376967951e6489ba3885b4d8edaa4243d12cb9383f03676fd6f5aadd479c19a2647261d3783a72bc8298fdb8e9f734793f659405e7fd8e8cddbae7bd5936082f1687ec97a80b9c9bce331bb6ce5183d44ff2e912c38', 'whsec_e8ad39', '2027-01-02 06:24:34.05+00', NULL, '2027-01-01 06:24:33.572+00'),
	('01a2cfeb-e903-300c-9ebb-d5054f0e7727', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e6fe-3831-6c7b-ac48bade0c72', NULL, '\x014dde552a571dbe109209a2730c92234b9f49d390cc06e2807be71f5f60efcbd7e0d46c468977dd6db50674a193d14dada67806bb4974702335eb667bfcb7e68d0466352b4d419c6bd4855ecb7e742728c9d8532ec0af2539efd90993fd37f0cf302bc3cb39fa', 'whsec_69875d', NULL, NULL, '2027-01-01 06:24:34.051+00'),
	('01a2cfeb-e916-0404-4eff-5d967c4e403d', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', NULL, NULL, '\x014dde552a5ea5dd963a10e2d5639a4137bd79aca2bb9e6ee7fc2b60a6e7fdc972d32f809bd003487c53354e149079f10d3ced52dc9c7d111bff3a4c21ee49ad4bc95a79aad16d099e83bda41f35427ee92110d22b9a981ea20d91a752273a241ccab78b3a8bcd14a7d6a0f33c5d93535b80c2488dac27', 'bUyj1T', NULL, NULL, '2027-01-01 06:24:34.071+00'),
	('01a2cfeb-e92b-5442-c30c-df65356cb794', '01a2cfeb-e929-4a5f-3724-e51be94ae3f0', NULL, NULL, '\x014dde552ad7373481e335a2973cdea111b32814033936a52288c89559e5c97179d9c805ee522af7737bdbc6c8162d07a422533c267bd35b101664972799fbe50cfc177d0de61a82aca39c69491b374913d50618ec8ad739986217983b3a7cc90f549ec655654ea3eb595061bc5bd2c5ce1a18763818e6', 'kEkpj0', NULL, NULL, '2027-01-01 06:24:34.091+00'),
	('01a2cfeb-e943-0a0f-c0eb-0997e1a0f94f', '01a2cfeb-e929-4a5f-3724-e51be94ae3f0', '01a2cfeb-e934-14ab-15e7-4bb857720fea', NULL, '\x014dde552abd33d4355e67b411dd2ef17fc11034d0531beeeb95a9e3475a7edabd598c498068f3db4cfecf41fc9b5b18b991a179d4a4b80f633fcdb36af5c7c174228ca8e980ff58fc88ef602567edd7aba8b8', 'whsec_xTAZ16', NULL, NULL, '2027-01-01 06:24:34.115+00'),
	('01a2cfeb-f1ac-47e6-ad47-731433e5339b', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e7c6-35fd-dee1-249bc3244bfa', NULL, '\x014dde552afb38e3b002ed582def238b476dae114f7cc5042e28784f245c7092a4aebbe078e4acfd9961a9f6889e7b4a65ddf96284f0db162774dc9cb639c69098755c44ed7fb80c21b6256be356b41a846735', 'whsec_V3SPlI', NULL, NULL, '2027-01-01 06:24:36.268+00');

INSERT INTO hookwright.source_duplicate_key VALUES
	('01a2cfeb-e8b3-27a7-25bc-b494bb96e3c1', '\x72f1e703251fa57f8324cba88c4f7b009508daae368aa72e14651056588c24e7', '2027-01-31 06:24:34.324614+00'),
	('01a2cfeb-e89e-1144-8361-a4185ce624cc', '\x72f1e703251fa57f8324cba88c4f7b009508daae368aa72e14651056588c24e7', '2027-01-31 06:24:34.324747+00'),
	('01a2cfeb-e890-4b95-5216-eb3539431508', '\xb855903e1c4153440403fefc843a7179b9ca9dea9c21dabcf028a540a34d7f58', '2027-01-31 06:24:34.324787+00'),
	('01a2cfeb-e87d-6afc-1812-1a052bdfe109', '\xa6dbbacfd3623c7a4878ed43db7298b9801c78679465494e1ca0757b21dcd8f3', '2027-01-31 06:24:34.310217+00'),
	('01a2cfeb-e8a9-264a-6f14-754c1c1c2a08', '\x72f1e703251fa57f8324cba88c4f7b009508daae368aa72e14651056588c24e7', '2027-01-31 06:24:34.338429+00'),
	('01a2cfeb-e8c2-746c-bc68-0582cc7b3ce8', '\x72f1e703251fa57f8324cba88c4f7b009508daae368aa72e14651056588c24e7', '2027-01-31 06:24:34.383267+00');

INSERT INTO hookwright.source_nonce VALUES
	('01a2cfeb-e8c2-746c-bc68-0582cc7b3ce8', '\x724a0c3407f36c9fd405cefb5adf97717d6820418ad69f93438a8614f128c552', '2027-01-01 06:34:34.373915+00');

INSERT INTO hookwright.source_request VALUES
	('01a2cfeb-ea24-1e95-8a66-1cf61b68d1ef', '01a2cfeb-e8b3-27a7-25bc-b494bb96e3c1', true, 'published', '127.0.0.1', '2027-01-01 06:24:00+00', 1, 1, 0, '{01a2cfeb-ea17-2631-7951-07eb687edb57}', '2027-01-01 06:24:34.369924+00'),
	('01a2cfeb-ea4f-092a-0f50-565f5d504329', '01a2cfeb-e87d-6afc-1812-1a052bdfe109', true, 'published', '127.0.0.1', '2027-01-01 06:24:00+00', 1, 1, 0, '{01a2cfeb-ea1d-6155-4f86-07099960b157}', '2027-01-01 06:24:34.383675+00'),
	('01a2cfeb-ea4f-092c-eca5-b59b8049ca73', '01a2cfeb-e890-4b95-5216-eb3539431508', true, 'published', '127.0.0.1', '2027-01-01 06:24:00+00', 1, 1, 0, '{01a2cfeb-ea19-6113-42d8-5e3fbc0d834a}', '2027-01-01 06:24:34.383675+00'),
	('01a2cfeb-ea4f-092b-2210-913f29e5b24c', '01a2cfeb-e89e-1144-8361-a4185ce624cc', true, 'published', '127.0.0.1', '2027-01-01 06:24:00+00', 1, 1, 0, '{01a2cfeb-ea19-6112-a2d0-46cc86e31ab3}', '2027-01-01 06:24:34.383675+00'),
	('01a2cfeb-ea4f-092d-8968-64901716781e', '01a2cfeb-e8a9-264a-6f14-754c1c1c2a08', true, 'published', '127.0.0.1', '2027-01-01 06:24:00+00', 1, 1, 0, '{01a2cfeb-ea2a-4987-7d89-e56f4deaf642}', '2027-01-01 06:24:34.383675+00'),
	('01a2cfeb-ea65-36ae-e516-e5d7cbf2db2c', '01a2cfeb-e8c2-746c-bc68-0582cc7b3ce8', true, 'published', '127.0.0.1', '2027-01-01 06:24:00+00', 1, 1, 0, '{01a2cfeb-ea52-43d9-187a-aa60ebb34942}', '2027-01-01 06:24:34.406088+00'),
	('01a2cfeb-ea76-14ef-b301-159490ee9a4b', '01a2cfeb-e8a9-264a-6f14-754c1c1c2a08', false, 'missing_signature', '127.0.0.1', '2027-01-01 06:24:00+00', 1, 0, 0, '{}', '2027-01-01 06:24:34.422501+00');

INSERT INTO hookwright.tenant VALUES
	('01a2cfeb-e929-4a5f-3724-e51be94ae3f0', 'ten_00000000000000000000000000', 'ten_00000000000000000000000000', 'Hookwright', 'standard', '2026-09-01', 1, '2027-01-01 06:24:34.09+00'),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'acme', 'Acme Robotics', 'Acme', 'callback', '2026-09-01', 22, '2027-01-01 06:24:31.411+00');

INSERT INTO hookwright.tenant_auth_config VALUES
	('01a2cfeb-e5e3-67e4-ce34-579775e3a93a', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'header', 'API_KEY', '{"in": "HEADER", "name": "X-Key", "prefix": "Token "}', NULL, '\x014dde552afaf1dd48c8cf9909d20bc275d467629eb3eccd3ea471688c1b5265a5daae1b2227a049203a23cc7f21a11bac8f9340f59777afbc7c5744', '••••', '2027-01-01 06:24:33.256+00', NULL, '2027-01-01 06:24:33.256+00'),
	('01a2cfeb-e607-6d1a-46f0-577e0b0d93ae', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'query', 'API_KEY', '{"in": "QUERY", "name": "key"}', NULL, '\x014dde552a75f6bab6b0d589fc42724b1a958681ea19630b28bacd9290f511f5083d99d7ad4081ad0c53e9ba4b61bbee12526e188497e2e337a019', '••••', '2027-01-01 06:24:33.289+00', NULL, '2027-01-01 06:24:33.289+00'),
	('01a2cfeb-e61b-6a37-f7a8-21e6f97ad067', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'basic', 'BASIC', NULL, NULL, '\x014dde552a5c412a765c8b234c981b655a3661d2a7983118db77ea71cf1e02f5d2150200a37f25cd99224f0ddcf46281ab011b81b953f0f7709cb53d1be3ad6973d71e4d052a76003ecfa696f1e059bd8939499eb5ab3cfd', 'jü••••:••••', '2027-01-01 06:24:33.31+00', NULL, '2027-01-01 06:24:33.31+00'),
	('01a2cfeb-e635-6a2f-e41e-8187f24515e1', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'hex', 'HMAC', '{"in": "HEADER", "name": "X-Hex"}', 'hex', '\x014dde552a33ff7b15f8e4a319cd6e3b72526371768c70ce6a9cf07a389e49e3d8953e074771c89b002684a3d4fe901ed0bc8157154e1446f9c5487adfa804', '••••-mac', '2027-01-01 06:24:33.336+00', NULL, '2027-01-01 06:24:33.336+00'),
	('01a2cfeb-e64c-0692-b62d-17f732b243c6', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'base64', 'HMAC', '{"in": "HEADER", "name": "X-B64"}', 'base64', '\x014dde552a20bc166a2a67707877b9b5b0f79ee4d5576b9f96756bb15ddb192d8cb3300be176152bc49afc7eb474287bfce6dfaf29c99916df8abd7502a2ea', '••••-mac', '2027-01-01 06:24:33.359+00', NULL, '2027-01-01 06:24:33.359+00');

INSERT INTO hookwright.tenant_member VALUES
	('01a2cfeb-debd-5925-ee3f-be5e099377f9', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-de80-7f3a-d45a-3a4945f01356', 'OWNER', '2027-01-01 06:24:31.422+00'),
	('01a2cfeb-e5cf-2fd6-11b3-ed9b70f9ce52', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e596-73e8-813d-d36ccc195734', 'VIEWER', '2027-01-01 06:24:33.231+00');

INSERT INTO hookwright.tenant_webhook VALUES
	('01a2cfeb-e665-42f9-1e19-2fc652dc6881', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'standard', '', 'https://127.0.0.1:33393/standard/T0kenInThePath9xK93m?own=1', '{Order.*}', DEFAULT, 'standard', 'Acme', 'ENABLED', NULL, NULL, '{X-Fixed}', '\x014dde552af6f0c5c0297d3ba9c5802dec5f461ebe2cc080569b4450d2c668d11dc6c7514d8ada919ab953708205f1f418434470b08546dd5d3f8a867a6875a319ffc6', 15, 'STANDARD', NULL, '{}', 1048576, true, 16, NULL, false, '2027-01-01 06:24:33.41+00', '2027-01-01 06:24:33.41+00', NULL),
	('01a2cfeb-e6ae-3f06-f272-11454af2954c', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'plugin', '', 'https://127.0.0.1:33393/plugin/T0kenInThePath9xK93m?own=1', '{Order.*}', DEFAULT, 'plugin', 'Acme', 'ENABLED', NULL, NULL, '{}', NULL, 15, 'PLUGIN', NULL, '{}', 1048576, true, 16, NULL, false, '2027-01-01 06:24:33.468+00', '2027-01-01 06:24:33.468+00', NULL),
	('01a2cfeb-e6d8-7eb7-efe6-95d270e6fa0e', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'automation', '', 'https://127.0.0.1:33393/automation/T0kenInThePath9xK93m?own=1', '{Order.*}', DEFAULT, 'automation', 'Acme', 'ENABLED', NULL, NULL, '{}', NULL, 10, 'AUTOMATION', NULL, '{}', 1048576, true, 16, NULL, false, '2027-01-01 06:24:33.506+00', '2027-01-01 06:24:33.506+00', NULL),
	('01a2cfeb-e6fe-3831-6c7b-ac48bade0c72', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'callback', '', 'https://127.0.0.1:33393/callback/T0kenInThePath9xK93m?own=1', '{Order.*}', DEFAULT, 'callback', 'Acme', 'ENABLED', NULL, NULL, '{}', NULL, 10, 'CALLBACK', NULL, '{}', 1048576, false, 16, NULL, false, '2027-01-01 06:24:33.541+00', '2027-01-01 06:24:33.541+00', NULL),
	('01a2cfeb-e731-320b-26e3-123a7596a644', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'partner', '', 'https://127.0.0.1:33393/partner/T0kenInThePath9xK93m?own=1', '{Order.*}', DEFAULT, 'partner', 'Acme', 'ENABLED', NULL, NULL, '{}', NULL, 30, 'EXPONENTIAL_BACKOFF', 3, '{}', 1048576, true, 16, NULL, false, '2027-01-01 06:24:33.597+00', '2027-01-01 06:24:33.597+00', NULL),
	('01a2cfeb-e76b-6a16-ed89-88ed564ec813', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'retry-due', '', 'https://127.0.0.1:33393/retry-due/T0kenInThePath9xK93m?own=1', '{job.*}', DEFAULT, 'standard', 'Acme', 'ENABLED', NULL, NULL, '{}', NULL, 15, 'CUSTOM', NULL, '{90}', 1048576, true, 16, NULL, false, '2027-01-01 06:24:33.652+00', '2027-01-01 06:24:33.652+00', NULL),
	('01a2cfeb-e784-1db2-4137-efc49294c400', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'retry-later', '', 'https://127.0.0.1:33393/retry-later/T0kenInThePath9xK93m?own=1', '{job.*}', DEFAULT, 'standard', 'Acme', 'ENABLED', NULL, NULL, '{}', NULL, 15, 'CUSTOM', NULL, '{86400}', 1048576, true, 3, 50, false, '2027-01-01 06:24:33.682+00', '2027-01-01 06:24:33.682+00', NULL),
	('01a2cfeb-e7a7-22ac-56f0-2879786d755e', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'in-flight', '', 'https://127.0.0.1:33393/in-flight/T0kenInThePath9xK93m?own=1', '{job.*}', DEFAULT, 'standard', 'Acme', 'ENABLED', NULL, NULL, '{}', NULL, 60, 'CUSTOM', NULL, '{86400}', 1048576, true, 16, NULL, false, '2027-01-01 06:24:33.711+00', '2027-01-01 06:24:33.711+00', NULL),
	('01a2cfeb-e7c6-35fd-dee1-249bc3244bfa', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'dead', '', 'https://127.0.0.1:33393/dead/T0kenInThePath9xK93m?own=1', '{dead.*}', DEFAULT, 'standard', 'Acme', 'ENABLED', NULL, NULL, '{}', NULL, 15, 'CUSTOM', NULL, '{}', 1048576, true, 16, NULL, false, '2027-01-01 06:24:33.745+00', '2027-01-01 06:24:33.745+00', NULL),
	('01a2cfeb-e7f5-4737-5c5f-90fc56955fe2', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'disabled', '', 'https://127.0.0.1:33393/disabled/T0kenInThePath9xK93m?own=1', '{job.*}', DEFAULT, 'standard', 'Acme', 'DISABLED', NULL, NULL, '{}', NULL, 15, 'STANDARD', NULL, '{}', 1048576, true, 16, NULL, false, '2027-01-01 06:24:33.789+00', '2027-01-01 06:24:33.789+00', NULL),
	('01a2cfeb-e829-1bc0-f9c7-8cd4e2bdf649', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'paused', 'Zoë''s <b>', 'https://127.0.0.1:33393/paused/T0kenInThePath9xK93m?own=1', '{odd.*}', DEFAULT, 'standard', 'Acme', 'PAUSED', NULL, NULL, '{}', NULL, 15, 'STANDARD', NULL, '{}', 1048576, true, 16, NULL, true, '2027-01-01 06:24:33.843+00', '2027-01-01 06:24:33.843+00', NULL),
	('01a2cfeb-e843-58ce-91b9-4d00d792c5f5', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'payloads', '', 'https://127.0.0.1:33393/payloads/T0kenInThePath9xK93m?own=1', '{odd.*,report.ready,hookwright.webhook.disabled}', DEFAULT, 'callback', 'Acme', 'ENABLED', NULL, NULL, '{}', NULL, 10, 'CALLBACK', NULL, '{}', 1048576, false, 16, NULL, false, '2027-01-01 06:24:33.864+00', '2027-01-01 06:24:33.864+00', NULL),
	('01a2cfeb-e854-5d18-2e33-54f338fc9179', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'inbox', '', NULL, '{odd.*}', DEFAULT, 'standard', 'Acme', 'ENABLED', NULL, NULL, '{}', NULL, 15, 'STANDARD', NULL, '{}', 1048576, true, 16, NULL, false, '2027-01-01 06:24:33.885+00', '2027-01-01 06:24:33.885+00', NULL),
	('01a2cfeb-e934-14ab-15e7-4bb857720fea', '01a2cfeb-e929-4a5f-3724-e51be94ae3f0', 'hook-q1bq43za', '', 'https://127.0.0.1:33393/other-tenant/T0kenInThePath9xK93m?own=1', '{*}', DEFAULT, 'standard', 'Hookwright', 'ENABLED', NULL, NULL, '{}', NULL, 15, 'STANDARD', NULL, '{}', 1048576, true, 16, NULL, false, '2027-01-01 06:24:34.109+00', '2027-01-01 06:24:34.109+00', NULL),
	('01a2cfeb-e7e0-5068-cb3b-44b4d6813367', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'gone', '', 'https://127.0.0.1:33393/gone/T0kenInThePath9xK93m?own=1', '{job.*}', DEFAULT, 'standard', 'Acme', 'DISABLED', 'The receiver answered 410, which asks for no more requests.', NULL, '{}', NULL, 15, 'STANDARD', NULL, '{}', 1048576, true, 16, NULL, false, '2027-01-01 06:24:33.765+00', '2027-01-01 06:24:35.984218+00', NULL),
	('01a2cfeb-e80d-29e0-cc4f-18857484fb28', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'deleted', '', 'https://127.0.0.1:33393/deleted/T0kenInThePath9xK93m?own=1', '{job.*}', DEFAULT, 'standard', 'Acme', 'DISABLED', NULL, NULL, '{}', NULL, 15, 'CUSTOM', NULL, '{}', 1048576, false, 16, NULL, false, '2027-01-01 06:24:33.811+00', '2027-01-01 06:24:36.244+00', '2027-01-01 06:24:36.242+00');

INSERT INTO hookwright.test_inbox VALUES
	('01a2cfeb-e854-5d18-2e33-54f338fc9179', 'RJXiB7n_ch7YxB85Bkx2SRGrJP0ivkLY', 200);

INSERT INTO hookwright.test_inbox_request VALUES
	('01a2cfeb-effb-2f38-b1fb-2c901fd5be5c', '01a2cfeb-e854-5d18-2e33-54f338fc9179', '\x014dde552a0623b0aab0e97878429de8bc9fc21ba41fb40f3b2057bfdc4e7e8975ece206af36d0f562b76d719a4b0aec2038d892c627c653a444dc2a016a2b5169f0a3267d4e8d223c1875c967d1f0fd649b9f359d8769e8bc3d32b6036d2d405f5b647b001d6dda694761cbf19e030d743fecb1a52971e2899fbfb0171c15fe1860b7abf234a457a22c07251150dd30d20ef5904f877d22ca01b37076f35d52059358abfb18b8504003493cc65ed4704b86f00a9f5945c81484efe272746f86ff634110f53e83e2dc8bc87ed3c6480edb02c6854cd386a3079936090f6349eb8b954893cd706d992cb7d476e243e0247520767855a4fa694ca9eb7605686461af65f30fc2100a456c56eb66fe72585aea335492118ba9e13e78e18cc088c524d1322ed585130a2becf89623fccb35ee13c4f19a13d31ea067c72c7bb24cee3a7ad5c6', '\x014dde552a0dcadba26addad5f53c81bbec360608604f515d3884a543ddda67841bcc390e245e6482941c4bec3f9b7232e1afb56dd7c2695380de0ae8a24ef5202fe612266bc238c8e7e3ca7c60ee3123445ca8b2198ba2d0bcb31b119bac53ed96b1d7cc27f50728b4a31685ce81d1e4b29780a776daff188085f882c2a450ca185b023fd2c40233b215662044b48bb5a74dc521a2729bb304ff296fa34818f90a7d385b711cf8d461e8db3ebe98b2bf5f2c071af300ce20b5aad53b09ead91d1ece359983341c1ebe853d560a332d59c7d8de1d0e98c9eb830ab61e95c46a4d58aa57cd96c792195be8f83caa260adfe1ab9faad382fdf0e02b034b076596e0202fe5faa48b4d4eb', '\x014dde552acba7d8739dc7f4450e6585dd90e46fa89d35af99ebbf37bf28f6a07580eb7075775687b0378a1a88d0488122c7ebd41174e96e258b9ad6d9804880906972bc4aa8cd63f93765d47dd76a8ec16ad26496ccd90d81bf76ec31fca0110f5734ababa444fcd49cdbdf5850e80b40b3ba683ff8c107625e0b4f8094748c3f02aee8e5bcf0345ed3828e0e11ea6845a515c3c7fa417e194df1d39f5e887030574358eafdeb27da729955234020960a2260b2a290b0da66b5d69399294201b30e7978b5d0dc4bb56c1f269ee3', 173, true, 'valid', 200, '2027-01-01 06:24:35.847+00'),
	('01a2cfeb-f010-4e6a-9ac0-0475dd1e9a17', '01a2cfeb-e854-5d18-2e33-54f338fc9179', '\x014dde552abc99a651e67f31e78f884bf20eea51d4487bf79d1ff4dac04f0397abbde96817cfab857e5341dab3f8631058912385073dc5a945501aaf20923817d51b47253c09d45e9f0bba33c1a150a2f6e762eb488b33a250126064a0718d16f61b77097ff06c3b4a7ba02988260b1d355d45452ceed506702db097bd4f2995848f7a5b777419665455cd4bc0ac064e23ecdef19576beddc759d29726c80655e3792e8887a3397b5af1ccf0cb434e46a6ad21a10529d47f3056974c862bad8f8d67a43860bd50412f03f671c3eff008c3e3261e849d6fce12090a05095f6611ccca1d57aaee5ea28885ec4176133bfa8005b23263ca976b7f2af49cf9c5b8b2875737c87e72420cf0183bef294e6658143b6b66e1330ab45419f1166e5e854892947571849a2b8cc4e3f1dfef0697f7d8371dc132b9e04ef87736bfdcd569e8831305', '\x014dde552ad4fe137d0d4a9e9fe482cef7791261d54805ce52fb7ffc8f796f800fabc702e75552ca6d8b2fe9482a71ed47ac4a599d00c040490c1882efc3e80a0a929e56bd1246f64391f7da7543af04f821352bbe47c72f68b87a3eac5e1d26c7b9424ee111ecf286b1153e2afd1cd092ffd9737d0bc542975bb6cd0ded58846607bf313e5bb334d655394d3f2cd27e64e2b4aa21431f0b9ba08c8f61c20ba6b23fd1d3eac0f5ac3b6d39f840145300c99ce8406f157e9db8f6a3addc90e58ca25da081eab8034f48f1f81af250342eb0d035d8f2586de67dea0a4563a2b6bf448703bbc82df7aaeb0d4bc4056e84849d82c92e75b4a1e93a8a3ae965de8e7243bbd60a4f610905a36818f46ca78c711a83e807e0', '\x014dde552aa2f8c958b3811981c75a7414b33b6969a861b23af32a26abc9621fd4513a8a5894abbae3e6bb0ee0b2fc27f5d88ac800bfe2c4a092ca32f4b50fe55b213202d6c237068b5afce0e244463f458c2f3809c708f7bb85e94f1ca1ec939649ffd58ce3ca9aa63836ca2f35bec4b414b57679db0eebfc415386613935095defc2f9021121851ffe586e81018b7ccb94d48d9e2e5ca5866d46337f086e876bf985929ca37270f5e01004bae9094d10e881f439f8eb274fe9651ad7dcf39ced50c5fe9e066c9c2613105af55078480b2161637c0fb363', 183, true, 'valid', 200, '2027-01-01 06:24:35.866+00'),
	('01a2cfeb-f025-7fea-ec09-419794046e7f', '01a2cfeb-e854-5d18-2e33-54f338fc9179', '\x014dde552a8d071a89c2ab8f72c282f196093eb36373617ba4e9e5212df99c6defc67a5167ff0ace24ca238b07d937235532f2050c19cd2d0d01862af0b52ff770650fcaf0af050e15acc7a1b5f93d0195c6138d4b0505bba7625f581c00f2dd9a9744304dcceebfb682eeadcd8575c7aad0b1e52752f49ce8e2f25436ddf6242cfd14e324842b1796e540cfdc23674e341563a86a14a806bb835be5116eb68c429c14b9417b2a0271fd13f67a7501b2a57c53e986a8540aa6db62a17b3944e363072b72217c739100d676ec0cbdb0f094b52fe339fd581a33ca7464613e6c74bfdb3018771cb2dbc9824bab308a12fce138901945c5a691e6d6cc99fbdb228ad1660d5ce4b32e3718fa3e7bab475abe607f28d82a668cfebb89099c3c0aca8d73657bb198c7a12f5668a85f0f1f5ae55923e070be583ff46d7626e28eeb24f507aea9', '\x014dde552aebae9f7a7c0055a5192cd5952e9abb8335b9245a0814c72429d87c0cb51b2d15f6bf40fd761e303abf258623fd6cfdf1c987baab8d4e25ecddb38d67c66554d36ce206dbe863d3504c20453b4c509b2f17cf75ab592b5973a151172818bd13165be496cf38615d9d8bbd8234a9d0e15b4a774465dbaff778d5b5de76a69cbe6dc10f123c4b9816156c33bf68c2934afe38a339c1b95678ddaa630bfaa17df83bbeddaa7f4241a3ccc28380516bc1ec05f34ffc46875a3f18464a0df5edfbdaf9', '\x014dde552a1ed28f0cd2cca8425b1304c7d5fc89e1eccc57ecd119bdb72390e0a753d70dc5d88be1273f9ca6918a6641132bcfb7921fbc52957309cc5e9d453503b0ce141308ec084e392f12509fb42c8d98dd676ccdeee89c444c79b77c343e2807f0b5da0529b58d4eff2718506d863708e557078fcf8eb5bd325cff4e535d7517fd6e3eaf439ef232541dcc5ba45cd96c5652fc79a527ad6d', 121, true, 'valid', 200, '2027-01-01 06:24:35.881+00'),
	('01a2cfeb-f039-21aa-c03d-c3ba2a707b07', '01a2cfeb-e854-5d18-2e33-54f338fc9179', '\x014dde552a591b353718c350ada540697675556168d8cca3753eef7a5873cda9cf67035b3da05a51b41becb8e90ae3ef3f5929435028c65b8e48bd42d49db78f1f7bcfc355e246f3c451484c6527157c84d8c5e0afa8a496f1edc7f4fb8898294f2388535c625212aa1a07a8a2066fac1a6b2b4c15813fad414fbb99b3c3f83ef180f96068d31dde4aee7f0eb72ea8d0d2f9b87991140045f21e013e568d042994aa682c8dbacbe6a1228d9d5c41092f8dc436c465ef98c12842500744970b7a01ea1728cb6b360bc4b422ee636ab436b67b6d06542e90be338923607aef2bd1dff904e9e55cbabe1dee46b41c52061d6758639de93adfc46092c597f93edb0dc79dca9f67740e41cca0fa0873cc0bcdb1d697e5d4792ed1e76e05f923c8ef2db393976e0eb2c629fd0b5c9218409b8b07a701a68112e2c65799e8eab6d5107a24d554', '\x014dde552af9f3fb49a4ae30f49312b8ff5773477b225cea9b68bb1f05475ce296f288770975f53d9f4c6a33db066a4f712af7d03c7ffd27a5ed5202cf94512fe4321ffa83a6d10cd5d96a50ed8c1bc109df3e21a4a60f9e0a8cdaed1d13dcd7fcb66d987dbecc135e4bef95f02aa171c43aca7150e1d09bd28d8a2de74490812d53156fac363507fbe849954bc5b69ce6b168c0a258c90d11583e43da836ea7f3deacb4daabbf83c8058ed7de0c0923ebf6dad5a8', '\x014dde552a8de88c54938f560a4755b4838db3a9411de8b40db897c14710861b11b11046daaec59a68a2825c32dd5d91fc88bbca34e80f285f412d95c11e7d718d2b8db3ab1ad0e12ce6bf721bfbf7a488842954bc5581fe12a92850f6da3c64add4cbb2c9b8a11246b2c9a42733328f42b2b0d9f36d3c0c6389a63664790e10227b08d8372e8a8262458050d6ae328e', 111, true, 'valid', 200, '2027-01-01 06:24:35.902+00');

INSERT INTO hookwright.webhook_auth_config VALUES
	('01a2cfeb-e665-42f9-1e19-2fc652dc6881', '01a2cfeb-e5e3-67e4-ce34-579775e3a93a', 0),
	('01a2cfeb-e6d8-7eb7-efe6-95d270e6fa0e', '01a2cfeb-e61b-6a37-f7a8-21e6f97ad067', 0),
	('01a2cfeb-e6fe-3831-6c7b-ac48bade0c72', '01a2cfeb-e607-6d1a-46f0-577e0b0d93ae', 0),
	('01a2cfeb-e731-320b-26e3-123a7596a644', '01a2cfeb-e635-6a2f-e41e-8187f24515e1', 0),
	('01a2cfeb-e731-320b-26e3-123a7596a644', '01a2cfeb-e64c-0692-b62d-17f732b243c6', 1);

INSERT INTO hookwright.webhook_delivery VALUES
	('01a2cfeb-e985-45db-bd11-3c2350f3233d', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e829-1bc0-f9c7-8cd4e2bdf649', '01a2cfeb-e985-45db-fcd5-f82f1f2ec2a5', 'odd.payload', 0, 6, 0, 0, '2027-01-01 06:24:34.182027+00', NULL, NULL, NULL, NULL, NULL, '2027-01-01 06:24:34.181+00'),
	('01a2cfeb-e99c-144b-99c7-21558969da63', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e829-1bc0-f9c7-8cd4e2bdf649', '01a2cfeb-e99c-144b-c087-b3ac9e20cdf3', 'odd.payload', 0, 9, 0, 0, '2027-01-01 06:24:34.204979+00', NULL, NULL, NULL, NULL, NULL, '2027-01-01 06:24:34.204+00'),
	('01a2cfeb-e9b2-61a7-b5de-0df27bd3068b', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e829-1bc0-f9c7-8cd4e2bdf649', '01a2cfeb-e9b2-61a7-4011-17ca1fdea93d', 'odd.payload', 0, 12, 0, 0, '2027-01-01 06:24:34.226826+00', NULL, NULL, NULL, NULL, NULL, '2027-01-01 06:24:34.226+00'),
	('01a2cfeb-e9c6-5514-a265-c43ccc2ceec2', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e829-1bc0-f9c7-8cd4e2bdf649', '01a2cfeb-e9c6-5514-1ab7-b0dae4d26a2e', 'odd.payload', 0, 15, 0, 0, '2027-01-01 06:24:34.246726+00', NULL, NULL, NULL, NULL, NULL, '2027-01-01 06:24:34.246+00'),
	('01a2cfeb-e9d9-34a5-a2ec-f896c7bd8d60', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e7f5-4737-5c5f-90fc56955fe2', '01a2cfeb-e9d9-34a5-c786-d466f0000602', 'job.done', 3, 27, 0, 0, NULL, NULL, 'endpoint_unavailable', NULL, NULL, '2027-01-01 06:24:35.741646+00', '2027-01-01 06:24:34.265+00'),
	('01a2cfeb-e95e-7174-938a-1ef690cacbdd', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e731-320b-26e3-123a7596a644', '01a2cfeb-e95e-7174-e396-96c6b73c4652', 'order.paid', 2, 5, 1, 0, NULL, 200, NULL, 101, '2027-01-01 06:24:35.766+00', '2027-01-01 06:24:35.933441+00', '2027-01-01 06:24:34.142+00'),
	('01a2cfeb-e985-45db-9a7f-91c931d2a8be', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e854-5d18-2e33-54f338fc9179', '01a2cfeb-e985-45db-fcd5-f82f1f2ec2a5', 'odd.payload', 2, 8, 1, 0, NULL, 200, NULL, 152, '2027-01-01 06:24:35.767+00', '2027-01-01 06:24:35.984218+00', '2027-01-01 06:24:34.181+00'),
	('01a2cfeb-e99c-144b-8da2-2732b96b0138', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e854-5d18-2e33-54f338fc9179', '01a2cfeb-e99c-144b-c087-b3ac9e20cdf3', 'odd.payload', 2, 11, 1, 0, NULL, 200, NULL, 146, '2027-01-01 06:24:35.768+00', '2027-01-01 06:24:35.984218+00', '2027-01-01 06:24:34.204+00'),
	('01a2cfeb-e9b2-61a7-81fc-fd44cfdd1a40', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e854-5d18-2e33-54f338fc9179', '01a2cfeb-e9b2-61a7-4011-17ca1fdea93d', 'odd.payload', 2, 14, 1, 0, NULL, 200, NULL, 104, '2027-01-01 06:24:35.768+00', '2027-01-01 06:24:35.984218+00', '2027-01-01 06:24:34.226+00'),
	('01a2cfeb-e9c6-5514-b8fd-95505c43a213', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e854-5d18-2e33-54f338fc9179', '01a2cfeb-e9c6-5514-1ab7-b0dae4d26a2e', 'odd.payload', 2, 17, 1, 0, NULL, 200, NULL, 81, '2027-01-01 06:24:35.768+00', '2027-01-01 06:24:35.984218+00', '2027-01-01 06:24:34.246+00'),
	('01a2cfeb-e9d9-34a0-b4a3-52389edd4db0', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e843-58ce-91b9-4d00d792c5f5', '01a2cfeb-e9d9-34a0-d2b8-341ef1d12c19', 'report.ready', 2, 18, 1, 0, NULL, 200, NULL, 24, '2027-01-01 06:24:35.878+00', '2027-01-01 06:24:35.984218+00', '2027-01-01 06:24:34.265+00'),
	('01a2cfeb-e9d9-34a5-a52d-1a7ea76874d6', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e76b-6a16-ed89-88ed564ec813', '01a2cfeb-e9d9-34a5-c786-d466f0000602', 'job.done', 1, 23, 1, 0, '2027-01-01 06:26:05.984218+00', 503, 'http_503', 119, '2027-01-01 06:24:35.767+00', NULL, '2027-01-01 06:24:34.265+00'),
	('01a2cfeb-e9d9-34a5-8ac4-f91cb8115ee7', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e7e0-5068-cb3b-44b4d6813367', '01a2cfeb-e9d9-34a5-c786-d466f0000602', 'job.done', 3, 26, 1, 0, NULL, 410, 'http_410', 58, '2027-01-01 06:24:35.767+00', '2027-01-01 06:24:35.984218+00', '2027-01-01 06:24:34.265+00'),
	('01a2cfeb-e9d9-34a5-9a77-03a2365df42a', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e80d-29e0-cc4f-18857484fb28', '01a2cfeb-e9d9-34a5-c786-d466f0000602', 'job.done', 3, 28, 1, 0, NULL, 404, 'http_404', 81, '2027-01-01 06:24:35.767+00', '2027-01-01 06:24:35.984218+00', '2027-01-01 06:24:34.265+00'),
	('01a2cfeb-e95e-7174-87d9-1f9953f6a278', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e665-42f9-1e19-2fc652dc6881', '01a2cfeb-e95e-7174-e396-96c6b73c4652', 'order.paid', 2, 1, 1, 0, NULL, 200, NULL, 54, '2027-01-01 06:24:35.77+00', '2027-01-01 06:24:36.102791+00', '2027-01-01 06:24:34.142+00'),
	('01a2cfeb-e95e-7174-a427-2c1dced4b0c9', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e6ae-3f06-f272-11454af2954c', '01a2cfeb-e95e-7174-e396-96c6b73c4652', 'order.paid', 2, 2, 1, 0, NULL, 200, NULL, 49, '2027-01-01 06:24:36.044+00', '2027-01-01 06:24:36.102791+00', '2027-01-01 06:24:34.142+00'),
	('01a2cfeb-e985-45db-8e4a-493bd0cd791f', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e843-58ce-91b9-4d00d792c5f5', '01a2cfeb-e985-45db-fcd5-f82f1f2ec2a5', 'odd.payload', 2, 7, 1, 0, NULL, 200, NULL, 51, '2027-01-01 06:24:35.77+00', '2027-01-01 06:24:36.102791+00', '2027-01-01 06:24:34.181+00'),
	('01a2cfeb-e99c-144b-b0ff-09a27a2aa53c', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e843-58ce-91b9-4d00d792c5f5', '01a2cfeb-e99c-144b-c087-b3ac9e20cdf3', 'odd.payload', 2, 10, 1, 0, NULL, 200, NULL, 51, '2027-01-01 06:24:35.77+00', '2027-01-01 06:24:36.102791+00', '2027-01-01 06:24:34.204+00'),
	('01a2cfeb-e9b2-61a7-9f39-5e75cda99c56', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e843-58ce-91b9-4d00d792c5f5', '01a2cfeb-e9b2-61a7-4011-17ca1fdea93d', 'odd.payload', 2, 13, 1, 0, NULL, 200, NULL, 79, '2027-01-01 06:24:35.77+00', '2027-01-01 06:24:36.102791+00', '2027-01-01 06:24:34.226+00'),
	('01a2cfeb-e9c6-5514-ba26-b133692435f8', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e843-58ce-91b9-4d00d792c5f5', '01a2cfeb-e9c6-5514-1ab7-b0dae4d26a2e', 'odd.payload', 2, 16, 1, 0, NULL, 200, NULL, 59, '2027-01-01 06:24:35.77+00', '2027-01-01 06:24:36.102791+00', '2027-01-01 06:24:34.246+00'),
	('01a2cfeb-e9d9-34a1-bc68-9ebec935cdb3', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e7c6-35fd-dee1-249bc3244bfa', '01a2cfeb-e9d9-34a1-da89-467f54f28663', 'dead.kept', 3, 19, 1, 0, NULL, 503, 'http_503', 38, '2027-01-01 06:24:35.77+00', '2027-01-01 06:24:36.102791+00', '2027-01-01 06:24:34.265+00'),
	('01a2cfeb-e95e-7174-8f61-ff13ef228486', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e6d8-7eb7-efe6-95d270e6fa0e', '01a2cfeb-e95e-7174-e396-96c6b73c4652', 'order.paid', 2, 3, 1, 0, NULL, 200, NULL, 9, '2027-01-01 06:24:35.773+00', '2027-01-01 06:24:36.134913+00', '2027-01-01 06:24:34.142+00'),
	('01a2cfeb-e95e-7174-8030-75d2f5c9c8fb', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e6fe-3831-6c7b-ac48bade0c72', '01a2cfeb-e95e-7174-e396-96c6b73c4652', 'order.paid', 2, 4, 1, 0, NULL, 200, NULL, 26, '2027-01-01 06:24:35.773+00', '2027-01-01 06:24:36.134913+00', '2027-01-01 06:24:34.142+00'),
	('01a2cfeb-e9d9-34a3-8187-dc77e17a0653', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e7c6-35fd-dee1-249bc3244bfa', '01a2cfeb-e9d9-34a3-bcb0-330edb8860ca', 'dead.replaying', 3, 21, 1, 0, NULL, 503, 'http_503', 22, '2027-01-01 06:24:35.77+00', '2027-01-01 06:24:36.134913+00', '2027-01-01 06:24:34.265+00'),
	('01a2cfeb-e9d9-34a4-8582-098479bbea4c', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e7c6-35fd-dee1-249bc3244bfa', '01a2cfeb-e9d9-34a4-0961-9dca535d0190', 'dead.replaying', 3, 22, 1, 0, NULL, 503, 'http_503', 22, '2027-01-01 06:24:35.77+00', '2027-01-01 06:24:36.134913+00', '2027-01-01 06:24:34.265+00'),
	('01a2cfeb-e9d9-34a5-abc6-f402cdf4548e', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e784-1db2-4137-efc49294c400', '01a2cfeb-e9d9-34a5-c786-d466f0000602', 'job.done', 1, 24, 1, 0, '2027-01-02 06:24:36.134913+00', 500, 'http_500', 24, '2027-01-01 06:24:35.773+00', NULL, '2027-01-01 06:24:34.265+00'),
	('01a2cfeb-f0ba-130e-a5c4-9eb12ac0783f', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e843-58ce-91b9-4d00d792c5f5', '01a2cfeb-f0ba-130e-36d6-522d8c1dfd39', 'hookwright.webhook.disabled', 2, 29, 1, 0, NULL, 200, NULL, 3, '2027-01-01 06:24:36.156+00', '2027-01-01 06:24:36.161669+00', '2027-01-01 06:24:36.026+00'),
	('01a2cfeb-e9d9-34a2-9c00-e760578dead6', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e7c6-35fd-dee1-249bc3244bfa', '01a2cfeb-e9d9-34a2-042b-7ec506202fd7', 'dead.replayed', 2, 30, 2, 1, NULL, 200, NULL, 5, '2027-01-01 06:24:37.574+00', '2027-01-01 06:24:37.581899+00', '2027-01-01 06:24:34.265+00'),
	('01a2cfeb-e9d9-34a5-b81d-fd8d5d16003f', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e7a7-22ac-56f0-2879786d755e', '01a2cfeb-e9d9-34a5-c786-d466f0000602', 'job.done', 4, 25, 1, 0, '2027-01-01 06:24:37.779464+00', 500, 'http_500', 56, '2027-01-01 06:24:35.769+00', NULL, '2027-01-01 06:24:34.265+00'),
	('01a2cfeb-fcea-3ffc-8312-b33388bc34ce', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e665-42f9-1e19-2fc652dc6881', '01a2cfeb-fcea-3ffc-b0af-1f6c364b7a4b', 'order.unsent', 0, 31, 0, 0, '2027-01-01 06:24:39.146382+00', NULL, NULL, NULL, NULL, NULL, '2027-01-01 06:24:39.146+00'),
	('01a2cfeb-fcea-3ffc-99e7-1d888b3eafce', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e6ae-3f06-f272-11454af2954c', '01a2cfeb-fcea-3ffc-b0af-1f6c364b7a4b', 'order.unsent', 0, 32, 0, 0, '2027-01-01 06:24:39.146382+00', NULL, NULL, NULL, NULL, NULL, '2027-01-01 06:24:39.146+00'),
	('01a2cfeb-fcea-3ffc-b1af-d2a912b297ab', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e6d8-7eb7-efe6-95d270e6fa0e', '01a2cfeb-fcea-3ffc-b0af-1f6c364b7a4b', 'order.unsent', 0, 33, 0, 0, '2027-01-01 06:24:39.146382+00', NULL, NULL, NULL, NULL, NULL, '2027-01-01 06:24:39.146+00'),
	('01a2cfeb-fcea-3ffc-87fb-1247a70a8aba', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e6fe-3831-6c7b-ac48bade0c72', '01a2cfeb-fcea-3ffc-b0af-1f6c364b7a4b', 'order.unsent', 0, 34, 0, 0, '2027-01-01 06:24:39.146382+00', NULL, NULL, NULL, NULL, NULL, '2027-01-01 06:24:39.146+00'),
	('01a2cfeb-fcea-3ffc-9bd7-96f38a03d366', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e731-320b-26e3-123a7596a644', '01a2cfeb-fcea-3ffc-b0af-1f6c364b7a4b', 'order.unsent', 0, 35, 0, 0, '2027-01-01 06:24:39.146382+00', NULL, NULL, NULL, NULL, NULL, '2027-01-01 06:24:39.146+00'),
	('01a2cfeb-fcf2-026f-95b4-336db164e2dc', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e665-42f9-1e19-2fc652dc6881', '01a2cfeb-fcf2-026f-89cc-bb5a0212686a', 'order.committed', 0, 36, 0, 0, '2027-01-01 06:24:39.154+00', NULL, NULL, NULL, NULL, NULL, '2027-01-01 06:24:39.154+00'),
	('01a2cfeb-fcf2-026f-b24c-65d5842222ad', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e6ae-3f06-f272-11454af2954c', '01a2cfeb-fcf2-026f-89cc-bb5a0212686a', 'order.committed', 0, 37, 0, 0, '2027-01-01 06:24:39.154+00', NULL, NULL, NULL, NULL, NULL, '2027-01-01 06:24:39.154+00'),
	('01a2cfeb-fcf2-026f-bec8-5d1cb4ec88ea', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e6d8-7eb7-efe6-95d270e6fa0e', '01a2cfeb-fcf2-026f-89cc-bb5a0212686a', 'order.committed', 0, 38, 0, 0, '2027-01-01 06:24:39.154+00', NULL, NULL, NULL, NULL, NULL, '2027-01-01 06:24:39.154+00'),
	('01a2cfeb-fcf2-026f-8035-27f442ec31f6', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e6fe-3831-6c7b-ac48bade0c72', '01a2cfeb-fcf2-026f-89cc-bb5a0212686a', 'order.committed', 0, 39, 0, 0, '2027-01-01 06:24:39.154+00', NULL, NULL, NULL, NULL, NULL, '2027-01-01 06:24:39.154+00'),
	('01a2cfeb-fcf2-026f-b071-dc98598e523e', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', '01a2cfeb-e731-320b-26e3-123a7596a644', '01a2cfeb-fcf2-026f-89cc-bb5a0212686a', 'order.committed', 0, 40, 0, 0, '2027-01-01 06:24:39.154+00', NULL, NULL, NULL, NULL, NULL, '2027-01-01 06:24:39.154+00');

INSERT INTO hookwright.webhook_event VALUES
	('01a2cfeb-e95e-7174-e396-96c6b73c4652', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'order.paid', '\x7b226e223a317d', 'paid-1', NULL, NULL, '2026-09-01', '2027-01-01 06:24:34.142+00', '2027-01-01 06:24:34.142+00'),
	('01a2cfeb-e985-45db-fcd5-f82f1f2ec2a5', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'odd.payload', '\x7b227a223a2031323334353637383930313233343536373839302c20202261223a205b312e31302c2031653430302c202d305d2c20227a223a20227477696365227d', NULL, NULL, NULL, '2026-09-01', '2001-02-03 04:05:06.789+00', '2027-01-01 06:24:34.181+00'),
	('01a2cfeb-e99c-144b-c087-b3ac9e20cdf3', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'odd.payload', '\x7b2274657874223a224772c3bcc39f6520f09f91a9e2808df09f91a9e2808df09f91a720e280a8205c7530303030205c7564383030205c5c2027202424202d2d222c225c6e223a6e756c6c7d', NULL, NULL, NULL, '2026-09-01', '2001-02-03 04:05:06.789+00', '2027-01-01 06:24:34.204+00'),
	('01a2cfeb-e9b2-61a7-4011-17ca1fdea93d', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'odd.payload', '\x5b0d0a092261206c697374220a5d', NULL, NULL, NULL, '2026-09-01', '2001-02-03 04:05:06.789+00', '2027-01-01 06:24:34.226+00'),
	('01a2cfeb-e9c6-5514-1ab7-b0dae4d26a2e', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'odd.payload', '\x6e756c6c', NULL, NULL, NULL, '2026-09-01', '2001-02-03 04:05:06.789+00', '2027-01-01 06:24:34.246+00'),
	('01a2cfeb-e9d9-34a0-d2b8-341ef1d12c19', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'report.ready', '\x7b226c696e6b223a227374616c65227d', NULL, NULL, NULL, '2026-09-01', '2027-01-01 06:24:34.265+00', '2027-01-01 06:24:34.265+00'),
	('01a2cfeb-e9d9-34a1-da89-467f54f28663', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'dead.kept', '\x7b226c696e6b223a227374616c65227d', NULL, NULL, NULL, '2026-09-01', '2027-01-01 06:24:34.265+00', '2027-01-01 06:24:34.265+00'),
	('01a2cfeb-e9d9-34a2-042b-7ec506202fd7', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'dead.replayed', '\x7b226c696e6b223a227374616c65227d', NULL, NULL, NULL, '2026-09-01', '2027-01-01 06:24:34.265+00', '2027-01-01 06:24:34.265+00'),
	('01a2cfeb-e9d9-34a3-bcb0-330edb8860ca', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'dead.replaying', '\x7b226c696e6b223a227374616c65227d', NULL, NULL, NULL, '2026-09-01', '2027-01-01 06:24:34.265+00', '2027-01-01 06:24:34.265+00'),
	('01a2cfeb-e9d9-34a4-0961-9dca535d0190', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'dead.replaying', '\x7b226c696e6b223a227374616c65227d', NULL, NULL, NULL, '2026-09-01', '2027-01-01 06:24:34.265+00', '2027-01-01 06:24:34.265+00'),
	('01a2cfeb-e9d9-34a5-c786-d466f0000602', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'job.done', '\x7b226c696e6b223a227374616c65227d', NULL, NULL, NULL, '2026-09-01', '2027-01-01 06:24:34.265+00', '2027-01-01 06:24:34.265+00'),
	('01a2cfeb-ea17-2631-7951-07eb687edb57', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'message.received', '\x7b2270726f7669646572223a2274656c6e7978222c226d6573736167654964223a226669727374222c2266726f6d223a6e756c6c2c22746f223a6e756c6c2c2274657874223a224869222c226d65646961223a5b5d2c22726177223a7b2264617461223a7b226964223a226669727374222c226576656e745f74797065223a226d6573736167652e7265636569766564222c227061796c6f6164223a7b226964223a226669727374222c2274657874223a224869227d7d7d7d', NULL, NULL, NULL, '2026-09-01', '2027-01-01 06:24:34.327+00', '2027-01-01 06:24:34.327+00'),
	('01a2cfeb-ea19-6112-a2d0-46cc86e31ab3', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'message.received', '\x7b2270726f7669646572223a227768617473617070222c226d6573736167654964223a226669727374222c2266726f6d223a222b3135353530313030222c22746f223a6e756c6c2c2274657874223a224869222c226d65646961223a5b5d2c226d65746164617461223a6e756c6c2c22636f6e7461637473223a5b5d2c22726177223a7b226964223a226669727374222c2266726f6d223a222b3135353530313030222c2274797065223a2274657874222c2274657874223a7b22626f6479223a224869227d7d7d', NULL, NULL, NULL, '2026-09-01', '2027-01-01 06:24:34.329+00', '2027-01-01 06:24:34.329+00'),
	('01a2cfeb-ea19-6113-42d8-5e3fbc0d834a', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'message.received', '\x7b2270726f7669646572223a2262616e647769647468222c226d6573736167654964223a226669727374222c2266726f6d223a6e756c6c2c22746f223a222b3135353530313031222c2274657874223a224869222c226d65646961223a5b5d2c22726177223a7b2274797065223a226d6573736167652d7265636569766564222c22746f223a222b3135353530313031222c226d657373616765223a7b226964223a226669727374222c2274657874223a224869227d7d7d', NULL, NULL, NULL, '2026-09-01', '2027-01-01 06:24:34.329+00', '2027-01-01 06:24:34.329+00'),
	('01a2cfeb-ea1d-6155-4f86-07099960b157', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'message.received', '\x7b2270726f7669646572223a227477696c696f222c226d6573736167654964223a226669727374222c2266726f6d223a6e756c6c2c22746f223a6e756c6c2c2274657874223a224869222c226d65646961223a5b5d2c22726177223a7b224d657373616765536964223a226669727374222c22536d73537461747573223a227265636569766564222c22426f6479223a224869227d7d', NULL, NULL, NULL, '2026-09-01', '2027-01-01 06:24:34.333+00', '2027-01-01 06:24:34.333+00'),
	('01a2cfeb-ea2a-4987-7d89-e56f4deaf642', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'stripe.invoice.paid', '\x7b2270726f7669646572223a22737472697065222c22726177223a7b226964223a226669727374222c2274797065223a22696e766f6963652e70616964227d7d', NULL, NULL, NULL, '2026-09-01', '2027-01-01 06:24:34.346+00', '2027-01-01 06:24:34.346+00'),
	('01a2cfeb-ea52-43d9-187a-aa60ebb34942', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'plugin.plugin.contact.saved', '\x7b7d', NULL, NULL, NULL, '2026-09-01', '2027-01-01 06:24:34.386+00', '2027-01-01 06:24:34.386+00'),
	('01a2cfeb-f0ba-130e-36d6-522d8c1dfd39', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'hookwright.webhook.disabled', '\x7b22776562686f6f6b4964223a2277685f30314d42375951535a3041314d4350455434504b423832435637222c22636f6465223a22676f6e65222c22726561736f6e223a2254686520726563656976657220616e737765726564203431302c2077686963682061736b7320666f72206e6f206d6f72652072657175657374732e227d', NULL, NULL, NULL, '2026-09-01', '2027-01-01 06:24:36.026+00', '2027-01-01 06:24:36.026+00'),
	('01a2cfeb-fcea-3ffc-b0af-1f6c364b7a4b', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'order.unsent', '\x7b226e223a317d', NULL, NULL, NULL, '2026-09-01', '2027-01-01 06:24:39.146+00', '2027-01-01 06:24:39.146+00'),
	('01a2cfeb-fcf2-026f-89cc-bb5a0212686a', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'order.committed', '\x7b226f72646572223a20377d', 'order-7', NULL, NULL, '2026-09-01', '2027-01-01 06:24:39.154+00', '2027-01-01 06:24:39.154+00');

INSERT INTO hookwright.webhook_execution VALUES
	('01a2cfeb-efb6-6d89-7f49-5aabf808549a', '01a2cfeb-e95e-7174-938a-1ef690cacbdd', 1, 'https://127.0.0.1:33393/partner/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","X-Acme-Event-Id":"evt_01MB7YQTAYE5TE75MPRTVKRHJJ","X-Acme-Event-Type":"order.paid","X-Hex":"[masked]","X-B64":"[masked]"}', NULL, 200, '{"date":"Fri, 01 Jan 2027 06:24:35 GMT","connection":"keep-alive","keep-alive":"timeout=5","content-length":"2"}', 'ok', 101, NULL, NULL, '2027-01-01 06:24:35.766+00'),
	('01a2cfeb-efb7-0f21-b48b-d262611bf091', '01a2cfeb-e985-45db-9a7f-91c931d2a8be', 1, 'http://127.0.0.1:11434/api/v1/inboxes/RJXiB7n_ch7YxB85Bkx2SRGrJP0ivkLY', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","webhook-id":"evt_01MB7YQTC58QDZSNFR5WFJXGN5","webhook-timestamp":"1798784675","webhook-signature":"v1,y3pWWDwBuDKVBTf2u0zpAZdNtorksvhfZ603hIg5YVI="}', NULL, 200, '{"cache-control":"no-store","x-content-type-options":"nosniff","content-type":"application/json","date":"Fri, 01 Jan 2027 06:24:35 GMT","connection":"keep-alive","keep-alive":"timeout=65","content-length":"40"}', '{"inbox":"received","signature":"valid"}', 152, NULL, NULL, '2027-01-01 06:24:35.767+00'),
	('01a2cfeb-efb8-1c34-c726-bba025b3e86d', '01a2cfeb-e99c-144b-8da2-2732b96b0138', 1, 'http://127.0.0.1:11434/api/v1/inboxes/RJXiB7n_ch7YxB85Bkx2SRGrJP0ivkLY', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","webhook-id":"evt_01MB7YQTCW2H5W11XKNJF21KFK","webhook-timestamp":"1798784675","webhook-signature":"v1,G0EUS5dQ1Yi4MBQQDeQgn4IJtoV7dGt55JNi0qe75P8="}', NULL, 200, '{"cache-control":"no-store","x-content-type-options":"nosniff","content-type":"application/json","date":"Fri, 01 Jan 2027 06:24:35 GMT","connection":"keep-alive","keep-alive":"timeout=65","content-length":"40"}', '{"inbox":"received","signature":"valid"}', 146, NULL, NULL, '2027-01-01 06:24:35.768+00'),
	('01a2cfeb-efb8-1c35-850f-8e26463a1de8', '01a2cfeb-e9b2-61a7-81fc-fd44cfdd1a40', 1, 'http://127.0.0.1:11434/api/v1/inboxes/RJXiB7n_ch7YxB85Bkx2SRGrJP0ivkLY', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","webhook-id":"evt_01MB7YQTDJC6KM048QS8FXXA9X","webhook-timestamp":"1798784675","webhook-signature":"v1,vM915ED7spOjjimFrTeeZeA8yV4dWsTtpmzs/UEIUKQ="}', NULL, 200, '{"cache-control":"no-store","x-content-type-options":"nosniff","content-type":"application/json","date":"Fri, 01 Jan 2027 06:24:35 GMT","connection":"keep-alive","keep-alive":"timeout=65","content-length":"40"}', '{"inbox":"received","signature":"valid"}', 104, NULL, NULL, '2027-01-01 06:24:35.768+00'),
	('01a2cfeb-efb8-1c36-8289-aa7ad6660454', '01a2cfeb-e9c6-5514-b8fd-95505c43a213', 1, 'http://127.0.0.1:11434/api/v1/inboxes/RJXiB7n_ch7YxB85Bkx2SRGrJP0ivkLY', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","webhook-id":"evt_01MB7YQTE6AMA1NDXGVBJD4THE","webhook-timestamp":"1798784675","webhook-signature":"v1,txWRdvWG8SvVQXojgYVqPHG5WpaNcXboGXbxw0Nwysw="}', NULL, 200, '{"cache-control":"no-store","x-content-type-options":"nosniff","content-type":"application/json","date":"Fri, 01 Jan 2027 06:24:35 GMT","connection":"keep-alive","keep-alive":"timeout=65","content-length":"40"}', '{"inbox":"received","signature":"valid"}', 81, NULL, NULL, '2027-01-01 06:24:35.768+00'),
	('01a2cfeb-f026-6503-280d-f371c0f0eb12', '01a2cfeb-e9d9-34a0-b4a3-52389edd4db0', 1, 'https://127.0.0.1:33393/payloads/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","Acme-Signature":"t=1798784675,v1=71928f8aac6c40bdfb94c21863ce5bccda38fbe09c240a0b9b02d46ca35e86f8","Acme-Event-Id":"evt_01MB7YQTES6JGD5E1M3VRX2B0S","Acme-Event-Type":"report.ready","Acme-Delivery":"exe_01MB7YQW16CM1JG3FKE70F1TRJ"}', '["link"]', 200, '{"date":"Fri, 01 Jan 2027 06:24:35 GMT","connection":"keep-alive","keep-alive":"timeout=5","content-length":"2"}', NULL, 24, NULL, NULL, '2027-01-01 06:24:35.878+00'),
	('01a2cfeb-efb7-0f1e-3ae5-92c3f13f0565', '01a2cfeb-e9d9-34a5-a52d-1a7ea76874d6', 1, 'https://127.0.0.1:33393/retry-due/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","webhook-id":"evt_01MB7YQTES6JJWF1PMCVR001G2","webhook-timestamp":"1798784675","webhook-signature":"v1,lht9eCfWwVbFIw69lQ32T3pOWfKwyuXWIDSxAkKkKR4="}', NULL, 503, '{"x-path":"/retry-due/T0kenInThePath9xK93m?own=1","date":"Fri, 01 Jan 2027 06:24:35 GMT","connection":"keep-alive","keep-alive":"timeout=5","transfer-encoding":"chunked"}', 'No route /retry-due/T0kenInThePath9xK93m?own=1', 119, 'http_503', NULL, '2027-01-01 06:24:35.767+00'),
	('01a2cfeb-efb7-0f20-0370-d48dbe5d36d5', '01a2cfeb-e9d9-34a5-8ac4-f91cb8115ee7', 1, 'https://127.0.0.1:33393/gone/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","webhook-id":"evt_01MB7YQTES6JJWF1PMCVR001G2","webhook-timestamp":"1798784675","webhook-signature":"v1,qTPpZCu44ahMIltmdfYzyXXm3D9BvmuVlGcB/L/HJ7Y="}', NULL, 410, '{"x-path":"/gone/T0kenInThePath9xK93m?own=1","date":"Fri, 01 Jan 2027 06:24:35 GMT","connection":"keep-alive","keep-alive":"timeout=5","transfer-encoding":"chunked"}', 'No route /gone/T0kenInThePath9xK93m?own=1', 58, 'http_410', NULL, '2027-01-01 06:24:35.767+00'),
	('01a2cfeb-efb7-0f1f-27c5-d9f177c8cc74', '01a2cfeb-e9d9-34a5-9a77-03a2365df42a', 1, 'https://127.0.0.1:33393/deleted/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","webhook-id":"evt_01MB7YQTES6JJWF1PMCVR001G2","webhook-timestamp":"1798784675","webhook-signature":"v1,1ouPplHbYLz9oZhl6MidF7qYVS2uKo5ASOEsWuod6Gw="}', NULL, 404, '{"x-path":"/deleted/T0kenInThePath9xK93m?own=1","date":"Fri, 01 Jan 2027 06:24:35 GMT","connection":"keep-alive","keep-alive":"timeout=5","transfer-encoding":"chunked"}', NULL, 81, 'http_404', NULL, '2027-01-01 06:24:35.767+00'),
	('01a2cfeb-efba-5e09-783e-6711cd425a26', '01a2cfeb-e95e-7174-87d9-1f9953f6a278', 1, 'https://127.0.0.1:33393/standard/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","webhook-id":"evt_01MB7YQTAYE5TE75MPRTVKRHJJ","webhook-timestamp":"1798784675","webhook-signature":"v1,Z1nC5RRvH5hUz6KHPvtjnDBlHlDYCl363jc/p3SPLLA= v1,pIhKdR8eQbbW5YL6JbxMMdnLyPksqmVMbrMIuE//ACQ=","X-Fixed":"[masked]","X-Key":"Token [masked]"}', NULL, 200, '{"date":"Fri, 01 Jan 2027 06:24:36 GMT","connection":"keep-alive","keep-alive":"timeout=5","content-length":"2"}', 'ok', 54, NULL, NULL, '2027-01-01 06:24:35.77+00'),
	('01a2cfeb-f0cc-2a1d-64b7-4e8b03806252', '01a2cfeb-e95e-7174-a427-2c1dced4b0c9', 1, 'https://127.0.0.1:33393/plugin/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","X-Acme-Timestamp":"1798784676","X-Acme-Event-Id":"evt_01MB7YQTAYE5TE75MPRTVKRHJJ","X-Acme-Signature":"sha256=1d8f68487b886988b507970f4f76f246aeb5a29e5a1a86be09706a4ca41b6d9b","X-Acme-Nonce":"nonce_01MB7YQW6C58FAWAVBNDY87MQ6"}', NULL, 200, '{"date":"Fri, 01 Jan 2027 06:24:36 GMT","connection":"keep-alive","keep-alive":"timeout=5","content-length":"2"}', 'ok', 49, NULL, NULL, '2027-01-01 06:24:36.044+00'),
	('01a2cfeb-efba-5e0a-edb5-57a1885d4e1c', '01a2cfeb-e985-45db-8e4a-493bd0cd791f', 1, 'https://127.0.0.1:33393/payloads/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","Acme-Signature":"t=1798784675,v1=430349ab342a5c8f5fffe2af6ddb066c4277f22271d160a7d24daa8369dbad73","Acme-Event-Id":"evt_01MB7YQTC58QDZSNFR5WFJXGN5","Acme-Event-Type":"odd.payload","Acme-Delivery":"exe_01MB7YQVXTBR5EVDAQM645TKGW"}', NULL, 200, '{"date":"Fri, 01 Jan 2027 06:24:36 GMT","connection":"keep-alive","keep-alive":"timeout=5","content-length":"2"}', NULL, 51, NULL, NULL, '2027-01-01 06:24:35.77+00'),
	('01a2cfeb-efba-5e0b-4d48-f46afd427be7', '01a2cfeb-e99c-144b-b0ff-09a27a2aa53c', 1, 'https://127.0.0.1:33393/payloads/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","Acme-Signature":"t=1798784675,v1=a8605fbbf22d74cfa00bcd8f66fc69eec3a65293d89c7da8d572ed025eff9a45","Acme-Event-Id":"evt_01MB7YQTCW2H5W11XKNJF21KFK","Acme-Event-Type":"odd.payload","Acme-Delivery":"exe_01MB7YQVXTBR5MTJ7MDBYM4YZ7"}', NULL, 200, '{"date":"Fri, 01 Jan 2027 06:24:36 GMT","connection":"keep-alive","keep-alive":"timeout=5","content-length":"2"}', NULL, 51, NULL, NULL, '2027-01-01 06:24:35.77+00'),
	('01a2cfeb-efba-5e0c-8918-96ee3e3dfa71', '01a2cfeb-e9b2-61a7-9f39-5e75cda99c56', 1, 'https://127.0.0.1:33393/payloads/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","Acme-Signature":"t=1798784675,v1=b2d069db9838349eb0bb28495e1afcca8c6e592308de2eaf404c7395b106dbee","Acme-Event-Id":"evt_01MB7YQTDJC6KM048QS8FXXA9X","Acme-Event-Type":"odd.payload","Acme-Delivery":"exe_01MB7YQVXTBR68J64PXRZ3VYKH"}', NULL, 200, '{"date":"Fri, 01 Jan 2027 06:24:36 GMT","connection":"keep-alive","keep-alive":"timeout=5","content-length":"2"}', NULL, 79, NULL, NULL, '2027-01-01 06:24:35.77+00'),
	('01a2cfeb-efba-5e0d-171e-e4b1d8cbf496', '01a2cfeb-e9c6-5514-ba26-b133692435f8', 1, 'https://127.0.0.1:33393/payloads/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","Acme-Signature":"t=1798784675,v1=69385d4e39b508899d567009fece5dfba8d1e32847686103dedfaf707367b460","Acme-Event-Id":"evt_01MB7YQTE6AMA1NDXGVBJD4THE","Acme-Event-Type":"odd.payload","Acme-Delivery":"exe_01MB7YQVXTBR6HE7Q4P7CCQX4P"}', NULL, 200, '{"date":"Fri, 01 Jan 2027 06:24:36 GMT","connection":"keep-alive","keep-alive":"timeout=5","content-length":"2"}', NULL, 59, NULL, NULL, '2027-01-01 06:24:35.77+00'),
	('01a2cfeb-efba-5e0e-5d17-9a26931c391f', '01a2cfeb-e9d9-34a1-bc68-9ebec935cdb3', 1, 'https://127.0.0.1:33393/dead/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","webhook-id":"evt_01MB7YQTES6JGXN2A6FXAF51K3","webhook-timestamp":"1798784675","webhook-signature":"v1,jGfqFXquWweWezQixQ986JifLBGREsOsC+iG3+34iRs="}', NULL, 503, '{"x-path":"/dead/T0kenInThePath9xK93m?own=1","date":"Fri, 01 Jan 2027 06:24:36 GMT","connection":"keep-alive","keep-alive":"timeout=5","transfer-encoding":"chunked"}', 'No route /dead/T0kenInThePath9xK93m?own=1', 38, 'http_503', NULL, '2027-01-01 06:24:35.77+00'),
	('01a2cfeb-efba-5e0f-bfe3-cae1e6b06b29', '01a2cfeb-e9d9-34a2-9c00-e760578dead6', 1, 'https://127.0.0.1:33393/dead/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","webhook-id":"evt_01MB7YQTES6JH08AVYRM320BYQ","webhook-timestamp":"1798784675","webhook-signature":"v1,VhYc0UW2g+Gup6c/ZGzM8XoHrqG7iJGSf60hqbHna2E="}', NULL, 503, '{"x-path":"/dead/T0kenInThePath9xK93m?own=1","date":"Fri, 01 Jan 2027 06:24:36 GMT","connection":"keep-alive","keep-alive":"timeout=5","transfer-encoding":"chunked"}', 'No route /dead/T0kenInThePath9xK93m?own=1', 25, 'http_503', NULL, '2027-01-01 06:24:35.77+00'),
	('01a2cfeb-efb9-29ba-f8bb-d545ae78b31a', '01a2cfeb-e9d9-34a5-b81d-fd8d5d16003f', 1, 'https://127.0.0.1:33393/in-flight/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","webhook-id":"evt_01MB7YQTES6JJWF1PMCVR001G2","webhook-timestamp":"1798784675","webhook-signature":"v1,ySlj9bRSpN7mVHLOxXIcLBM09rMpu7Ze/Nx4ll56xxc="}', NULL, 500, '{"x-path":"/in-flight/T0kenInThePath9xK93m?own=1","date":"Fri, 01 Jan 2027 06:24:35 GMT","connection":"keep-alive","keep-alive":"timeout=5","transfer-encoding":"chunked"}', 'No route /in-flight/T0kenInThePath9xK93m?own=1', 56, 'http_500', NULL, '2027-01-01 06:24:35.769+00'),
	('01a2cfeb-efb9-29bb-cdcc-fada8b9030bc', '01a2cfeb-e95e-7174-a427-2c1dced4b0c9', 1, 'https://127.0.0.1:33393/plugin/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","X-Acme-Timestamp":"1798784675","X-Acme-Event-Id":"evt_01MB7YQTAYE5TE75MPRTVKRHJJ","X-Acme-Signature":"sha256=8230fcbd8604595cb909f4bb300bd260201249c8344535fde77cc4df9be54d7c","X-Acme-Nonce":"nonce_01MB7YQVXTBR4AJE3F82ZC9SZ7"}', NULL, 401, '{"date":"Fri, 01 Jan 2027 06:24:36 GMT","connection":"keep-alive","keep-alive":"timeout=5","transfer-encoding":"chunked"}', '', 98, 'http_401', NULL, '2027-01-01 06:24:35.769+00'),
	('01a2cfeb-efbd-154a-daef-b2937907766f', '01a2cfeb-e95e-7174-8f61-ff13ef228486', 1, 'https://127.0.0.1:33393/automation/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","X-Acme-Timestamp":"1798784675","X-Acme-Delivery-Id":"dlv_01MB7YQTAYE5T8YRFZ2FQJ5146","X-Acme-Attempt":"1","X-Acme-Signature":"sha256=[masked]","X-Acme-Signature-V2":"sha256=29461c868d64c1a7150c84e1ef61e07bf591a9dd4e274696f84406042c211065","Authorization":"Basic [masked]"}', NULL, 200, '{"date":"Fri, 01 Jan 2027 06:24:36 GMT","connection":"keep-alive","keep-alive":"timeout=5","content-length":"2"}', 'ok', 9, NULL, NULL, '2027-01-01 06:24:35.773+00'),
	('01a2cfeb-efbd-1548-451f-754e4fe683f6', '01a2cfeb-e95e-7174-8030-75d2f5c9c8fb', 1, 'https://127.0.0.1:33393/callback/T0kenInThePath9xK93m?own=1&key=[masked]', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","Acme-Signature":"t=1798784675,v1=84e3ecc0a696ae4c986d0c7009a85178c7621a041ebeba70921b7e0d2dc31848,v1=d4c3c02f824ae366c91bb9b38f63beccf8bdb7bc268d850d62c03a175fd6cf0a","Acme-Event-Id":"evt_01MB7YQTAYE5TE75MPRTVKRHJJ","Acme-Event-Type":"order.paid","Acme-Delivery":"exe_01MB7YQVXX2N44A7VN9S7YD0ZP"}', NULL, 200, '{"date":"Fri, 01 Jan 2027 06:24:36 GMT","connection":"keep-alive","keep-alive":"timeout=5","content-length":"2"}', NULL, 26, NULL, NULL, '2027-01-01 06:24:35.773+00'),
	('01a2cfeb-efba-5e10-b5e1-5f3cab53f183', '01a2cfeb-e9d9-34a3-8187-dc77e17a0653', 1, 'https://127.0.0.1:33393/dead/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","webhook-id":"evt_01MB7YQTES6JHVSC1K1VDRGR6A","webhook-timestamp":"1798784675","webhook-signature":"v1,SzltDOXq7xR9mqunvVaZMC2HfjhddpD9way4edB/IZY="}', NULL, 503, '{"x-path":"/dead/T0kenInThePath9xK93m?own=1","date":"Fri, 01 Jan 2027 06:24:36 GMT","connection":"keep-alive","keep-alive":"timeout=5","transfer-encoding":"chunked"}', 'No route /dead/T0kenInThePath9xK93m?own=1', 22, 'http_503', NULL, '2027-01-01 06:24:35.77+00'),
	('01a2cfeb-efba-5e11-59a7-3de99440a390', '01a2cfeb-e9d9-34a4-8582-098479bbea4c', 1, 'https://127.0.0.1:33393/dead/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","webhook-id":"evt_01MB7YQTES6JJ0JRCXS99NT0CG","webhook-timestamp":"1798784675","webhook-signature":"v1,z8PLydyoWhydqKWOcCbJW4ur4ELWZgAoc0yEyJXpCmc="}', NULL, 503, '{"x-path":"/dead/T0kenInThePath9xK93m?own=1","date":"Fri, 01 Jan 2027 06:24:36 GMT","connection":"keep-alive","keep-alive":"timeout=5","transfer-encoding":"chunked"}', 'No route /dead/T0kenInThePath9xK93m?own=1', 22, 'http_503', NULL, '2027-01-01 06:24:35.77+00'),
	('01a2cfeb-efbd-1549-d5a4-bfc05174e5af', '01a2cfeb-e9d9-34a5-abc6-f402cdf4548e', 1, 'https://127.0.0.1:33393/retry-later/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","webhook-id":"evt_01MB7YQTES6JJWF1PMCVR001G2","webhook-timestamp":"1798784675","webhook-signature":"v1,xQ1icPUBl/IaS9dias2du85f5SJjORCv/xhKdTurPGI="}', NULL, 500, '{"x-path":"/retry-later/T0kenInThePath9xK93m?own=1","date":"Fri, 01 Jan 2027 06:24:36 GMT","connection":"keep-alive","keep-alive":"timeout=5","transfer-encoding":"chunked"}', 'No route /retry-later/T0kenInThePath9xK93m?own=1', 24, 'http_500', NULL, '2027-01-01 06:24:35.773+00'),
	('01a2cfeb-f13c-04ee-8e46-81265ac4ab6e', '01a2cfeb-f0ba-130e-a5c4-9eb12ac0783f', 1, 'https://127.0.0.1:33393/payloads/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","Acme-Signature":"t=1798784676,v1=2d4fc9132ffad33cc0c579488215465bc1d7f3b522941d9cfe46ba51e97dae19","Acme-Event-Id":"evt_01MB7YQW5T2C73DNJJ5P61VZ9S","Acme-Event-Type":"hookwright.webhook.disabled","Acme-Delivery":"exe_01MB7YQW9W0KQ8WHM14SDC9AVE"}', NULL, 200, '{"date":"Fri, 01 Jan 2027 06:24:36 GMT","connection":"keep-alive","keep-alive":"timeout=5","content-length":"2"}', NULL, 3, NULL, NULL, '2027-01-01 06:24:36.156+00'),
	('01a2cfeb-f6c6-0f50-29c5-075f25436d50', '01a2cfeb-e9d9-34a2-9c00-e760578dead6', 2, 'https://127.0.0.1:33393/dead/T0kenInThePath9xK93m?own=1', '{"Content-Type":"application/json","User-Agent":"Acme-Webhook/1.0","webhook-id":"evt_01MB7YQTES6JH08AVYRM320BYQ","webhook-timestamp":"1798784677","webhook-signature":"v1,I2iRUlt5b+wNiC6hmg6lGIIZQm4EvV3pbA7nntcSdcU="}', NULL, 200, '{"date":"Fri, 01 Jan 2027 06:24:37 GMT","connection":"keep-alive","keep-alive":"timeout=5","content-length":"2"}', 'ok', 5, NULL, NULL, '2027-01-01 06:24:37.574+00');

INSERT INTO hookwright.webhook_lane VALUES
	('01a2cfeb-e7f5-4737-5c5f-90fc56955fe2', NULL, 0, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2cfeb-e829-1bc0-f9c7-8cd4e2bdf649', NULL, 0, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2cfeb-e934-14ab-15e7-4bb857720fea', NULL, 0, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2cfeb-e731-320b-26e3-123a7596a644', NULL, 0, NULL, 0, NULL, NULL, '2027-01-01 06:24:35.933441+00', NULL, NULL, NULL),
	('01a2cfeb-e7e0-5068-cb3b-44b4d6813367', NULL, 0, NULL, 0, '2027-01-01 06:24:35.984218+00', NULL, NULL, '2027-01-01 06:24:35.984218+00', 'http_410', NULL),
	('01a2cfeb-e80d-29e0-cc4f-18857484fb28', NULL, 0, NULL, 0, '2027-01-01 06:24:35.984218+00', NULL, NULL, '2027-01-01 06:24:35.984218+00', 'http_404', NULL),
	('01a2cfeb-e843-58ce-91b9-4d00d792c5f5', NULL, 0, NULL, 0, NULL, NULL, '2027-01-01 06:24:35.984218+00', NULL, NULL, NULL),
	('01a2cfeb-e854-5d18-2e33-54f338fc9179', NULL, 0, NULL, 0, NULL, NULL, '2027-01-01 06:24:35.984218+00', NULL, NULL, NULL),
	('01a2cfeb-e665-42f9-1e19-2fc652dc6881', NULL, 0, NULL, 0, NULL, NULL, '2027-01-01 06:24:36.102791+00', NULL, NULL, NULL),
	('01a2cfeb-e6ae-3f06-f272-11454af2954c', NULL, 0, NULL, 0, NULL, NULL, '2027-01-01 06:24:36.102791+00', NULL, NULL, '01a2cfeb-e6c3-75c3-6793-5844af4a850d'),
	('01a2cfeb-e6d8-7eb7-efe6-95d270e6fa0e', NULL, 0, NULL, 0, NULL, NULL, '2027-01-01 06:24:36.134913+00', NULL, NULL, NULL),
	('01a2cfeb-e6fe-3831-6c7b-ac48bade0c72', NULL, 0, NULL, 0, NULL, NULL, '2027-01-01 06:24:36.134913+00', NULL, NULL, NULL),
	('01a2cfeb-e7c6-35fd-dee1-249bc3244bfa', NULL, 0, NULL, 0, NULL, NULL, '2027-01-01 06:24:37.581899+00', '2027-01-01 06:24:36.134913+00', 'http_503', NULL),
	('01a2cfeb-e76b-6a16-ed89-88ed564ec813', '2027-01-01 06:26:05.984218+00', 1, NULL, 0, '2027-01-01 06:24:35.984218+00', NULL, NULL, '2027-01-01 06:24:35.984218+00', 'http_503', NULL),
	('01a2cfeb-e7a7-22ac-56f0-2879786d755e', '2027-01-02 06:24:36.102791+00', 1, NULL, 0, '2027-01-01 06:24:36.102791+00', NULL, NULL, '2027-01-01 06:24:36.102791+00', 'http_500', NULL),
	('01a2cfeb-e784-1db2-4137-efc49294c400', '2027-01-02 06:24:36.134913+00', 1, NULL, 0, '2027-01-01 06:24:36.134913+00', NULL, NULL, '2027-01-01 06:24:36.134913+00', 'http_500', NULL);

INSERT INTO hookwright.webhook_source VALUES
	('01a2cfeb-e87d-6afc-1812-1a052bdfe109', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'twilio', 'Twilio', '\x014dde552a4f23c99cdeaa4a5f7c22b9327d1d1f8d34dd54577dbc4f875bbc2c708bc0f1688215df746babcf8015d5c3c4eb5c5c64c62f0b20975a3675d0075c123ae27d29ff', '{}', NULL, '2027-01-01 06:24:33.918+00'),
	('01a2cfeb-e890-4b95-5216-eb3539431508', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'bandwidth', 'Bandwidth', '\x014dde552ae9fd669f151669eacc46dc86fa7ce1d929d1848bde7e3a16ab54f855f5be6da0d36b9728fe0239760b431c8a7bd235743d8bc40bacadbfb5fef9b566b9b88a975de53c9cd0347f0cb3e1276d9371ce4ea6924d', '{}', NULL, '2027-01-01 06:24:33.939+00'),
	('01a2cfeb-e89e-1144-8361-a4185ce624cc', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'whatsapp', 'WhatsApp', '\x014dde552af5d893782506e6476a21fe55d7cdd2b68752a07c0b663e390b6413f772e0c41bfbb45847cd38ddca839cd4339bc07b26e45616b91122ad62ec06750bd71318fa74f3fdd8e63d8b53bfbae0deb76de85eb1cafc3fcc5e0db788e1fc81c7c3ad268dbfee0241d8c9c3cd418b6f95', '{}', NULL, '2027-01-01 06:24:33.951+00'),
	('01a2cfeb-e8a9-264a-6f14-754c1c1c2a08', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'stripe', 'Stripe', '\x014dde552ad7586016ecd7e3cecad5fb94f7f8ea9c340b3615fa0076d059a5d7e40e0c4fbde202523711334c6280d351d77aad0444af9ed2c6fcaa10e43411e1f827e9ddf1cede', '{}', NULL, '2027-01-01 06:24:33.962+00'),
	('01a2cfeb-e8b3-27a7-25bc-b494bb96e3c1', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'telnyx', 'Telnyx', '\x014dde552a0d8f64f0aea2945daa7afb072110ad89c6a281220fce2b077f39aa37f3f208d0f193dad71224022868ba0adef0f62fa75b1ad5da843bbe4aa0648978b5e7e157f5972b46f6f68a06342c55a19b72ed7a7c5bced98148b4f1', '{}', NULL, '2027-01-01 06:24:33.973+00'),
	('01a2cfeb-e8c2-746c-bc68-0582cc7b3ce8', '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'signed', 'Plugin', '\x014dde552a1b973dce09a84ee6e0c04be3cea4a24a2bcd6418d92511c737ed2ff1411a', '{127.0.0.0/8}', '01a2cfeb-e6ae-3f06-f272-11454af2954c', '2027-01-01 06:24:33.99+00');

INSERT INTO hookwright.webhook_subscription VALUES
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'order.*', '01a2cfeb-e665-42f9-1e19-2fc652dc6881', NULL),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'order.*', '01a2cfeb-e6ae-3f06-f272-11454af2954c', NULL),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'order.*', '01a2cfeb-e6d8-7eb7-efe6-95d270e6fa0e', NULL),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'order.*', '01a2cfeb-e6fe-3831-6c7b-ac48bade0c72', NULL),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'order.*', '01a2cfeb-e731-320b-26e3-123a7596a644', NULL),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'job.*', '01a2cfeb-e76b-6a16-ed89-88ed564ec813', NULL),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'job.*', '01a2cfeb-e784-1db2-4137-efc49294c400', NULL),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'job.*', '01a2cfeb-e7a7-22ac-56f0-2879786d755e', NULL),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'dead.*', '01a2cfeb-e7c6-35fd-dee1-249bc3244bfa', NULL),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'job.*', '01a2cfeb-e7e0-5068-cb3b-44b4d6813367', NULL),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'job.*', '01a2cfeb-e7f5-4737-5c5f-90fc56955fe2', NULL),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'odd.*', '01a2cfeb-e829-1bc0-f9c7-8cd4e2bdf649', NULL),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'hookwright.webhook.disabled', '01a2cfeb-e843-58ce-91b9-4d00d792c5f5', NULL),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'odd.*', '01a2cfeb-e843-58ce-91b9-4d00d792c5f5', NULL),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'report.ready', '01a2cfeb-e843-58ce-91b9-4d00d792c5f5', NULL),
	('01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', 'odd.*', '01a2cfeb-e854-5d18-2e33-54f338fc9179', NULL),
	('01a2cfeb-e929-4a5f-3724-e51be94ae3f0', '*', '01a2cfeb-e934-14ab-15e7-4bb857720fea', NULL);

INSERT INTO hookwright_jobs.j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852 VALUES
	('91471a6b-8574-440b-85c3-295a3fcf5395', 'lane', 0, '{"tenantId": "01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576", "webhookId": "01a2cfeb-e7a7-22ac-56f0-2879786d755e"}', 'active', 0, 0, 0, false, NULL, 43200, 3600, '01a2cfeb-e7a7-22ac-56f0-2879786d755e', NULL, '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', NULL, '2027-01-01 06:24:37.801816+00', '2027-01-01 06:24:37.801816+00', '2027-01-01 06:24:38.904466+00', NULL, '2027-01-15 06:24:37.801816+00', NULL, NULL, 'exclusive', '2027-01-01 06:24:38.904466+00', 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('a92bedb2-ffac-40f5-b61c-b189c63f6d27', 'lane', 0, '{"tenantId": "01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576", "webhookId": "01a2cfeb-e665-42f9-1e19-2fc652dc6881"}', 'created', 0, 0, 0, false, NULL, 43200, 3600, '01a2cfeb-e665-42f9-1e19-2fc652dc6881', NULL, '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', NULL, '2027-01-01 06:24:39.150142+00', '2027-01-01 06:24:39.150142+00', NULL, NULL, '2027-01-15 06:24:39.150142+00', NULL, NULL, 'exclusive', NULL, 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('06d5cbba-85b0-4c96-a8ba-32209ecaf55b', 'lane', 0, '{"tenantId": "01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576", "webhookId": "01a2cfeb-e6ae-3f06-f272-11454af2954c"}', 'created', 0, 0, 0, false, NULL, 43200, 3600, '01a2cfeb-e6ae-3f06-f272-11454af2954c', NULL, '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', NULL, '2027-01-01 06:24:39.150142+00', '2027-01-01 06:24:39.150142+00', NULL, NULL, '2027-01-15 06:24:39.150142+00', NULL, NULL, 'exclusive', NULL, 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('ddf5af29-25dd-401b-a734-b24e8e0e093e', 'lane', 0, '{"tenantId": "01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576", "webhookId": "01a2cfeb-e6d8-7eb7-efe6-95d270e6fa0e"}', 'created', 0, 0, 0, false, NULL, 43200, 3600, '01a2cfeb-e6d8-7eb7-efe6-95d270e6fa0e', NULL, '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', NULL, '2027-01-01 06:24:39.150142+00', '2027-01-01 06:24:39.150142+00', NULL, NULL, '2027-01-15 06:24:39.150142+00', NULL, NULL, 'exclusive', NULL, 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('5829c358-1c8d-41e8-9e93-8c55d8f937fc', 'lane', 0, '{"tenantId": "01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576", "webhookId": "01a2cfeb-e6fe-3831-6c7b-ac48bade0c72"}', 'created', 0, 0, 0, false, NULL, 43200, 3600, '01a2cfeb-e6fe-3831-6c7b-ac48bade0c72', NULL, '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', NULL, '2027-01-01 06:24:39.150142+00', '2027-01-01 06:24:39.150142+00', NULL, NULL, '2027-01-15 06:24:39.150142+00', NULL, NULL, 'exclusive', NULL, 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('5e844616-5d7d-491c-8ffd-ff1d64791bc0', 'lane', 0, '{"tenantId": "01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576", "webhookId": "01a2cfeb-e731-320b-26e3-123a7596a644"}', 'created', 0, 0, 0, false, NULL, 43200, 3600, '01a2cfeb-e731-320b-26e3-123a7596a644', NULL, '01a2cfeb-deb1-6a9b-5e8c-5da3f4e3b576', NULL, '2027-01-01 06:24:39.150142+00', '2027-01-01 06:24:39.150142+00', NULL, NULL, '2027-01-15 06:24:39.150142+00', NULL, NULL, 'exclusive', NULL, 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO hookwright_jobs.job_common VALUES
	('01a2cfeb-e575-3aff-c215-7519ddb9b139', 'mail', 0, '{"sealed": "AU3eVSpBXbBrncHvlIcoKJ650CPRkO3VBha/OtAFlJRbWhJzc7sOx5tP8/pVNy3ZH0cTnWX3p4CvPjuxq+OUkfqBVLPg39xF5U6DRXsVrs+vbxzM10VBHg60OoX7KgvXzK6gtwBCDOkfOvNgZmrZLF3UG12pOQng4hKOhtGRlFVZPi44ukKqcAF3M5Iz4+Cu1sMXIJP+/ExdI8pkj1BK9WFwjobJ+7MCoOXpsFtuiHdtt4neft4/rXzLxCRhBE181OmwR4y9VmHT9655LPf5gZ3rb7mkOMYk3FHCtHhhpc0WB1LknuOYMHmqFsQW4pC2xAEEBVHB3PkWlL130BBHrcv4tzuv3MwV4xOU48+KilWDE0pnAfT1rdY3im/G+ZYQpnekw/dGATMw2Inx93OPGVOl5QMIKYvuQfKCDpUNsesCn/chzCOlEuYIJT+nJAzIjM7OF776YyTnxE6mK83CS2kVhQ0="}', 'completed', 150, 0, 2, true, 600, 120, 3600, NULL, NULL, NULL, NULL, '2027-01-01 06:24:33.116031+00', '2027-01-01 06:24:33.116031+00', '2027-01-01 06:24:35.610914+00', '2027-01-01 06:24:36.042972+00', '2027-01-15 06:24:33.116031+00', NULL, NULL, 'standard', '2027-01-01 06:24:35.610914+00', NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('117f74c8-0fc8-415a-a6db-bcba8dca6ba4', 'sweep-lanes', 0, NULL, 'completed', 0, 0, 0, false, NULL, 3600, 60, NULL, NULL, NULL, NULL, '2027-01-01 06:24:35.713558+00', '2027-01-01 06:24:35.713558+00', '2027-01-01 06:24:35.74172+00', '2027-01-01 06:24:36.051123+00', '2027-01-15 06:24:35.713558+00', NULL, NULL, 'exclusive', '2027-01-01 06:24:35.74172+00', 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('bfbc36cb-9c6b-432e-9584-126545aaf549', 'tend-secrets', 0, NULL, 'completed', 0, 0, 0, false, NULL, 3600, 60, NULL, NULL, NULL, NULL, '2027-01-01 06:24:35.713558+00', '2027-01-01 06:24:35.713558+00', '2027-01-01 06:24:35.751847+00', '2027-01-01 06:24:36.076265+00', '2027-01-15 06:24:35.713558+00', NULL, NULL, 'exclusive', '2027-01-01 06:24:35.751847+00', 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('38f1f030-c54f-4473-abfc-48c15c157c91', 'wake-due-lanes', 0, NULL, 'completed', 0, 0, 0, false, NULL, 3600, 60, NULL, NULL, NULL, NULL, '2027-01-01 06:24:35.713558+00', '2027-01-01 06:24:35.713558+00', '2027-01-01 06:24:35.750672+00', '2027-01-01 06:24:36.082648+00', '2027-01-15 06:24:35.713558+00', NULL, NULL, 'exclusive', '2027-01-01 06:24:35.750672+00', 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('92cc5611-372a-428e-9512-0c70138786a9', 'mail-notifications', 0, NULL, 'completed', 0, 0, 0, false, NULL, 3600, 60, NULL, NULL, NULL, NULL, '2027-01-01 06:24:35.713558+00', '2027-01-01 06:24:35.713558+00', '2027-01-01 06:24:35.746716+00', '2027-01-01 06:24:36.088964+00', '2027-01-15 06:24:35.713558+00', NULL, NULL, 'exclusive', '2027-01-01 06:24:35.746716+00', 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('4b2aba62-2dfa-4102-b7f8-dd67db696269', 'watch-failing-webhooks', 0, NULL, 'completed', 0, 0, 0, false, NULL, 3600, 60, NULL, NULL, NULL, NULL, '2027-01-01 06:24:35.713558+00', '2027-01-01 06:24:35.713558+00', '2027-01-01 06:24:35.748878+00', '2027-01-01 06:24:36.091026+00', '2027-01-15 06:24:35.713558+00', NULL, NULL, 'exclusive', '2027-01-01 06:24:35.748878+00', 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('a58255c3-ad6d-4fb2-ac67-3ee54d179c59', 'advance-replays', 0, NULL, 'completed', 0, 0, 0, false, NULL, 3600, 60, NULL, NULL, NULL, NULL, '2027-01-01 06:24:35.713558+00', '2027-01-01 06:24:35.713558+00', '2027-01-01 06:24:35.745014+00', '2027-01-01 06:24:36.092577+00', '2027-01-15 06:24:35.713558+00', NULL, NULL, 'exclusive', '2027-01-01 06:24:35.745014+00', 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('cf250584-323a-4db6-b755-eb66084e9f16', 'advance-replays', 0, NULL, 'completed', 0, 0, 0, false, NULL, 3600, 60, NULL, NULL, NULL, NULL, '2027-01-01 06:24:36.527886+00', '2027-01-01 06:24:36.527886+00', '2027-01-01 06:24:36.536853+00', '2027-01-01 06:24:36.544165+00', '2027-01-15 06:24:36.527886+00', NULL, NULL, 'exclusive', '2027-01-01 06:24:36.536853+00', 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('ea060571-d69b-4637-828f-ebb02e59c475', 'wake-due-lanes', 0, NULL, 'completed', 0, 0, 0, false, NULL, 3600, 60, NULL, NULL, NULL, NULL, '2027-01-01 06:24:36.527886+00', '2027-01-01 06:24:36.527886+00', '2027-01-01 06:24:36.536734+00', '2027-01-01 06:24:36.559537+00', '2027-01-15 06:24:36.527886+00', NULL, NULL, 'exclusive', '2027-01-01 06:24:36.536734+00', 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('61a26c85-5b7d-4c91-9074-b269c51989fd', 'mail-notifications', 0, NULL, 'completed', 0, 0, 0, false, NULL, 3600, 60, NULL, NULL, NULL, NULL, '2027-01-01 06:24:36.527886+00', '2027-01-01 06:24:36.527886+00', '2027-01-01 06:24:36.535829+00', '2027-01-01 06:24:36.585159+00', '2027-01-15 06:24:36.527886+00', NULL, NULL, 'exclusive', '2027-01-01 06:24:36.535829+00', 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2cfeb-f2d9-01f3-b579-cb4a324d0e3d', 'mail', 0, '{"sealed": "AU3eVSqd3c13gqLIAhGU2KVzO2DgXeKKa0hPIl0iUeFSBr4Jp7LdxXDuNTjY0fnTUWlBSR0Cp00L9F9hACSfiXj0aFYZ0UBje5GNUBF8XVcj6t/+Zn93QMb7J2GZqnU10zicavnCIszNK35BykjEa1K7rQkZEW1OdRaZiHwwm+VlQSJnm2NY3HiS2OEj+uJekSyCi8mVorpLyVHV3Wce6ZogeIDpOTRKhPiDlFJGIkPOLyyVi62HE4xA8BmZKkIEZPV1YMrsc5rqS1vfhPbONsMjyOMFuAtRxXJdvXZ7qx6i747K8RMoZ35zmjLl9vMzxA7Tjp5dIhB/TQgJPx0xMfOusUmyFoUeBnaysaWo2KELskXTLRN5un3qY3VlhjOYoDJLNqvVU4Gs5GvF5oF9P5sTYtmCOmlIJ+7FnyvDzem8JoDq8qXVHN/Qi7YZmK9AQqPpGRWCZu8txfj3vR3rMpZvJEMxXaWMYZJty8iJ6Vtt22jLiXgty7WpdtZII+Chk9lgS8h2gWNL+zDONDoBJXf4U5vrB/6+5cl/Cnx5hmUGMbEfS6hIdNbgDSb/mZSnK3rewd9NXXDjW01iX6OBjN3NcjhQF09OaTMRfD7lzDp7hqc8AdE1Bv2+ljpCeXn3YT4800mqQKKFHktpaOf/V6ofNo2Dk+y0y6Mz2ahvYVXGlGp0IDQI2xH9sfBfD3F0GZSm9s0Zqkui7Q2RL5KPStqsuInfNuz6to+ecLaQqs15dNVgn3//D/UTun/w5uGyQLmTBZKm+4Zg3S9Dsyb+3uD0xlvxSDBoW/R1y6zXpTX2nq9pj7l4mOkaH3iIt8Ayf08vVj+eBTc="}', 'completed', 150, 0, 2, true, 600, 120, 3600, NULL, NULL, NULL, NULL, '2027-01-01 06:24:36.541646+00', '2027-01-01 06:24:36.541646+00', '2027-01-01 06:24:36.585981+00', '2027-01-01 06:24:36.744495+00', '2027-01-15 06:24:36.541646+00', NULL, NULL, 'standard', '2027-01-01 06:24:36.585981+00', NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('6b0b68d4-47a8-438b-9221-236ff5dea66c', 'wake-due-lanes', 0, NULL, 'completed', 0, 0, 0, false, NULL, 3600, 60, NULL, NULL, NULL, NULL, '2027-01-01 06:24:37.527625+00', '2027-01-01 06:24:37.527625+00', '2027-01-01 06:24:37.549588+00', '2027-01-01 06:24:37.557782+00', '2027-01-15 06:24:37.527625+00', NULL, NULL, 'exclusive', '2027-01-01 06:24:37.549588+00', 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01113eb1-a935-45e2-8ac6-ccb258e25f7a', 'advance-replays', 0, NULL, 'completed', 0, 0, 0, false, NULL, 3600, 60, NULL, NULL, NULL, NULL, '2027-01-01 06:24:37.527625+00', '2027-01-01 06:24:37.527625+00', '2027-01-01 06:24:37.548816+00', '2027-01-01 06:24:37.626527+00', '2027-01-15 06:24:37.527625+00', NULL, NULL, 'exclusive', '2027-01-01 06:24:37.548816+00', 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('fcffba48-8b48-4087-a1b3-be0bbefa0696', 'wake-due-lanes', 0, NULL, 'active', 0, 0, 0, false, NULL, 3600, 60, NULL, NULL, NULL, NULL, '2027-01-01 06:24:38.994295+00', '2027-01-01 06:24:38.994295+00', '2027-01-01 06:24:39.025015+00', NULL, '2027-01-15 06:24:38.994295+00', NULL, NULL, 'exclusive', '2027-01-01 06:24:39.025015+00', 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('c72df2e8-f4cb-4194-9549-b7e407945e90', 'mail-notifications', 0, NULL, 'active', 0, 0, 0, false, NULL, 3600, 60, NULL, NULL, NULL, NULL, '2027-01-01 06:24:38.994295+00', '2027-01-01 06:24:38.994295+00', '2027-01-01 06:24:39.02565+00', NULL, '2027-01-15 06:24:38.994295+00', NULL, NULL, 'exclusive', '2027-01-01 06:24:39.02565+00', 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('8ef0a3d2-c593-40f3-b1a6-7eb69befd03a', 'advance-replays', 0, NULL, 'completed', 0, 0, 0, false, NULL, 3600, 60, NULL, NULL, NULL, NULL, '2027-01-01 06:24:38.994295+00', '2027-01-01 06:24:38.994295+00', '2027-01-01 06:24:39.024043+00', '2027-01-01 06:24:39.080438+00', '2027-01-15 06:24:38.994295+00', NULL, NULL, 'exclusive', '2027-01-01 06:24:39.024043+00', 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2cfeb-fd2f-7d86-9409-90ae838473ce', 'mail', 0, '{"sealed": "AU3eVSpHCLSsEKGRodCLGskZ59VppJoxQukVNY+hlSN1B64m+WJVGwexuc9ErtsgxIIfOXTfvJC9gkoqGPZHuRitHZxl4QkkR8fB10Lc1c9Z4XmMdcCj9QXB8UgAtVXX3HTFtCkQ/YdT6AAqXS9DuzD8ubesUo9Uozw99vkmH1yXz3F8IkqB08k+RAkQ8iZR9hBUOJ6pUULBUGGhmrjLjfIdzBrSKV776povuyVVlRvcn+Jpp5sfUgezHjewBL9PEmiFFPuIZ3Nf6VFdCRMlccmo6HJF/2tHxtgqh/586VvzmWp58qlrD5OOzoOwWF1qMjMAfn8MzqfM4lIt5j5GZqDP8mesF/9xiwM09+PphAoYtgJy9r69pxTzBX631k/mshO8dsbF0QiESWE+cUlDUUpo8S7EYiHzZaXA1qo6pufCoT7ktzaNg59gqAhuzPD1ryE6B4/nWuCwmaAsJOTNIhL3mw=="}', 'created', 150, 0, 2, true, 600, 120, 3600, NULL, NULL, NULL, NULL, '2027-01-01 06:24:39.207224+00', '2027-01-01 06:24:39.207224+00', NULL, NULL, '2027-01-15 06:24:39.207224+00', NULL, NULL, 'standard', NULL, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO hookwright_jobs.queue VALUES
	('mail', 'standard', 150, 2, true, 600, 120, 1209600, 3600, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 2, 0, '2027-01-01 06:24:27.52+00', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{0}', NULL, true, NULL, NULL, '2027-01-01 06:24:37.504995+00', '2027-01-01 06:24:37.507404+00', '2027-01-01 06:24:37.518257+00', '2027-01-01 06:24:29.821485+00', '2027-01-01 06:24:29.823308+00'),
	('wake-due-lanes', 'exclusive', 0, 0, false, NULL, 3600, 1209600, 60, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 2, 0, '2027-01-01 06:24:27.526+00', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{0}', 10, true, NULL, NULL, '2027-01-01 06:24:37.504995+00', '2027-01-01 06:24:37.507404+00', '2027-01-01 06:24:37.518257+00', '2027-01-01 06:24:29.824913+00', '2027-01-01 06:24:29.827212+00'),
	('sweep-lanes', 'exclusive', 0, 0, false, NULL, 3600, 1209600, 60, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 1, 0, '2027-01-01 06:24:27.539+00', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{0}', 10, true, NULL, NULL, '2027-01-01 06:24:37.504995+00', '2027-01-01 06:24:37.507404+00', '2027-01-01 06:24:37.518257+00', '2027-01-01 06:24:29.829303+00', '2027-01-01 06:24:29.831092+00'),
	('advance-replays', 'exclusive', 0, 0, false, NULL, 3600, 1209600, 60, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 2, 0, '2027-01-01 06:24:27.547+00', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{0}', 10, true, NULL, NULL, '2027-01-01 06:24:37.504995+00', '2027-01-01 06:24:37.507404+00', '2027-01-01 06:24:37.518257+00', '2027-01-01 06:24:29.832943+00', '2027-01-01 06:24:29.834521+00'),
	('lane', 'exclusive', 0, 0, false, NULL, 43200, 1209600, 3600, NULL, true, 'j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852', 0, 0, 0, 0, 1000000, 15, 0, 15, 0, '2027-01-01 06:24:27.611+00', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{0}', 10, false, NULL, NULL, '2027-01-01 06:24:37.596353+00', '2027-01-01 06:24:37.597145+00', '2027-01-01 06:24:37.609154+00', '2027-01-01 06:24:29.794033+00', '2027-01-01 06:24:29.819649+00'),
	('mail-notifications', 'exclusive', 0, 0, false, NULL, 3600, 1209600, 60, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 2, 0, '2027-01-01 06:24:27.562+00', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{0}', 10, true, NULL, NULL, '2027-01-01 06:24:37.504995+00', '2027-01-01 06:24:37.507404+00', '2027-01-01 06:24:37.518257+00', '2027-01-01 06:24:29.836062+00', '2027-01-01 06:24:29.837393+00'),
	('watch-failing-webhooks', 'exclusive', 0, 0, false, NULL, 3600, 1209600, 60, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 1, 0, '2027-01-01 06:24:27.573+00', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{0}', 10, true, NULL, NULL, '2027-01-01 06:24:37.504995+00', '2027-01-01 06:24:37.507404+00', '2027-01-01 06:24:37.518257+00', '2027-01-01 06:24:29.839808+00', '2027-01-01 06:24:29.84126+00'),
	('tend-secrets', 'exclusive', 0, 0, false, NULL, 3600, 1209600, 60, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 1, 0, '2027-01-01 06:24:27.584+00', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{0}', 10, true, NULL, NULL, '2027-01-01 06:24:37.504995+00', '2027-01-01 06:24:37.507404+00', '2027-01-01 06:24:37.518257+00', '2027-01-01 06:24:29.842607+00', '2027-01-01 06:24:29.844109+00'),
	('purge', 'exclusive', 0, 0, false, NULL, 3600, 1209600, 60, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, 0, '2027-01-01 06:24:27.59+00', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{0}', 10, true, NULL, NULL, '2027-01-01 06:24:37.504995+00', '2027-01-01 06:24:37.507404+00', '2027-01-01 06:24:37.518257+00', '2027-01-01 06:24:29.84542+00', '2027-01-01 06:24:29.847145+00'),
	('__pgboss__send-it', 'standard', 2, 0, false, NULL, 900, 1209600, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, 0, '2027-01-01 06:24:27.593+00', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{0}', NULL, false, NULL, NULL, '2027-01-01 06:24:37.504995+00', '2027-01-01 06:24:37.507404+00', '2027-01-01 06:24:37.518257+00', '2027-01-01 06:24:35.514554+00', '2027-01-01 06:24:35.514554+00');

INSERT INTO hookwright_jobs.schedule VALUES
	('purge', '', 'cron', '0 */10 * * * *', 'UTC', NULL, '{"precision": "second"}', '2027-01-01 06:24:29.877829+00', '2027-01-01 06:24:29.877829+00', NULL, '2027-01-01 06:24:29.877829+00'),
	('sweep-lanes', '', 'cron', '*/5 * * * * *', 'UTC', NULL, '{"precision": "second"}', '2027-01-01 06:24:29.867977+00', '2027-01-01 06:24:29.867977+00', '117f74c8-0fc8-415a-a6db-bcba8dca6ba4', '2027-01-01 06:24:35+00'),
	('watch-failing-webhooks', '', 'cron', '*/15 * * * * *', 'UTC', NULL, '{"precision": "second"}', '2027-01-01 06:24:29.874684+00', '2027-01-01 06:24:29.874684+00', '4b2aba62-2dfa-4102-b7f8-dd67db696269', '2027-01-01 06:24:30+00'),
	('tend-secrets', '', 'cron', '*/15 * * * * *', 'UTC', NULL, '{"precision": "second"}', '2027-01-01 06:24:29.87631+00', '2027-01-01 06:24:29.87631+00', 'bfbc36cb-9c6b-432e-9584-126545aaf549', '2027-01-01 06:24:30+00'),
	('mail-notifications', '', 'cron', '*/2 * * * * *', 'UTC', NULL, '{"precision": "second"}', '2027-01-01 06:24:29.872723+00', '2027-01-01 06:24:29.872723+00', 'c72df2e8-f4cb-4194-9549-b7e407945e90', '2027-01-01 06:24:38+00'),
	('wake-due-lanes', '', 'cron', '* * * * * *', 'UTC', NULL, '{"precision": "second"}', '2027-01-01 06:24:29.864164+00', '2027-01-01 06:24:29.864164+00', 'fcffba48-8b48-4087-a1b3-be0bbefa0696', '2027-01-01 06:24:38+00'),
	('advance-replays', '', 'cron', '* * * * * *', 'UTC', NULL, '{"precision": "second"}', '2027-01-01 06:24:29.870899+00', '2027-01-01 06:24:29.870899+00', '8ef0a3d2-c593-40f3-b1a6-7eb69befd03a', '2027-01-01 06:24:38+00');

INSERT INTO hookwright_jobs.version VALUES
	(48, '2027-01-01 06:24:38.928274+00', '2027-01-01 06:24:29.80358+00', '2027-01-01 06:24:35.6274+00', '2027-01-01 06:24:37.619867+00', NULL);

SELECT pg_catalog.setval('hookwright.delivery_position', 40, true);

SELECT pg_catalog.setval('hookwright.schema_migration_id_seq', 8, true);

ALTER TABLE ONLY hookwright.api_key
    ADD CONSTRAINT api_key_key_hash_key UNIQUE (key_hash);

ALTER TABLE ONLY hookwright.api_key
    ADD CONSTRAINT api_key_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.app_user
    ADD CONSTRAINT app_user_email_key UNIQUE (email);

ALTER TABLE ONLY hookwright.app_user
    ADD CONSTRAINT app_user_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.attempt_rollup
    ADD CONSTRAINT attempt_rollup_pkey PRIMARY KEY (tenant_id, hour, event_type, error);

ALTER TABLE ONLY hookwright.audit_entry
    ADD CONSTRAINT audit_entry_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.bulk_replay_cursor
    ADD CONSTRAINT bulk_replay_cursor_pkey PRIMARY KEY (replay_id, webhook_id);

ALTER TABLE ONLY hookwright.bulk_replay
    ADD CONSTRAINT bulk_replay_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.console_session
    ADD CONSTRAINT console_session_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.event_type
    ADD CONSTRAINT event_type_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.invitation
    ADD CONSTRAINT invitation_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.invitation
    ADD CONSTRAINT invitation_tenant_id_email_key UNIQUE (tenant_id, email);

ALTER TABLE ONLY hookwright.invitation
    ADD CONSTRAINT invitation_token_hash_key UNIQUE (token_hash);

ALTER TABLE ONLY hookwright.notification
    ADD CONSTRAINT notification_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.password_reset
    ADD CONSTRAINT password_reset_pkey PRIMARY KEY (token_hash);

ALTER TABLE ONLY hookwright.plugin_event
    ADD CONSTRAINT plugin_event_pkey PRIMARY KEY (event_id);

ALTER TABLE ONLY hookwright.portal_link
    ADD CONSTRAINT portal_link_pkey PRIMARY KEY (token_hash);

ALTER TABLE ONLY hookwright.rate_limit
    ADD CONSTRAINT rate_limit_pkey PRIMARY KEY (key);

ALTER TABLE ONLY hookwright.schema_migration
    ADD CONSTRAINT schema_migration_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.signing_secret
    ADD CONSTRAINT signing_secret_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.source_duplicate_key
    ADD CONSTRAINT source_duplicate_key_pkey PRIMARY KEY (source_id, hash);

ALTER TABLE ONLY hookwright.source_nonce
    ADD CONSTRAINT source_nonce_pkey PRIMARY KEY (source_id, hash);

ALTER TABLE ONLY hookwright.source_request
    ADD CONSTRAINT source_request_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.tenant_auth_config
    ADD CONSTRAINT tenant_auth_config_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.tenant_member
    ADD CONSTRAINT tenant_member_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.tenant_member
    ADD CONSTRAINT tenant_member_tenant_id_user_id_key UNIQUE (tenant_id, user_id);

ALTER TABLE ONLY hookwright.tenant
    ADD CONSTRAINT tenant_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.tenant
    ADD CONSTRAINT tenant_slug_key UNIQUE (slug);

ALTER TABLE ONLY hookwright.tenant_webhook
    ADD CONSTRAINT tenant_webhook_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.test_inbox
    ADD CONSTRAINT test_inbox_pkey PRIMARY KEY (webhook_id);

ALTER TABLE ONLY hookwright.test_inbox_request
    ADD CONSTRAINT test_inbox_request_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.test_inbox
    ADD CONSTRAINT test_inbox_token_key UNIQUE (token);

ALTER TABLE ONLY hookwright.webhook_auth_config
    ADD CONSTRAINT webhook_auth_config_pkey PRIMARY KEY (webhook_id, auth_config_id);

ALTER TABLE ONLY hookwright.webhook_delivery
    ADD CONSTRAINT webhook_delivery_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.webhook_event
    ADD CONSTRAINT webhook_event_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.webhook_execution
    ADD CONSTRAINT webhook_execution_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.webhook_lane
    ADD CONSTRAINT webhook_lane_pkey PRIMARY KEY (webhook_id);

ALTER TABLE ONLY hookwright.webhook_source
    ADD CONSTRAINT webhook_source_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright.webhook_subscription
    ADD CONSTRAINT webhook_subscription_pkey PRIMARY KEY (tenant_id, pattern, webhook_id);

ALTER TABLE ONLY hookwright_jobs.bam
    ADD CONSTRAINT bam_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright_jobs.instance
    ADD CONSTRAINT instance_pkey PRIMARY KEY (id);

ALTER TABLE ONLY hookwright_jobs.job
    ADD CONSTRAINT job_pkey PRIMARY KEY (name, id);

ALTER TABLE ONLY hookwright_jobs.j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852
    ADD CONSTRAINT j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852_pkey PRIMARY KEY (name, id);

ALTER TABLE ONLY hookwright_jobs.job_common
    ADD CONSTRAINT job_common_pkey PRIMARY KEY (name, id);

ALTER TABLE ONLY hookwright_jobs.job_dependency
    ADD CONSTRAINT job_dependency_pkey PRIMARY KEY (child_name, child_id, parent_name, parent_id);

ALTER TABLE ONLY hookwright_jobs.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (name);

ALTER TABLE ONLY hookwright_jobs.queue_stats
    ADD CONSTRAINT queue_stats_pkey PRIMARY KEY (id, captured_on);

ALTER TABLE ONLY hookwright_jobs.queue_stats_20270101
    ADD CONSTRAINT queue_stats_20270101_pkey PRIMARY KEY (id, captured_on);

ALTER TABLE ONLY hookwright_jobs.queue_stats_20270102
    ADD CONSTRAINT queue_stats_20270102_pkey PRIMARY KEY (id, captured_on);

ALTER TABLE ONLY hookwright_jobs.schedule
    ADD CONSTRAINT schedule_pkey PRIMARY KEY (name, key);

ALTER TABLE ONLY hookwright_jobs.subscription
    ADD CONSTRAINT subscription_pkey PRIMARY KEY (event, name);

ALTER TABLE ONLY hookwright_jobs.version
    ADD CONSTRAINT version_pkey PRIMARY KEY (version);

ALTER TABLE ONLY hookwright_jobs.warning
    ADD CONSTRAINT warning_pkey PRIMARY KEY (id);

CREATE INDEX api_key_by_tenant ON hookwright.api_key USING btree (tenant_id, id);

CREATE INDEX audit_entry_by_tenant ON hookwright.audit_entry USING btree (tenant_id, id);

CREATE INDEX bulk_replay_by_tenant ON hookwright.bulk_replay USING btree (tenant_id, id);

CREATE INDEX bulk_replay_running ON hookwright.bulk_replay USING btree (id) WHERE (status = 'RUNNING'::hookwright.replay_status);

CREATE INDEX console_session_by_user ON hookwright.console_session USING btree (user_id);

CREATE UNIQUE INDEX event_type_by_name ON hookwright.event_type USING btree (tenant_id, lower((name COLLATE "C")));

CREATE INDEX event_type_refreshed ON hookwright.event_type USING btree (tenant_id) WHERE (refresh_url IS NOT NULL);

CREATE INDEX notification_by_tenant ON hookwright.notification USING btree (tenant_id, id);

CREATE UNIQUE INDEX notification_open_dead_letters ON hookwright.notification USING btree (webhook_id) WHERE ((kind = 'dead_letters'::hookwright.notification_kind) AND (read_at IS NULL));

CREATE INDEX notification_to_mail ON hookwright.notification USING btree (id) WHERE ((mailed_at IS NULL) AND (kind <> 'dead_letters'::hookwright.notification_kind));

CREATE INDEX signing_secret_by_end ON hookwright.signing_secret USING btree (expires_at) WHERE (expires_at IS NOT NULL);

CREATE INDEX signing_secret_by_event_type ON hookwright.signing_secret USING btree (event_type_id) WHERE (event_type_id IS NOT NULL);

CREATE INDEX signing_secret_by_tenant ON hookwright.signing_secret USING btree (tenant_id, webhook_id);

CREATE INDEX signing_secret_by_webhook ON hookwright.signing_secret USING btree (webhook_id);

CREATE UNIQUE INDEX signing_secret_one_current ON hookwright.signing_secret USING btree (COALESCE(webhook_id, event_type_id, tenant_id)) WHERE (expires_at IS NULL);

CREATE INDEX signing_secret_to_remind ON hookwright.signing_secret USING btree (created_at) WHERE (reminded_at IS NULL);

CREATE INDEX source_duplicate_key_by_end ON hookwright.source_duplicate_key USING btree (expires_at);

CREATE INDEX source_nonce_by_end ON hookwright.source_nonce USING btree (expires_at);

CREATE INDEX source_request_by_source ON hookwright.source_request USING btree (source_id, accepted, id);

CREATE UNIQUE INDEX source_request_like_refusals ON hookwright.source_request USING btree (source_id, outcome, address, minute) WHERE (NOT accepted);

CREATE INDEX tenant_auth_config_by_tenant ON hookwright.tenant_auth_config USING btree (tenant_id, id);

CREATE INDEX tenant_auth_config_to_remind ON hookwright.tenant_auth_config USING btree (value_set_at) WHERE (reminded_at IS NULL);

CREATE INDEX tenant_member_by_user ON hookwright.tenant_member USING btree (user_id);

CREATE UNIQUE INDEX tenant_webhook_by_code ON hookwright.tenant_webhook USING btree (tenant_id, lower((code COLLATE "C"))) WHERE (deleted_at IS NULL);

CREATE INDEX tenant_webhook_by_tenant ON hookwright.tenant_webhook USING btree (tenant_id, id) WHERE (deleted_at IS NULL);

CREATE INDEX test_inbox_request_by_inbox ON hookwright.test_inbox_request USING btree (webhook_id, id);

CREATE INDEX webhook_auth_config_by_config ON hookwright.webhook_auth_config USING btree (auth_config_id);

CREATE INDEX webhook_delivery_by_error ON hookwright.webhook_delivery USING btree (tenant_id, last_error, status, id) WHERE (last_error IS NOT NULL);

CREATE INDEX webhook_delivery_by_event ON hookwright.webhook_delivery USING btree (event_id);

CREATE INDEX webhook_delivery_by_tenant ON hookwright.webhook_delivery USING btree (tenant_id, status, id);

CREATE INDEX webhook_delivery_by_type ON hookwright.webhook_delivery USING btree (tenant_id, lower((event_type COLLATE "C")), status, id);

CREATE INDEX webhook_delivery_by_webhook ON hookwright.webhook_delivery USING btree (webhook_id, status, id);

CREATE INDEX webhook_delivery_dead_since ON hookwright.webhook_delivery USING btree (finished_at) WHERE (status = 3);

CREATE INDEX webhook_delivery_due ON hookwright.webhook_delivery USING btree (webhook_id, next_attempt_at, "position") WHERE (next_attempt_at IS NOT NULL);

CREATE INDEX webhook_delivery_line ON hookwright.webhook_delivery USING btree (webhook_id, "position") WHERE (finished_at IS NULL);

CREATE UNIQUE INDEX webhook_event_by_idempotency_key ON hookwright.webhook_event USING btree (tenant_id, idempotency_key) WHERE (idempotency_key IS NOT NULL);

CREATE INDEX webhook_event_by_tenant ON hookwright.webhook_event USING btree (tenant_id, id);

CREATE INDEX webhook_event_by_type ON hookwright.webhook_event USING btree (tenant_id, lower((type COLLATE "C")), id);

CREATE INDEX webhook_execution_by_delivery ON hookwright.webhook_execution USING btree (delivery_id);

CREATE INDEX webhook_lane_by_due ON hookwright.webhook_lane USING btree (due_at) WHERE (due_at IS NOT NULL);

CREATE INDEX webhook_source_by_tenant ON hookwright.webhook_source USING btree (tenant_id, id);

CREATE INDEX j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852_i11 ON hookwright_jobs.j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852 USING btree (name, priority DESC, created_on, start_after) WHERE ((state < 'active'::hookwright_jobs.job_state) AND (NOT blocked));

CREATE INDEX j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852_i12 ON hookwright_jobs.j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852 USING btree (source_root_id) WHERE (source_root_id IS NOT NULL);

CREATE UNIQUE INDEX j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852_i13 ON hookwright_jobs.j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852 USING btree (name, singleton_key) WHERE ((state = 'created'::hookwright_jobs.job_state) AND upsert_by_key);

CREATE INDEX j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852_i14 ON hookwright_jobs.j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852 USING btree (name, state, blocked, start_after) WHERE (state = ANY (ARRAY['created'::hookwright_jobs.job_state, 'retry'::hookwright_jobs.job_state, 'active'::hookwright_jobs.job_state, 'failed'::hookwright_jobs.job_state]));

CREATE INDEX j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852_i15 ON hookwright_jobs.j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852 USING btree (name, created_on);

CREATE INDEX j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852_i16 ON hookwright_jobs.j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852 USING btree (name, completed_on) WHERE (completed_on IS NOT NULL);

CREATE INDEX j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852_i17 ON hookwright_jobs.j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852 USING btree (name, singleton_key, created_on) WHERE ((state < 'active'::hookwright_jobs.job_state) AND (singleton_key IS NOT NULL));

CREATE UNIQUE INDEX j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852_i4 ON hookwright_jobs.j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852 USING btree (name, singleton_on, COALESCE(singleton_key, ''::text)) WHERE ((state <> 'cancelled'::hookwright_jobs.job_state) AND (singleton_on IS NOT NULL));

CREATE UNIQUE INDEX j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852_i6 ON hookwright_jobs.j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852 USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::hookwright_jobs.job_state) AND (policy = 'exclusive'::text));

CREATE INDEX j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852_i7 ON hookwright_jobs.j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852 USING btree (name, group_id) WHERE ((state = 'active'::hookwright_jobs.job_state) AND (group_id IS NOT NULL));

CREATE INDEX j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852_i9 ON hookwright_jobs.j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852 USING btree (name, id) WHERE (blocking AND (state = 'completed'::hookwright_jobs.job_state));

CREATE UNIQUE INDEX job_common_i1 ON hookwright_jobs.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'created'::hookwright_jobs.job_state) AND (policy = 'short'::text));

CREATE INDEX job_common_i10 ON hookwright_jobs.job_common USING btree (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE ((state < 'active'::hookwright_jobs.job_state) AND (NOT blocked) AND (policy = 'key_strict_fifo'::text));

CREATE INDEX job_common_i11 ON hookwright_jobs.job_common USING btree (name, priority DESC, created_on, start_after) WHERE ((state < 'active'::hookwright_jobs.job_state) AND (NOT blocked));

CREATE INDEX job_common_i12 ON hookwright_jobs.job_common USING btree (source_root_id) WHERE (source_root_id IS NOT NULL);

CREATE UNIQUE INDEX job_common_i13 ON hookwright_jobs.job_common USING btree (name, singleton_key) WHERE ((state = 'created'::hookwright_jobs.job_state) AND upsert_by_key);

CREATE INDEX job_common_i14 ON hookwright_jobs.job_common USING btree (name, state, blocked, start_after) WHERE (state = ANY (ARRAY['created'::hookwright_jobs.job_state, 'retry'::hookwright_jobs.job_state, 'active'::hookwright_jobs.job_state, 'failed'::hookwright_jobs.job_state]));

CREATE INDEX job_common_i15 ON hookwright_jobs.job_common USING btree (name, created_on);

CREATE INDEX job_common_i16 ON hookwright_jobs.job_common USING btree (name, completed_on) WHERE (completed_on IS NOT NULL);

CREATE INDEX job_common_i17 ON hookwright_jobs.job_common USING btree (name, singleton_key, created_on) WHERE ((state < 'active'::hookwright_jobs.job_state) AND (singleton_key IS NOT NULL));

CREATE UNIQUE INDEX job_common_i2 ON hookwright_jobs.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'active'::hookwright_jobs.job_state) AND (policy = 'singleton'::text));

CREATE UNIQUE INDEX job_common_i3 ON hookwright_jobs.job_common USING btree (name, state, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::hookwright_jobs.job_state) AND (policy = 'stately'::text));

CREATE UNIQUE INDEX job_common_i4 ON hookwright_jobs.job_common USING btree (name, singleton_on, COALESCE(singleton_key, ''::text)) WHERE ((state <> 'cancelled'::hookwright_jobs.job_state) AND (singleton_on IS NOT NULL));

CREATE UNIQUE INDEX job_common_i6 ON hookwright_jobs.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::hookwright_jobs.job_state) AND (policy = 'exclusive'::text));

CREATE INDEX job_common_i7 ON hookwright_jobs.job_common USING btree (name, group_id) WHERE ((state = 'active'::hookwright_jobs.job_state) AND (group_id IS NOT NULL));

CREATE UNIQUE INDEX job_common_i8 ON hookwright_jobs.job_common USING btree (name, singleton_key) WHERE ((state = ANY (ARRAY['active'::hookwright_jobs.job_state, 'retry'::hookwright_jobs.job_state, 'failed'::hookwright_jobs.job_state])) AND (policy = 'key_strict_fifo'::text));

CREATE INDEX job_common_i9 ON hookwright_jobs.job_common USING btree (name, id) WHERE (blocking AND (state = 'completed'::hookwright_jobs.job_state));

CREATE INDEX job_dep_parent_idx ON hookwright_jobs.job_dependency USING btree (parent_name, parent_id);

CREATE INDEX queue_stats_i1 ON ONLY hookwright_jobs.queue_stats USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);

CREATE INDEX queue_stats_20270101_name_captured_on_deferred_count_queued_idx ON hookwright_jobs.queue_stats_20270101 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);

CREATE INDEX queue_stats_20270102_name_captured_on_deferred_count_queued_idx ON hookwright_jobs.queue_stats_20270102 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);

CREATE INDEX warning_i1 ON hookwright_jobs.warning USING btree (created_on DESC);

ALTER INDEX hookwright_jobs.job_pkey ATTACH PARTITION hookwright_jobs.j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852_pkey;

ALTER INDEX hookwright_jobs.job_pkey ATTACH PARTITION hookwright_jobs.job_common_pkey;

ALTER INDEX hookwright_jobs.queue_stats_i1 ATTACH PARTITION hookwright_jobs.queue_stats_20270101_name_captured_on_deferred_count_queued_idx;

ALTER INDEX hookwright_jobs.queue_stats_pkey ATTACH PARTITION hookwright_jobs.queue_stats_20270101_pkey;

ALTER INDEX hookwright_jobs.queue_stats_i1 ATTACH PARTITION hookwright_jobs.queue_stats_20270102_name_captured_on_deferred_count_queued_idx;

ALTER INDEX hookwright_jobs.queue_stats_pkey ATTACH PARTITION hookwright_jobs.queue_stats_20270102_pkey;

CREATE TRIGGER copy_subscriptions AFTER INSERT OR DELETE OR UPDATE OF events, api_key_id, deleted_at ON hookwright.tenant_webhook FOR EACH ROW EXECUTE FUNCTION hookwright.copy_subscriptions();

ALTER TABLE ONLY hookwright.api_key
    ADD CONSTRAINT api_key_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES hookwright.tenant(id);

ALTER TABLE ONLY hookwright.audit_entry
    ADD CONSTRAINT audit_entry_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES hookwright.tenant(id);

ALTER TABLE ONLY hookwright.bulk_replay_cursor
    ADD CONSTRAINT bulk_replay_cursor_replay_id_fkey FOREIGN KEY (replay_id) REFERENCES hookwright.bulk_replay(id) ON DELETE CASCADE;

ALTER TABLE ONLY hookwright.bulk_replay_cursor
    ADD CONSTRAINT bulk_replay_cursor_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES hookwright.tenant_webhook(id);

ALTER TABLE ONLY hookwright.bulk_replay
    ADD CONSTRAINT bulk_replay_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES hookwright.tenant(id);

ALTER TABLE ONLY hookwright.console_session
    ADD CONSTRAINT console_session_portal_tenant_id_fkey FOREIGN KEY (portal_tenant_id) REFERENCES hookwright.tenant(id);

ALTER TABLE ONLY hookwright.console_session
    ADD CONSTRAINT console_session_user_id_fkey FOREIGN KEY (user_id) REFERENCES hookwright.app_user(id);

ALTER TABLE ONLY hookwright.event_type
    ADD CONSTRAINT event_type_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES hookwright.tenant(id);

ALTER TABLE ONLY hookwright.invitation
    ADD CONSTRAINT invitation_invited_by_fkey FOREIGN KEY (invited_by) REFERENCES hookwright.app_user(id);

ALTER TABLE ONLY hookwright.invitation
    ADD CONSTRAINT invitation_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES hookwright.tenant(id);

ALTER TABLE ONLY hookwright.notification
    ADD CONSTRAINT notification_auth_config_id_fkey FOREIGN KEY (auth_config_id) REFERENCES hookwright.tenant_auth_config(id) ON DELETE CASCADE;

ALTER TABLE ONLY hookwright.notification
    ADD CONSTRAINT notification_event_type_id_fkey FOREIGN KEY (event_type_id) REFERENCES hookwright.event_type(id) ON DELETE CASCADE;

ALTER TABLE ONLY hookwright.notification
    ADD CONSTRAINT notification_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES hookwright.tenant(id);

ALTER TABLE ONLY hookwright.notification
    ADD CONSTRAINT notification_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES hookwright.tenant_webhook(id);

ALTER TABLE ONLY hookwright.password_reset
    ADD CONSTRAINT password_reset_user_id_fkey FOREIGN KEY (user_id) REFERENCES hookwright.app_user(id);

ALTER TABLE ONLY hookwright.plugin_event
    ADD CONSTRAINT plugin_event_event_id_fkey FOREIGN KEY (event_id) REFERENCES hookwright.webhook_event(id) ON DELETE CASCADE;

ALTER TABLE ONLY hookwright.portal_link
    ADD CONSTRAINT portal_link_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES hookwright.tenant(id);

ALTER TABLE ONLY hookwright.signing_secret
    ADD CONSTRAINT signing_secret_event_type_id_fkey FOREIGN KEY (event_type_id) REFERENCES hookwright.event_type(id) ON DELETE CASCADE;

ALTER TABLE ONLY hookwright.signing_secret
    ADD CONSTRAINT signing_secret_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES hookwright.tenant(id);

ALTER TABLE ONLY hookwright.signing_secret
    ADD CONSTRAINT signing_secret_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES hookwright.tenant_webhook(id);

ALTER TABLE ONLY hookwright.source_request
    ADD CONSTRAINT source_request_source_id_fkey FOREIGN KEY (source_id) REFERENCES hookwright.webhook_source(id) ON DELETE CASCADE;

ALTER TABLE ONLY hookwright.tenant_auth_config
    ADD CONSTRAINT tenant_auth_config_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES hookwright.tenant(id);

ALTER TABLE ONLY hookwright.tenant_member
    ADD CONSTRAINT tenant_member_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES hookwright.tenant(id);

ALTER TABLE ONLY hookwright.tenant_member
    ADD CONSTRAINT tenant_member_user_id_fkey FOREIGN KEY (user_id) REFERENCES hookwright.app_user(id);

ALTER TABLE ONLY hookwright.tenant_webhook
    ADD CONSTRAINT tenant_webhook_api_key_id_fkey FOREIGN KEY (api_key_id) REFERENCES hookwright.api_key(id);

ALTER TABLE ONLY hookwright.tenant_webhook
    ADD CONSTRAINT tenant_webhook_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES hookwright.tenant(id);

ALTER TABLE ONLY hookwright.test_inbox_request
    ADD CONSTRAINT test_inbox_request_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES hookwright.test_inbox(webhook_id) ON DELETE CASCADE;

ALTER TABLE ONLY hookwright.test_inbox
    ADD CONSTRAINT test_inbox_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES hookwright.tenant_webhook(id);

ALTER TABLE ONLY hookwright.webhook_auth_config
    ADD CONSTRAINT webhook_auth_config_auth_config_id_fkey FOREIGN KEY (auth_config_id) REFERENCES hookwright.tenant_auth_config(id);

ALTER TABLE ONLY hookwright.webhook_auth_config
    ADD CONSTRAINT webhook_auth_config_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES hookwright.tenant_webhook(id);

ALTER TABLE ONLY hookwright.webhook_lane
    ADD CONSTRAINT webhook_lane_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES hookwright.tenant_webhook(id);

ALTER TABLE ONLY hookwright.webhook_source
    ADD CONSTRAINT webhook_source_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES hookwright.tenant(id);

ALTER TABLE ONLY hookwright.webhook_source
    ADD CONSTRAINT webhook_source_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES hookwright.tenant_webhook(id);

ALTER TABLE ONLY hookwright_jobs.j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852
    ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES hookwright_jobs.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY hookwright_jobs.job_common
    ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES hookwright_jobs.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY hookwright_jobs.j4da97396826475b1e7aa60b80434281a54334cd6390746b7979ac852
    ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES hookwright_jobs.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY hookwright_jobs.job_common
    ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES hookwright_jobs.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY hookwright_jobs.queue
    ADD CONSTRAINT queue_dead_letter_fkey FOREIGN KEY (dead_letter) REFERENCES hookwright_jobs.queue(name);

ALTER TABLE ONLY hookwright_jobs.schedule
    ADD CONSTRAINT schedule_name_fkey FOREIGN KEY (name) REFERENCES hookwright_jobs.queue(name) ON DELETE CASCADE;

ALTER TABLE ONLY hookwright_jobs.subscription
    ADD CONSTRAINT subscription_name_fkey FOREIGN KEY (name) REFERENCES hookwright_jobs.queue(name) ON DELETE CASCADE;

GRANT USAGE ON SCHEMA hookwright TO "ShopApp";

REVOKE ALL ON FUNCTION hookwright.publish(tenant_slug text, type text, data json, idempotency_key text) FROM PUBLIC;
GRANT ALL ON FUNCTION hookwright.publish(tenant_slug text, type text, data json, idempotency_key text) TO "ShopApp";

