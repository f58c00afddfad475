# The team deployment: see docs/deployment.md. Passwords come from .env, and have no defaults.
name: hustings

x-hustings: &hustings
  build: .
  init: true
  environment:
    HUSTINGS_DATABASE_URL: postgresql://hustings@postgres:5432/hustings
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env, as docs/deployment.md shows}
    HUSTINGS_NEO4J_URL: bolt://neo4j:${NEO4J_PASSWORD:?set it in .env, as docs/deployment.md shows}@neo4j:7687
    GOVINFO_API_KEY: ${GOVINFO_API_KEY:-}
  volumes:
    - workspace:/workspace
    - cache:/cache
    - ${SPEECHES_FOLDER:?set it in .env to the folder that holds your files}:/speeches:ro

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    shm_size: 1gb
    command:
      - postgres
      - --shared_buffers=1GB
      - --work_mem=64MB
      - --maintenance_work_mem=256MB
      - --max_wal_size=2GB
      - --random_page_cost=1.1
      - --jit=off
      - --client_connection_check_interval=1s
      - --log_min_error_statement=panic
    environment:
      POSTGRES_USER: hustings
      POSTGRES_DB: hustings
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, as docs/deployment.md shows}
      # The private server's locale, so that text sorts and folds as it does there.
      POSTGRES_INITDB_ARGS: --auth-host=scram-sha-256 -E UTF8 --locale=C --locale-provider=builtin --builtin-locale=C.UTF-8
    ports:
      - 127.0.0.1:${POSTGRES_PORT:-5432}:5432
    volumes:
      - postgres:/var/lib/postgresql
      - ./schema/own_database.sql:/docker-entrypoint-initdb.d/own_database.sql:ro
    healthcheck:
      # Over TCP, which the server that sets up a new volume does not yet answer.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, hustings]
      interval: 5s
      start_period: 60s

  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set it in .env, as docs/deployment.md shows}
      NEO4J_server_bolt_advertised__address: 127.0.0.1:${BOLT_PORT:-7687}
      NEO4J_server_memory_heap_max__size: ${NEO4J_HEAP:-2g}
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
    ports:
      - 127.0.0.1:${BROWSER_PORT:-7474}:7474
      - 127.0.0.1:${BOLT_PORT:-7687}:7687
    volumes:
      - neo4j:/data
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:7474"]
      interval: 10s
      start_period: 120s

  migrate:
    <<: *hustings
    command: [hustings, migrate]
    depends_on:
      postgres: {condition: service_healthy}

  webserver:
    <<: *hustings
    restart: unless-stopped
    command: [dagster-webserver, --host, 0.0.0.0, --port, "3000", --module-name, hustings.definitions]
    ports:
      - 127.0.0.1:${DAGSTER_PORT:-3000}:3000
    depends_on:
      migrate: {condition: service_completed_successfully}
      neo4j: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:3000/server_info')"]
      interval: 10s
      start_period: 120s

  daemon:
    <<: *hustings
    restart: unless-stopped
    command: [dagster-daemon, run, --module-name, hustings.definitions]
    depends_on:
      webserver: {condition: service_healthy}
    healthcheck:
      test: [CMD, dagster-daemon, liveness-check]
      interval: 60s
      start_period: 120s

volumes:
  postgres:
  neo4j:
  workspace:
  cache:
