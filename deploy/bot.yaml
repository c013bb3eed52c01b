# What every Backseat container shares. The Compose files beside this one extend it.
services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      # Inside the container. Its port is published on the host's loopback only.
      BACKSEAT_HTTP_HOST: 0.0.0.0
      BACKSEAT_HTTP_PORT: 8471
    volumes:
      - data:/var/lib/backseat
    restart: unless-stopped
    stop_grace_period: 30s
    init: true
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local
