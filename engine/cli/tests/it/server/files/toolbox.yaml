sources:
  hotels:
    kind: postgres
    host: ${PG_HOST}
    port: ${PG_PORT}
    user: ${PG_USER}
    password: ${PG_PASSWORD}
    database: ${PG_DATABASE}
  guests: { kind: mongodb, uri: "${MONGO_URI}" }
  warehouse: { kind: bigquery, project: travel }
authServices:
  staff: { kind: google, clientId: desk }
tools:
  hotel_by_name:
    kind: postgres-sql
    source: hotels
    description: 'Finds a hotel, as in {{ "name": "Astra" }}.'
    statement: SELECT id FROM hotel WHERE name = $1;
    parameters: [{ name: name, type: string, description: Its name. }]
  hotels_among:
    kind: postgres-sql
    source: hotels
    description: Names hotels.
    statement: SELECT name FROM hotel WHERE id = ANY($1)
    parameters:
      - { name: ids, type: array, description: Their ids., items: { name: id, type: integer, description: One id. } }
  any_sql: { kind: postgres-execute-sql, source: hotels, description: Runs SQL. }
  rename_hotel:
    kind: postgres-sql
    source: hotels
    description: Writes.
    statement: UPDATE hotel SET name = 'Nova'
  own_hotels:
    kind: postgres-sql
    source: hotels
    description: Needs a sign-in.
    statement: SELECT * FROM hotel
    authRequired: [staff]
  add_guest: { kind: mongodb-insert-one, source: guests, description: Writes., database: d, collection: guest }
  sales: { kind: bigquery-sql, source: warehouse, description: Elsewhere., statement: SELECT 1 }
toolsets:
  desk: [hotel_by_name, rename_hotel, own_hotels]
---
kind: source
name: rooms
type: sqlite
database: rooms.db
---
kind: tool
name: count_rows
type: sqlite-sql
source: rooms
description: Counts a table's rows.
statement: SELECT count(*) AS n FROM {{.table}}
templateParameters: [{ name: table, type: string, description: Its name. }]
---
kind: tool
name: guests_in
type: mongodb-find
source: guests
description: Finds guests.
database: ${MONGO_DATABASE}
collection: guest
filterPayload: '{ "city": {{json .city}} }'
filterParams: [{ name: city, type: string, description: Where they live. }]
projectPayload: '{ "_id": 1 }'
