# Quern on the demo project, with its state in PostgreSQL. Set both variables first; see docs/operations.md.
services:
  quern:
    build: .
    command: [serve, --listen, "0.0.0.0:8080", --config, /settings.yaml]
    ports: ["127.0.0.1:8080:8080"]
    environment:
      QUERN_TOKEN: ${QUERN_TOKEN:?at least 16 characters}
      STATE_URL: postgres://quern:${STATE_PASSWORD:?letters and digits}@state/quern
    configs: [{ source: settings, target: /settings.yaml }]
    volumes: ["project:/project"]
    depends_on:
      state: { condition: service_healthy }

  state:
    image: postgres:18
    environment:
      POSTGRES_USER: quern
      POSTGRES_PASSWORD: ${STATE_PASSWORD}
    volumes: ["state:/var/lib/postgresql"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, quern]
      interval: 2s

configs:
  settings:
    content: |
      include: [config/tools.yaml]
      store: { url: "$${STATE_URL}" }
      auth:
        tokens:
          owner: { token: "$${QUERN_TOKEN}", scopes: [admin], datasets: ["*"] }

volumes:
  project:
  state:
