# Stormcrow on PostgreSQL, Redis and Celery. See docs/hosting.md.
# tests/processes runs these commands, with this environment, as ordinary processes.
name: stormcrow

x-environment: &environment
  DATABASE_URL: postgres://stormcrow@postgres:5432/stormcrow
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD=a-long-random-word in a file named .env}
  STORMCROW_BROKER_URL: redis://redis:6379/0
  STORMCROW_DATA_DIR: /data

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  env_file:
    - path: .env # Any other STORMCROW_ setting goes here.
      required: false
  environment: *environment
  volumes:
    - data:/data # The secret key, and uploads on their way from the web to a worker.

x-celery: &celery
  <<: *app
  environment:
    <<: *environment
    STORMCROW_PULSE_FILE: /tmp/pulse
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}
  healthcheck:
    test: [CMD-SHELL, "find /tmp/pulse -mmin -5 | grep -q ."]
    start_period: 60s

services:
  # Runs once, before the rest start. It also makes the secret key.
  migrate:
    <<: *app
    command: stormcrow migrate
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  # Needs no Redis: a page only writes due work into the database.
  web:
    <<: *app
    command: stormcrow serve --host 0.0.0.0 --port 8000 --workers 2
    ports:
      - ${WEB_ADDRESS:-127.0.0.1:8000}:8000
    depends_on:
      migrate: {condition: service_completed_successfully}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 60s

  beat:
    <<: *celery
    command: celery -A campaign.config.celery beat

  # A worker for each queue in campaign/core/task_queues.py, so that none waits behind another's work. Each is one
  # process, which keeps its database connection; one that mingles can go deaf when Redis restarts.
  turns:
    <<: *celery
    command: celery -A campaign.config.celery worker --queues turns --pool solo --without-mingle --without-gossip

  weeks:
    <<: *celery
    command: celery -A campaign.config.celery worker --queues weeks --pool solo --without-mingle --without-gossip
    deploy: {replicas: 2}

  imports:
    <<: *celery
    command: celery -A campaign.config.celery worker --queues imports --pool solo --without-mingle --without-gossip

  notices:
    <<: *celery
    command: celery -A campaign.config.celery worker --queues notices --pool solo --without-mingle --without-gossip

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: stormcrow
      POSTGRES_DB: stormcrow
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because while it sets itself up the image answers on its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, stormcrow]
      interval: 5s
      start_period: 60s

  # Keeps nothing: all due work is in the database.
  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --bind 0.0.0.0 --port 6379 --save ""
    healthcheck:
      test: [CMD, redis-cli, -p, "6379", ping]
      interval: 5s

volumes:
  data:
  postgres:
