# One process on SQLite. From the checkout's root, with DISCORD_TOKEN in .env:
#   docker compose -f deploy/compose.yaml up --build --detach
name: backseat

services:
  bot:
    extends: {file: bot.yaml, service: bot}
    environment:
      BACKSEAT_DATABASE_URL: /var/lib/backseat/backseat.db
    ports: ["127.0.0.1:8471:8471"]

volumes:
  data:
