version: 1
include: [config/catalog.yaml]
sources:
  fleet: { kind: files, path: "data/${FLEET:boats}.json" }
  log: { kind: files, path: data/trips.csv }
datasets:
  harbour:
    description: Boats, their trips, and water samples.
    sources: [fleet, log, water]
    links:
      - { from: log.trips.boat, to: fleet.boats.code, normalize: [{ plugin: undash }, fold-case] }
    tables:
      fleet.boats: { synonyms: [vessel] }
    columns:
      fleet.boats.port:
        extract: { from: note, pattern: 'out of (\w+)' }
        synonyms: [harbour]
        values: { Whitby: [WY] }
      log.trips.landed: { unit: kg }
    metrics:
      catch: { sql: "sum(log.trips.landed)" }
    terms:
      long trip: { sql: "log.trips.hours > 8" }
    hide: [fleet.boats.skipper_pin]
tools:
  trips_of:
    kind: sql
    dataset: harbour
    description: The hours of one boat's trips.
    statement: SELECT hours FROM log.trips WHERE boat = $1 ORDER BY hours
    parameters: [{ name: boat, type: string, description: Its code. }]
toolsets:
  quay: [trips_of, ask]
store: { trace_retention: 36500d, audit_retention: 36500d }
limits: { max_rows: 3, query_time: 2min }
checks: { min_join_match: 0.5 }
