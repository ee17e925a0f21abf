name: dantian

services:
  dantian:
    build: { context: .., dockerfile: deploy/Dockerfile }
    command: [serve, --host, 0.0.0.0, --public-url, "https://${DANTIAN_HOST:?name your host}"]
    environment:
      # Only Caddy can reach it, so the visitor's address that Caddy passes on is believed.
      FORWARDED_ALLOW_IPS: "*"
    volumes: [campaigns:/data]
    init: true
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      DANTIAN_HOST: ${DANTIAN_HOST}
      DANTIAN_SERVERS: dantian:8642
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    restart: unless-stopped

volumes:
  campaigns:
  certificates:
