# A cluster on one machine: three nodes, PostgreSQL, NATS and HAProxy. docs/containers.md explains it.
name: tilebout

x-node: &node
  image: tilebout
  pull_policy: never
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  ulimits: &open-files
    nofile: 131072
  environment:
    TILEBOUT_DATABASE: postgresql://tilebout@postgres/tilebout
    PGPASSWORD: ${DATABASE_PASSWORD:?set DATABASE_PASSWORD}
    TILEBOUT_NATS: nats://${NATS_TOKEN:?set NATS_TOKEN}@nats:4222
    TILEBOUT_TRUSTED_PROXY: 172.28.48.10
    TILEBOUT_METRICS_LISTEN: 0.0.0.0:9048
  depends_on:
    postgres: {condition: service_healthy}
    nats: {condition: service_started}

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: tilebout
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?set DATABASE_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the image first runs a passing server that has only a Unix socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tilebout]
      interval: 2s
      retries: 30

  nats:
    image: nats:2
    restart: unless-stopped
    command: [--auth, "${NATS_TOKEN:?set NATS_TOKEN}"]

  # HAProxy looks a name up only once, so the nodes have fixed addresses.
  node1:
    <<: *node
    networks: {default: {ipv4_address: 172.28.48.11}}
  node2:
    <<: *node
    networks: {default: {ipv4_address: 172.28.48.12}}
  node3:
    <<: *node
    networks: {default: {ipv4_address: 172.28.48.13}}

  haproxy:
    image: haproxy:lts
    restart: unless-stopped
    ulimits: *open-files
    environment:
      ADDRESS: 0.0.0.0:2048
      NODE1: 172.28.48.11:2048
      NODE2: 172.28.48.12:2048
      NODE3: 172.28.48.13:2048
    volumes: ["../haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    ports: ["${PUBLIC_ADDRESS:-127.0.0.1:2048}:2048"]
    networks: {default: {ipv4_address: 172.28.48.10}}

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.48.0/24
          ip_range: 172.28.48.128/25 # For the services that have no fixed address.

volumes:
  database:
