version: 1
sources:
  port: { kind: sqlite, database: port.db }
datasets:
  port:
    sources: [port]
    columns:
      port.trips.landed: { unit: kg }
    metrics:
      catch: { sql: "sum(port.trips.landed)" }
    terms:
      long trip: { sql: "port.trips.hours > 8" }
store: { trace_retention: 36500d }
