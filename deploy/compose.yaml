# Copy site.env.example to .env beside this file, fill it in, and run:
#   docker compose up --detach --build --scale worker=2
name: recreations

# Docker's default keeps every line for good. This keeps 100 MB for each container.
x-logging: &logging
  driver: json-file
  options:
    max-size: 20m
    max-file: "5"

x-site: &site
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  logging: *logging
  env_file: .env
  environment:
    DATABASE_URL: postgres://recreations:${POSTGRES_PASSWORD:?set it in .env}@postgres/recreations
    RECREATIONS_SECRET_KEY: ${RECREATIONS_SECRET_KEY:?set it in .env}
    REDIS_URL: redis://redis/0
  volumes:
    - files:/files
    - backups:/backups

x-after-setup: &after-setup
  restart: unless-stopped
  depends_on:
    setup:
      condition: service_completed_successfully
    redis:
      condition: service_started

services:
  setup:
    <<: *site
    command: ["sh", "-c", "recreations migrate && recreations load_examples"]
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: [*site, *after-setup]
    command: ["gunicorn", "--config", "python:recreations.gunicorn"]
    ports:
      - "127.0.0.1:8000:8000"
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as u; u.urlopen('http://localhost:8000/healthz')"]

  worker:
    <<: [*site, *after-setup]
    command: ["recreations", "worker"]
    cpu_shares: 100  # of the others' 1024: jobs get the processor last
    stop_grace_period: 30s

  postgres:
    image: postgres:17
    logging: *logging
    restart: unless-stopped
    environment:
      POSTGRES_USER: recreations
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "localhost", "--username", "recreations"]
      interval: 2s
      retries: 30

  # It holds nothing but wake-up calls, so it keeps nothing on disk.
  redis:
    image: redis:8
    logging: *logging
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

volumes:
  backups:
  database:
  files:
