# Two processes with two shards each, on PostgreSQL. From the checkout's root, with
# DISCORD_TOKEN and POSTGRES_PASSWORD in .env:
#   docker compose --env-file .env -f deploy/compose.shards.yaml up --build --detach
name: backseat

x-shared: &shared
  BACKSEAT_DATABASE_URL: postgresql://backseat@postgres/backseat
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
  BACKSEAT_SHARD_COUNT: 4

services:
  first:
    extends: {file: bot.yaml, service: bot}
    environment:
      <<: *shared
      BACKSEAT_SHARD_IDS: 0-1
    ports: ["127.0.0.1:8471:8471"]
    depends_on:
      postgres: {condition: service_healthy}

  second:
    extends: {file: bot.yaml, service: bot}
    environment:
      <<: *shared
      BACKSEAT_SHARD_IDS: 2-3
    ports: ["127.0.0.1:8472:8471"]
    depends_on:
      # Discord lets one shard sign in every 5 seconds, so the processes take turns.
      first: {condition: service_healthy}

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: backseat
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, backseat]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

volumes:
  data:
  postgres:
