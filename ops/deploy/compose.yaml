# STEWARD_SITE=steward.example.com STEWARD_CURRENCY=EUR STEWARD_ZONE=Europe/Paris docker compose up --detach --build
name: steward
services:
  steward:
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: unless-stopped
    init: true
    stop_grace_period: 60s
    read_only: true
    tmpfs: ["/tmp:exec"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    volumes: ["data:/data"]
    environment:
      STEWARD_PUBLIC_URL: https://${STEWARD_SITE:?}
      STEWARD_LISTEN: 0.0.0.0:8046
      STEWARD_PROXY: 172.29.45.0/24
      STEWARD_CURRENCY:
      STEWARD_ZONE:
  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    environment:
      STEWARD_SITE: ${STEWARD_SITE:?}
      STEWARD_UPSTREAM: steward:8046
networks:
  default:
    ipam: { config: [{ subnet: 172.29.45.0/24 }] }
volumes:
  data:
  certificates:
