sources:
  room_file: { kind: sqlite, db_path: rooms.db, read_only: true }
  stay_file: { kind: duckdb, db_path: stays.db, read_only: true }
  guest_store: { kind: mongodb, uri: "${MONGO_URI}", database: "${MONGO_DATABASE}" }
tools:
  rooms:
    kind: sqlite-sql
    source: room_file
    description: Queries the rooms.
    parameters:
      sql: { type: string, description: A query. }
  stays:
    kind: duckdb-sql
    source: stay_file
    description: Queries the stays.
    parameters:
      sql: { type: string, description: A query. }
  guests:
    kind: mongodb-find
    source: guest_store
    description: Finds documents.
    parameters:
      collection: { type: string, description: Which collection. }
      filter: { type: string, description: A filter as JSON. }
      projection: { type: string, description: A projection as JSON. }
  merge:
    kind: python-function
    description: Joins two results.
    parameters:
      left_results: { type: string, description: Rows as JSON. }
