sources:
  hotel_store:
    kind: postgres
    host: ${PG_HOST}
    port: ${PG_PORT}
    user: ${PG_USER}
    password: ${PG_PASSWORD}
    database: ${PG_DATABASE}
  guest_store:
    kind: mongodb
    uri: ${MONGO_URI}
  stay_file:
    kind: duckdb
    database: ${DATA_PATH:.}/stays.db
tools:
  hotels:
    kind: postgres-sql
    source: hotel_store
    description: Queries the hotels.
    statement: ${ sql }
  stays:
    kind: duckdb-sql
    source: stay_file
    description: Queries the stays.
    statement: ${ sql }
  guests:
    kind: mongodb-aggregate
    source: guest_store
    description: Aggregates the guests.
    database: ${MONGO_DATABASE}
    collection: guest
    pipelinePayload: "[]"
    pipelineParams: []
