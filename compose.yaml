# Put two secrets in .env beside this file, then run `docker compose up --detach`:
#
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" >> .env
#   echo "HOOKWRIGHT_SECRET_KEY=$(openssl rand -base64 32)" >> .env
#
# `docker compose logs web` shows the set-up link. Keep the key with your backups.
name: hookwright

x-settings: &settings
  DATABASE_URL: postgres://hookwright@postgres:5432/hookwright
  # Apart from the URL, where a password would need escaping.
  PGPASSWORD: ${POSTGRES_PASSWORD:?Put it in .env. Make one with openssl rand -hex 24}
  HOOKWRIGHT_SECRET_KEY: ${HOOKWRIGHT_SECRET_KEY:?Put it in .env. Make one with openssl rand -base64 32}
  HOOKWRIGHT_PUBLIC_URL: ${HOOKWRIGHT_PUBLIC_URL:-http://localhost:${PORT:-3000}}
  HOOKWRIGHT_INTERNAL_URL: http://web:3000
  # Not published: only containers on this network reach it.
  HOOKWRIGHT_METRICS_PORT: "9464"
  # Passed on if they are set.
  HOOKWRIGHT_OLD_SECRET_KEYS:
  HOOKWRIGHT_ALLOW_CIDRS:
  HOOKWRIGHT_EGRESS_PROXY:
  HOOKWRIGHT_EGRESS_ADDRESSES:
  HOOKWRIGHT_TRUSTED_PROXIES:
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
  OTEL_SERVICE_NAME:
  OTEL_RESOURCE_ATTRIBUTES:
  OTEL_TRACES_SAMPLER:
  OTEL_TRACES_SAMPLER_ARG:
  OTEL_TRACES_EXPORTER:
  OTEL_SDK_DISABLED:

x-role: &role
  build: .
  environment: *settings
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
