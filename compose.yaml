# Put two secrets in .env beside this file, then run `docker compose up --detach`:
#
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" >> .env
#   echo "HOOKWRIGHT_SECRET_KEY=$(openssl rand -base64 32)" >> .env
#
# `docker compose logs web` shows the set-up link. Keep the key with your backups. docs/installing.md has the rest.
name: hookwright

x-settings: &settings # Not from DATABASE_URL, which a shell or a clone's .env may hold for another purpose.
  DATABASE_URL: ${EXTERNAL_DATABASE_URL:-postgres://hookwright@postgres:5432/hookwright}
  # Apart from the URL, where a password would need escaping.
  PGPASSWORD: ${POSTGRES_PASSWORD:?Put it in .env. Make one with openssl rand -hex 24}
  HOOKWRIGHT_SECRET_KEY: ${HOOKWRIGHT_SECRET_KEY:?Put it in .env. Make one with openssl rand -base64 32}
  HOOKWRIGHT_PUBLIC_URL: ${HOOKWRIGHT_PUBLIC_URL:-http://localhost:${PORT:-3000}}
  HOOKWRIGHT_INTERNAL_URL: http://web:3000
  # Not published: only containers on this network reach it.
  HOOKWRIGHT_METRICS_PORT: "9464"
  # A proxy on this machine connects from the network's gateway. Set it to nothing to believe no X-Forwarded-For.
  HOOKWRIGHT_TRUSTED_PROXIES: ${HOOKWRIGHT_TRUSTED_PROXIES-gateway}
  # In .env it names a file on this machine, which is mounted here.
  NODE_EXTRA_CA_CERTS: ${NODE_EXTRA_CA_CERTS:+/etc/hookwright/extra-ca.pem}
  # Passed on if they are set.
  DATABASE_DIRECT_URL:
  HOOKWRIGHT_OLD_SECRET_KEYS:
  HOOKWRIGHT_OIDC_ISSUER:
  HOOKWRIGHT_OIDC_CLIENT_ID:
  HOOKWRIGHT_OIDC_CLIENT_SECRET:
  HOOKWRIGHT_PASSWORDS:
  HOOKWRIGHT_ALLOW_CIDRS:
  HOOKWRIGHT_EGRESS_PROXY:
  HOOKWRIGHT_EGRESS_ADDRESSES:
  HOOKWRIGHT_PORTAL_ORIGINS:
  HOOKWRIGHT_RETENTION_DAYS:
  HOOKWRIGHT_MAX_WEBHOOKS:
  HOOKWRIGHT_MAX_EVENTS_PER_SECOND:
  HOOKWRIGHT_MAX_BYTES_PER_DAY:
  HOOKWRIGHT_LOG_LEVEL:
  SMTP_URL:
  MAIL_FROM:
  OTEL_EXPORTER_OTLP_ENDPOINT:
  OTEL_EXPORTER_OTLP_PROTOCOL:
  OTEL_EXPORTER_OTLP_HEADERS:
  OTEL_EXPORTER_OTLP_TIMEOUT:
  OTEL_EXPORTER_OTLP_COMPRESSION:
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT:
  OTEL_EXPORTER_OTLP_TRACES_PROTOCOL:
  OTEL_EXPORTER_OTLP_TRACES_HEADERS:
  OTEL_BSP_SCHEDULE_DELAY:
  OTEL_BSP_MAX_QUEUE_SIZE:
  OTEL_SERVICE_NAME:
  OTEL_RESOURCE_ATTRIBUTES:
  OTEL_TRACES_SAMPLER:
  OTEL_TRACES_SAMPLER_ARG:
  OTEL_TRACES_EXPORTER:
  OTEL_SDK_DISABLED:

x-role: &role
  build: .
  environment: *settings
  volumes:
    - type: bind
      source: ${NODE_EXTRA_CA_CERTS:-/dev/null}
      target: /etc/hookwright/extra-ca.pem
      read_only: true
      # A mistyped path is an error, and not a new folder.
      bind:
        create_host_path: false
  init: true
  restart: unless-stopped
  # A worker lets its requests finish, and one may take 60 s.
  stop_grace_period: 75s
  depends_on:
    migrate:
      condition: service_completed_successfully

services:
  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    shm_size: 256mb
    stop_grace_period: 75s
    environment:
      POSTGRES_USER: hookwright
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put it in .env. Make one with openssl rand -hex 24}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: the temporary server that first fills the volume listens on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=hookwright]
      interval: 2s
      retries: 30

  migrate:
    <<: *role
    command: [migrate]
    restart: "no"
    healthcheck:
      disable: true
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *role
    command: [web]
    ports:
      # For this machine alone. Put a proxy with TLS in front, and set HOOKWRIGHT_PUBLIC_URL to its address.
      # On any other address, strangers may appear as the gateway too: set HOOKWRIGHT_TRUSTED_PROXIES before you change it.
      - 127.0.0.1:${PORT:-3000}:3000

  worker:
    <<: *role
    command: [worker]
    deploy:
      # Each container is one process, with up to 20 of PostgreSQL's 100 connections.
      replicas: ${HOOKWRIGHT_WORKER_PROCESSES:-2}
    healthcheck:
      test:
        - CMD
        - node
        - --eval
        - "fetch('http://127.0.0.1:9464/metrics').then(({ ok }) => process.exit(ok ? 0 : 1))"

volumes:
  database:
