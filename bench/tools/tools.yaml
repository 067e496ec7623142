# Runs unchanged on MCP Toolbox and on Quern. This document has the map form, and the later ones the flat form.
sources:
  hotels:
    kind: postgres
    host: ${PG_HOST}
    port: ${PG_PORT}
    user: ${PG_USER}
    password: "${PG_PASSWORD}"
    database: ${DATABASE}
  guests:
    kind: mongodb
    uri: ${MONGO_URI}
tools:
  hotel_by_id:
    kind: postgres-sql
    source: hotels
    description: One hotel.
    statement: SELECT id, name, city, rating FROM hotel WHERE id = $1
    parameters:
      - { name: id, type: integer, description: Its id. }
  search_hotels:
    kind: postgres-sql
    source: hotels
    description: Hotels whose name holds a text.
    statement: |
      SELECT * FROM hotel
      WHERE name ILIKE '%' || $1 || '%' AND is_open = $2 AND ($3::float8 IS NULL OR rating >= $3)
      ORDER BY id LIMIT $4;
    parameters:
      - { name: text, type: string, description: Part of the name. }
      - { name: open, type: boolean, description: Whether it is open., default: true }
      - { name: rating, type: float, description: The lowest rating., required: false }
      - { name: most, type: integer, description: How many., default: 20, minValue: 1, maxValue: 100 }
  hotels_among:
    kind: postgres-sql
    source: hotels
    description: Hotels by their ids.
    statement: SELECT id, tags FROM hotel WHERE id = ANY($1) ORDER BY id
    parameters:
      - name: ids
        type: array
        description: The ids.
        items: { name: id, type: integer, description: One id. }
  first_rows:
    kind: postgres-sql
    source: hotels
    description: Some columns of a table.
    statement: SELECT {{array .columns}} FROM {{.table}} ORDER BY id {{.direction}} LIMIT 3
    templateParameters:
      - name: columns
        type: array
        description: The columns.
        items: { name: column, type: string, description: One column., escape: double-quotes }
      - { name: table, type: string, description: The table. }
      - { name: direction, type: string, description: The order., allowedValues: [ASC, DESC] }
  hotel_sql:
    kind: postgres-execute-sql
    source: hotels
    description: Runs the caller's SQL.
  guests_from:
    kind: mongodb-find
    source: guests
    description: The guests from a city who spent most.
    database: ${DATABASE}
    collection: guest
    filterPayload: '{ "home.city": {{json .city}} }'
    filterParams:
      - { name: city, type: string, description: Where they live. }
    projectPayload: '{ "name": 1, "home": 1, "nights": 1, "is_member": 1 }'
    sortParams:
      - { name: spent, type: integer, description: "1 for the least first, -1 for the most.", default: -1 }
    limit: 5
  guest_by_id:
    kind: mongodb-find-one
    source: guests
    description: One guest.
    database: ${DATABASE}
    collection: guest
    filterPayload: '{ "_id": {{json .id}} }'
    filterParams:
      - { name: id, type: integer, description: The guest's id. }
  spending_by_city:
    kind: mongodb-aggregate
    source: guests
    description: What the guests from each city spent.
    database: ${DATABASE}
    collection: guest
    readOnly: true
    pipelinePayload: |
      [{ "$match": { "spent": { "$gte": {{json .least}} } } },
       { "$group": { "_id": "$home.city", "spent": { "$sum": "$spent" }, "guests": { "$sum": 1 } } },
       { "$sort": { "_id": 1 } }]
    pipelineParams:
      - { name: least, type: float, description: Leaves out guests who spent less. }
toolsets:
  desk: [hotel_by_id, guest_by_id]
---
kind: source
name: rooms
type: sqlite
database: ${SQLITE_FILE}
---
kind: tool
name: rooms_of
type: sqlite-sql
source: rooms
description: A hotel's rooms up to a price.
statement: SELECT * FROM room WHERE hotel = ? AND price <= ? ORDER BY id
parameters:
  - { name: hotel, type: integer, description: The hotel's id. }
  - { name: price, type: float, description: The highest price. }
---
kind: tool
name: room_sql
type: sqlite-execute-sql
source: rooms
description: Runs the caller's SQL.
